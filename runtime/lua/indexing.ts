import { callHandler } from "./dispatch.js";
import { fail, failType } from "./errors.js";
import { keyOf } from "./keys.js";
import { storeField } from "./layouts.js";
import { metamethod, metatableOf } from "./metatables.js";
import { rawGet, rawLength, rawSet } from "./table.js";
import { isTable, type Table, type Value } from "./value.js";

const LONGEST_CHAIN = 2000;
const NO_FIELDS: Table = {};

/** Lets a constant key be read as a property of any value. `beyond` must follow where that gives nil. */
export function fields(value: Value): Table {
  return typeof value === "object" ? (value as Table) : NO_FIELDS;
}

export function index<T extends Value>(object: { readonly [key: string]: T } | undefined, key: Value): T | undefined;
export function index(object: Value, key: Value): Value;
export function index(object: Value, key: Value): Value {
  if (typeof object !== "object") return beyond(object, key);
  return rawGet(object as Table, key) ?? beyondHandler(object, (object as Table).$meta?.__index, key, 0);
}

/** What a value gives for a key that it does not hold itself. */
export function beyond(object: Value, key: Value): Value {
  return beyondHandler(object, metatableOf(object)?.__index, key, 0);
}

/** The same, given the `__index` of the value if it is an object, and how far along a chain it is. */
export function beyondHandler(object: Value, handler: Value, key: Value, depth: number): Value {
  return handler === undefined && isTable(object) ? undefined : followChain(object, key, depth);
}

function followChain(object: Value, key: Value, start: number): Value {
  let holder = object;
  for (let depth = start; depth < LONGEST_CHAIN; depth++) {
    const handler = metatableOf(holder)?.__index;
    if (handler === undefined) return isTable(holder) ? undefined : failType("index", holder, depth === 0 ? 0 : -1);
    if (typeof handler === "function") return callHandler(handler, "__index", holder, key);
    const value = typeof handler === "object" ? rawGet(handler as Table, key) : undefined;
    if (value !== undefined) return value;
    holder = handler;
  }
  fail("'__index' chain too long; possible loop");
}

/** Looks a constant key up behind a table, where every `__index` on the way is known to be a table. */
export function inherited(table: Table, property: string): Value {
  let holder: Table | undefined = table;
  for (let depth = 0; depth < LONGEST_CHAIN; depth++) {
    holder = holder?.$meta?.__index as Table | undefined;
    const value = holder?.[property];
    if (value !== undefined || holder === undefined) return value;
  }
  fail("'__index' chain too long; possible loop");
}

/** Stores under a computed key. */
export function setIndex(object: Value, key: Value, value: Value): void {
  if (isPlain(object)) rawSet(object, key, value);
  else storeAlongChain(object, key, value);
}

function storeAlongChain(object: Value, key: Value, value: Value): void {
  let holder = object;
  for (let depth = 0; depth < LONGEST_CHAIN; depth++) {
    let handler: Value;
    if (isTable(holder)) {
      handler = holder.$meta?.__newindex;
      if (handler === undefined || rawGet(holder, key) !== undefined) {
        rawSet(holder, key, value);
        return;
      }
    } else {
      handler = metamethod(holder, "__newindex") ?? failType("index", holder, depth === 0 ? 0 : -1);
    }
    if (typeof handler === "function") {
      callHandler(handler, "__newindex", holder, key, value);
      return;
    }
    holder = handler;
  }
  fail("'__newindex' chain too long; possible loop");
}

/** Whether a store into the value is a plain one. */
export function isPlain(object: Value): object is Table {
  return isTable(object) && object.$meta?.__newindex === undefined;
}

/** Stores under a constant key, given as its property. Unlike `setIndex`, a cleared key keeps its place. */
export function setField(object: Value, property: string, value: Value): void {
  if (isPlain(object) || (isTable(object) && object[property] !== undefined)) storeField(object, property, value);
  else setIndex(object, keyOf(property), value);
}

export function length(value: Value): Value {
  if (typeof value === "string") return value.length;
  const handler = metatableOf(value)?.__len;
  if (handler !== undefined) return callHandler(handler, "__len", value, value);
  return isTable(value) ? rawLength(value) : failType("get length of", value, 0);
}
