/** Raw access, with no metamethods. A table here is in its general form, or is a `List`. */
import { noteCleared } from "./key-order.js";
import { propertyOf } from "./keys.js";
import { storeProperty } from "./layouts.js";
import { listLength, listSet, mapSet, slot, storable, trimmed } from "./list.js";
import { exactInteger, type Int, isInt, isNumber, type Num, type Table, type Value } from "./value.js";

const SMALLEST_REHASHED = 256;

/** A new table that takes the array over as its items 1 to n. */
export function tableOf(items: Value[]): Table {
  return { $array: trimmed(items) };
}

export function normalised(key: Value): Value {
  return isNumber(key) ? (exactInteger(key) ?? key) : key;
}

/** Gives nil for an object that is no table. */
export function rawGet(table: Table, key: Value): Value {
  if (Array.isArray(table)) return table[slot(key)] ?? (table as Table).$hash?.get(normalised(key));
  if (typeof key === "string") return table[propertyOf(key)];
  return isInt(key) ? getItem(table, key) : getOther(table, normalised(key));
}

function getItem(table: Table, key: Int): Value {
  const array = table.$array;
  return array !== undefined && key > 0 && key <= array.length ? array[key - 1] : table.$hash?.get(key);
}

function getOther(table: Table, key: Value): Value {
  return isInt(key) ? getItem(table, key) : table.$hash?.get(key);
}

export function rawSet(table: Table, key: Value, value: Value): void {
  if (Array.isArray(table) && (table as Table).$array === undefined) {
    listSet(table, key as Num, value);
  } else if (typeof key === "string") {
    if (value === undefined) clearProperty(table, propertyOf(key));
    else storeProperty(table, propertyOf(key), value);
  } else {
    const normal = isInt(key) ? key : normalised(storable(key));
    const array = table.$array;
    if (isInt(normal) && normal > 0 && normal <= (array?.length ?? 0) + 1) setItem(table, array, normal, value);
    else setHashed(table, normal, value);
  }
}

/** Computed keys are unbounded in number, so a cleared one must give its memory back. */
function clearProperty(table: Table, property: string): void {
  delete table[property];
  forNext: noteCleared(table, property);
}

/** Notes that the items, which reached up to `length`, may now be fewer. */
export function noteShortened(table: Table, length: Int): void {
  if (length > (table.$longest ?? 0)) table.$longest = length;
  if (table.$front !== undefined && table.$front.frontier >= rawLength(table)) table.$front = undefined;
}

function withArray(table: Table): Value[] {
  const array: Value[] = [];
  table.$array = array;
  return array;
}

function setItem(table: Table, items: Value[] | undefined, key: Int, value: Value): void {
  const array = items ?? withArray(table);
  if (key <= array.length) {
    forNext: if (array[key - 1] === undefined && value !== undefined) table.$front?.fill(key - 1);
    array[key - 1] = value;
    if (value === undefined && trimmed(array).length < key) {
      forNext: noteShortened(table, key);
    }
  } else if (value !== undefined) {
    array.push(value);
    if (table.$hash !== undefined) adoptFollowing(array, table.$hash);
    if (key >= SMALLEST_REHASHED && (key & (key - 1)) === 0) rehashIfSparse(table, array);
  }
}

/** Keys that count up for ever, as ids do, leave holes behind. Like Lua, this looks only when a key is added. */
function rehashIfSparse(table: Table, array: Value[]): void {
  let present = 0;
  for (const item of array) if (item !== undefined) present++;
  if (present * 4 > array.length) return;
  const border = array.indexOf(undefined);
  for (let index = border; index < array.length; index++) setHashed(table, index + 1, array[index]);
  array.length = border;
  forNext: table.$front = undefined;
}

function adoptFollowing(array: Value[], hash: Map<Value, Value>): void {
  for (let next = hash.get(array.length + 1); next !== undefined; next = hash.get(array.length + 1)) {
    mapSet(hash, array.push(next), undefined);
  }
}

function setHashed(table: Table, key: Value, value: Value): void {
  if (value === undefined) {
    if (table.$hash?.delete(key)) {
      forNext: noteCleared(table.$hash, key);
    }
  } else {
    forNext: if (isInt(key) && key > 0 && key <= (table.$longest ?? 0)) table.$longest = 0;
    table.$hash ??= new Map();
    table.$hash.set(key, value);
  }
}

export function rawLength(table: Table): Int {
  return Array.isArray(table) ? listLength(table) : (table.$array?.length ?? 0);
}

/** The array that holds items 1 to `rawLength` and nothing else, if the table has one and no metatable. */
export function plainItems(table: Table): Value[] | undefined {
  if (Array.isArray(table)) return (table.$border ?? (table as Table).$hash) === undefined ? table : undefined;
  return table.$meta === undefined && table.$hash === undefined ? table.$array : undefined;
}

/** A long constructor with computed keys, given as key, value, key, value and so on. */
export function withEntries<T extends object>(table: T, entries: Value[]): T {
  for (let index = 0; index < entries.length; index += 2) rawSet(table as Table, entries[index], entries[index + 1]);
  return table;
}

/** Ends a constructor: stores its positional items, which win over keyed ones, as in Lua. */
export function withItems<T extends object>(target: T, items: Value[]): T {
  const table = target as Table;
  const keyed = table.$array ?? [];
  for (let index = items.length; index < keyed.length; index++) setHashed(table, index + 1, keyed[index]);
  if (table.$hash !== undefined) for (let key = 1; key <= items.length; key++) table.$hash.delete(key);
  table.$array = trimmed(items);
  if (table.$hash !== undefined) adoptFollowing(items, table.$hash);
  return target;
}
