/** The order of `pairs`: items 1 to n, then string keys, then all others, each as they were first stored. */
import { LuaError } from "./errors.js";
import { keyOf } from "./keys.js";
import { Multi, type Results } from "./results.js";
import { rawGet } from "./table.js";
import { isInt, type Table, unbox, type Value } from "./value.js";

const NO_ITEMS: readonly Value[] = [];

function itemsOf(table: Table): readonly Value[] {
  return Array.isArray(table) ? table : (table.$array ?? NO_ITEMS);
}

function valueAt(table: Table, key: Value): Value {
  return table instanceof Map ? table.get(key) : rawGet(table, key);
}

function keysAfterItems(table: Table, limit: number): Value[] {
  const keys: Value[] = [];
  if (Array.isArray(table)) return keys;
  for (const property in table) {
    const key = keyOf(property);
    if (key !== undefined && table[property] !== undefined && keys.push(key) === limit) return keys;
  }
  const hash = table instanceof Map ? table : table.$hash;
  if (hash !== undefined) for (const key of hash.keys()) if (keys.push(key) === limit) break;
  return keys;
}

/** A walk over a table, during which keys may be changed or cleared. */
export class Pairs<K = Value, V = Value> {
  key = undefined as K;
  value = undefined as V;
  private readonly table: Table;
  private item = 0;
  private keys: Value[] | undefined = undefined;
  private position = 0;

  constructor(table: object) {
    this.table = table as Table;
  }

  step(): boolean {
    if (this.keys === undefined) {
      const items = itemsOf(this.table);
      while (this.item < items.length) {
        const value = items[this.item++];
        if (value !== undefined) return this.arrive(this.item, value);
      }
      this.keys = keysAfterItems(this.table, Infinity);
    }
    while (this.position < this.keys.length) {
      const key = this.keys[this.position++];
      const value = valueAt(this.table, key);
      if (value !== undefined) return this.arrive(key, value);
    }
    return false;
  }

  private arrive(key: Value, value: Value): true {
    this.key = key as K;
    this.value = value as V;
    return true;
  }
}

/** Where `next` stands among the keys after the items. Stale once another traversal has begun. */
interface Cursor {
  readonly keys: Value[];
  position: number;
  isStale: boolean;
}

const cursors = /* @__PURE__ */ new WeakMap<Table, Cursor>();

function cursorAt(table: Table, key: Value): Cursor {
  const isCleared = valueAt(table, key) === undefined;
  let cursor = cursors.get(table);
  if (cursor !== undefined && (isCleared || !cursor.isStale)) {
    const position = cursor.keys[cursor.position] === key ? cursor.position : cursor.keys.indexOf(key);
    // A cleared key that begins a new traversal may also stand, long passed, in the keys of an old one.
    if (position >= 0 && !(cursor.isStale && position !== cursor.position)) {
      cursor.position = position;
      return cursor;
    }
  }
  const keys = keysAfterItems(table, Infinity);
  const wasFirst = firstKeys.get(table) === key;
  // The first key moves to the end if it is cleared and stored again.
  cursor = wasFirst
    ? { keys: [key, ...keys.filter((other) => other !== key)], position: 0, isStale: false }
    : { keys, position: keys.indexOf(key), isStale: false };
  if (isCleared && !isInt(key) && !wasFirst) throw new LuaError("invalid key to 'next'");
  cursors.set(table, cursor);
  return cursor;
}

/** The key that each table's last traversal found first after the items, which may have been cleared since. */
const firstKeys = /* @__PURE__ */ new WeakMap<Table, Value>();

function firstAfterItems(table: Table): Results {
  const [key] = keysAfterItems(table, 1);
  if (key === undefined) return undefined;
  const cursor = cursors.get(table);
  if (cursor !== undefined) cursor.isStale = true;
  firstKeys.set(table, key);
  return new Multi([key, valueAt(table, key)]);
}

export function nextEntry(table: Table, after: Value): Results {
  const key = unbox(after);
  const items = itemsOf(table);
  if (key === undefined || (isInt(key) && key > 0 && key <= items.length)) {
    for (let index = key ?? 0; index < items.length; index++) {
      if (items[index] !== undefined) return new Multi([index + 1, items[index]]);
    }
    return firstAfterItems(table);
  }
  const cursor = cursorAt(table, key);
  while (++cursor.position < cursor.keys.length) {
    const value = valueAt(table, cursor.keys[cursor.position]);
    if (value !== undefined) return new Multi([cursor.keys[cursor.position], value]);
  }
  cursors.delete(table);
  return undefined;
}
