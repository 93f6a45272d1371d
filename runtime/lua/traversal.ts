/** The order of `pairs`: items 1 to n, then string keys, then all others, each as they were first stored. */
import { LuaError } from "./errors.js";
import { Front } from "./front.js";
import { type KeyHolder, KeyOrder } from "./key-order.js";
import { keyOf } from "./keys.js";
import { Multi, type Results } from "./results.js";
import { normalised, rawGet } from "./table.js";
import { isInt, type Table, type Value } from "./value.js";

const NO_ITEMS: readonly Value[] = [];
/** Skipping fewer holes than this is not worth remembering. */
const FEW_HOLES = 16;
const WALKS_REMEMBERED = 16;

/** The walks that may be under way, for a `next` that is given a key which one of them found and its loop cleared. */
const walks: (Pairs<unknown, unknown> | undefined)[] = [];
let nextWalk = 0;

function itemsOf(table: Table): readonly Value[] {
  return Array.isArray(table) ? table : (table.$array ?? NO_ITEMS);
}

function hashOf(table: Table): Map<Value, Value> | undefined {
  return table instanceof Map ? table : table.$hash;
}

/** A loop's own walk over a table, during which keys may be changed or cleared. */
export class Pairs<K = Value, V = Value> {
  key = undefined as K;
  value = undefined as V;
  readonly table: Table;
  private item = 0;
  /** Once the items are done: the properties, and then the keys of the hash part. */
  private keys: Value[] | undefined = undefined;
  private hash: Map<Value, Value> | undefined = undefined;
  private propertyCount = 0;
  private position = 0;
  private number = 0;

  constructor(table: object) {
    this.table = table as Table;
  }

  step(): boolean {
    const { table } = this;
    if (this.keys === undefined) {
      const items = itemsOf(table);
      while (this.item < items.length) {
        const value = items[this.item++];
        if (value !== undefined) return this.arrive(this.item, value);
      }
      if (Array.isArray(table) && hashOf(table) === undefined) return false;
      this.keys = this.listKeys();
    }
    while (this.position < this.propertyCount) {
      const property = this.keys[this.position++] as string;
      const key = keyOf(property);
      const value = key === undefined ? key : table[property];
      if (value !== undefined) return this.arrive(key, value);
    }
    while (this.position < this.keys.length) {
      const key = this.keys[this.position++];
      // A store may have made the key an item.
      const value = this.hash?.get(key) ?? (isInt(key) ? rawGet(table, key) : undefined);
      if (value !== undefined) return this.arrive(key, value);
    }
    forNext: {
      nextWalk = this.number;
      walks[nextWalk] = undefined;
    }
    return false;
  }

  private listKeys(): Value[] {
    const { table } = this;
    this.hash = hashOf(table);
    forNext: {
      this.number = nextWalk;
      walks[nextWalk] = this;
      nextWalk = (nextWalk + 1) % WALKS_REMEMBERED;
      (this.hash as KeyHolder | undefined)?.$order?.restart();
    }
    if (table instanceof Map || Array.isArray(table)) return [...(this.hash?.keys() ?? [])];
    forNext: (table as KeyHolder).$order?.restart();
    const keys: Value[] = Object.keys(table);
    this.propertyCount = keys.length;
    return this.hash === undefined ? keys : keys.concat([...this.hash.keys()]);
  }

  private arrive(key: Value, value: Value): true {
    this.key = key as K;
    this.value = value as V;
    return true;
  }
}

function orderOf(holder: object): KeyOrder {
  const ordered = holder as KeyHolder;
  ordered.$order ??= new KeyOrder(ordered);
  return ordered.$order;
}

function firstOfHash(table: Table): Results {
  const hash = hashOf(table);
  return hash?.size ? orderOf(hash).first() : undefined;
}

function hasProperties(table: Table): boolean {
  if (Array.isArray(table) || table instanceof Map) return false;
  if (table.$order !== undefined) return true;
  for (const property in table) if (keyOf(property) !== undefined) return true;
  return false;
}

/** The first entry from an index of the items on. */
function entryFrom(table: Table, items: readonly Value[], start: number): Results {
  for (let index = start; index < items.length; index++) {
    if (items[index] === undefined) continue;
    if (start === 0 && index > FEW_HOLES && table.$array !== undefined) table.$front ??= new Front(index);
    return new Multi([index + 1, items[index]]);
  }
  return (hasProperties(table) ? orderOf(table).first() : undefined) ?? firstOfHash(table);
}

/** Goes on from a key that was cleared before `next` had seen it. */
function entryAfterWalk(table: Table, key: Value): Results {
  for (let age = 1; age <= WALKS_REMEMBERED; age++) {
    const walk = walks[(nextWalk + WALKS_REMEMBERED - age) % WALKS_REMEMBERED];
    if (walk?.table !== table || walk.key !== key) continue;
    const ahead = new Pairs(table);
    Object.assign(ahead, walk, { number: nextWalk });
    if (!ahead.step()) return undefined;
    // That key may be cleared in its turn.
    if (table.$hash !== undefined && typeof ahead.key !== "string") orderOf(table.$hash).placeOf(ahead.key);
    return new Multi([ahead.key, ahead.value]);
  }
  throw new LuaError("invalid key to 'next'");
}

export function nextEntry(table: Table, after: Value): Results {
  const items = itemsOf(table);
  if (after === undefined) return entryFrom(table, items, table.$front?.first(items) ?? 0);
  const key = typeof after === "string" ? after : normalised(after);
  if (isInt(key) && key > 0 && (key <= items.length || key <= (table.$longest ?? 0)))
    return entryFrom(table, items, key);
  const holder = typeof key === "string" ? table : hashOf(table);
  const order = holder && orderOf(holder);
  const place = order?.placeOf(key);
  if (order === undefined || place === undefined) return entryAfterWalk(table, key);
  return order.after(place) ?? (holder instanceof Map ? undefined : firstOfHash(table));
}

/** For `for…of`: what `pairs` gives, of a table in any form. */
export function* entriesOf<K = Value, V = Value>(table: object): Iterable<[K, V]> {
  for (const walk = new Pairs<K, V>(table); walk.step(); ) yield [walk.key, walk.value];
}

export function* keysOf<K = Value>(table: object): Iterable<K> {
  for (const [key] of entriesOf<K>(table)) yield key;
}

export function* valuesOf<V = Value>(table: object): Iterable<V> {
  for (const [, value] of entriesOf<Value, V>(table)) yield value;
}
