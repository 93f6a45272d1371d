/**
 * Lets code that takes any table meet typed ones, which hold their floats without boxes. Such a table says under which
 * keys it has floats, and that code boxes what it reads and unboxes what it stores.
 */
import type { List } from "./list.js";
import { rawGet } from "./table.js";
import { isInt, type Table, type Value, WholeFloat } from "./value.js";

/** The names of the fields that are floats, or true for a list or a map of them. */
export type FloatKeys = readonly string[] | true;

interface Described {
  $floats?: FloatKeys;
}

export function withFloats<T extends object>(table: T, keys: FloatKeys = true): T {
  (table as Described).$floats = keys;
  return table;
}

/** For all the instances of a class. */
export function shareFloats(type: { readonly prototype: object }, keys: FloatKeys): void {
  Object.defineProperty(type.prototype, "$floats", { value: keys, writable: true });
}

function hasFloatAt(table: Value, key: Value): boolean {
  const keys = typeof table === "object" ? (table as Described).$floats : undefined;
  return keys === true || keys?.includes(key as string) === true;
}

/** Gives a value that has been read under a key its dynamic form. It may have come from the table's `__index`. */
export function boxedFrom(table: Value, key: Value, value: Value): Value {
  if (!isInt(value) || !hasFloatAt(table, key)) return value;
  return table instanceof Map || rawGet(table as Table, key) !== undefined ? new WholeFloat(value) : value;
}

/** Gives a value the form that the table holds under a key. */
export function unboxedFor(table: Value, key: Value, value: Value): Value {
  return value instanceof WholeFloat && hasFloatAt(table, key) ? value.$value : value;
}

/** A list of floats in the dynamic form, for a library function that only reads it. */
export function boxedItems(list: Value): Value {
  if (!Array.isArray(list)) return list;
  const boxed = (item: Value): Value => (isInt(item) ? new WholeFloat(item) : item);
  if ((list as List<Value>).$border === undefined) return list.map(boxed);
  const entries = Object.entries(list).map(([key, item]) => [key, key[0] === "$" ? item : boxed(item)]);
  return Object.assign([], Object.fromEntries(entries));
}
