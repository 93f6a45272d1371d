import { fail } from "./errors.js";
import { noteCleared } from "./key-order.js";
import { exactInteger, type Int, isInt, isNumber, type Num, unbox, type Value } from "./value.js";

/**
 * A table with only number keys, as an array that holds key k at index k - 1. Its length is Lua's, and its last item
 * is never nil, until a store out of order makes it sparse: from then on the length is the first border from
 * `$border` on.
 */
export type List<T> = T[] & { $border?: Int };

const MOST_DEAD_ITEMS = 65536;
/** The array of a `WideList` is made with up to this many places for each item, and grows by up to this gap. */
const PLACES_PER_ITEM = 8;
const WIDEST_GAP = 16;
/** An array this short costs so little that it may be emptier. */
const SHORT_SPAN = 16384;
const FIRST_LIMIT = 4096;

/** The index for any key. Odd keys give a property name, which indexes an array as well as a number does. */
export function slot(key: Value): Int {
  return isInt(key) ? key - 1 : oddSlot(key, 1);
}

/** As `slot`, for an array that holds key `base` at index 0. */
export function slotFrom(key: Value, base: Int): Int {
  return isInt(key) ? key - base : oddSlot(key, base);
}

function oddSlot(key: Value, base: Int): Int {
  const number = isNumber(key) ? (exactInteger(key) ?? unbox(key)) : "";
  return (isInt(number) ? number - base : `#${number}`) as Int;
}

/** Checks a key that is about to be stored under. */
export function storable<T extends Value>(key: T): NonNullable<T> {
  if (key === undefined) fail("table index is nil");
  if (Number.isNaN(key)) fail("table index is NaN");
  return key as NonNullable<T>;
}

export function listLength<T>(list: List<T>): Int {
  return list.$border === undefined ? list.length : borderFrom(list, list.$border);
}

function borderFrom<T>(list: List<T>, start: Int): Int {
  let border = start;
  while (list[border] !== undefined) border++;
  list.$border = border;
  return border;
}

export function trimmed<T>(items: T[]): T[] {
  while (items.length > 0 && items[items.length - 1] === undefined) items.pop();
  return items;
}

export function listSet<T>(list: List<T>, key: Num | undefined, value: T | undefined): void {
  if (isInt(key) && key > 0 && value !== undefined && key <= list.length + 1) list[key - 1] = value;
  else listSetRare(list, slot(storable(key)), value);
}

function listSetRare<T>(list: List<T | undefined>, index: Int, value: T | undefined): void {
  if (value !== undefined) {
    if (index > list.length) list.$border ??= list.length;
    list[index] = value;
  } else if (index === list.length - 1 && index >= 0 && list.$border === undefined) {
    list.pop();
    trimmed(list);
  } else if (list[index] !== undefined) {
    clearItem(list, index);
  }
}

function clearItem<T>(list: List<T | undefined>, index: Int): void {
  let border = listLength(list);
  // Keys may count up for ever, as ids do, and the engine gives back only what is deleted.
  if (index >= 0 && index <= MOST_DEAD_ITEMS) list[index] = undefined;
  else delete list[index];
  if (list.$border === undefined) return;
  while (border > 0 && list[border - 1] === undefined) border--;
  list.$border = border;
}

/**
 * A table with only number keys, which may be anywhere. Like Lua's own, it has an array for keys that lie close
 * together and a Map for the rest, and shares them out afresh as it grows. So a queue's array follows its keys.
 */
export interface WideList<T> {
  $items: (T | undefined)[];
  /** The key at index 0. */
  $base: Int;
  $far: Map<Value, T> | undefined;
  /** How long the array may get, and how large the Map, before the next sharing out. */
  $itemLimit: Int;
  $farLimit: Int;
}

export function wideList<T>(items: (T | undefined)[] = []): WideList<T> {
  return { $items: items, $base: 1, $far: undefined, $itemLimit: items.length + FIRST_LIMIT, $farLimit: WIDEST_GAP };
}

function farKey(key: Value): Value {
  return isInt(key) || !isNumber(key) ? key : (exactInteger(key) ?? key);
}

function isWord(key: Value): key is Int {
  return typeof key === "number" && (key | 0) === key;
}

export function wideGet<T>(list: WideList<T>, key: Value): T | undefined {
  const items = list.$items;
  if (!isWord(key)) return wideGetOdd(list, farKey(key));
  const index = key - list.$base;
  return index >= 0 && index < items.length ? items[index] : list.$far?.get(key);
}

function wideGetOdd<T>(list: WideList<T>, key: Value): T | undefined {
  return isWord(key) ? wideGet(list, key) : list.$far?.get(key);
}

export function wideSet<T>(list: WideList<T>, key: Num | undefined, value: T | undefined): void {
  const items = list.$items;
  const index = isWord(key) ? key - list.$base : -1;
  const end = list.$far === undefined ? Math.min(items.length + WIDEST_GAP, list.$itemLimit) : items.length;
  if (index >= 0 && index < end) items[index] = value;
  else wideSetRare(list, storable(key), value);
}

function wideSetRare<T>(list: WideList<T>, given: Num, value: T | undefined): void {
  const key = farKey(given);
  if (key !== given && isWord(key)) {
    wideSet(list, key, value);
  } else if (value === undefined) {
    list.$far?.delete(key);
  } else if (isWord(key) && list.$items.length === 0 && list.$far === undefined) {
    list.$base = key | 0;
    list.$items.push(value);
  } else {
    const hasOutgrown = list.$far === undefined && list.$items.length >= list.$itemLimit;
    list.$far ??= new Map();
    if (list.$far.set(key, value).size >= list.$farLimit || hasOutgrown) shareOut(list, list.$far);
  }
}

/** Puts all the keys that can be indexes in the array if they lie close enough together, and else none. */
function shareOut<T>(list: WideList<T>, far: Map<Value, T>): void {
  const { $items: old, $base: base } = list;
  let [count, low, high] = [0, Infinity, -Infinity];
  const note = (key: Int): void => {
    count++;
    if (key < low) low = key;
    if (key > high) high = key;
  };
  for (let index = 0; index < old.length; index++) if (old[index] !== undefined) note(base + index);
  for (const key of far.keys()) if (isWord(key)) note(key);
  const span = high - low + 1;
  const isClose = count > 0 && span <= count * PLACES_PER_ITEM * (span < SHORT_SPAN ? 4 : 1);
  // Keys that have spread, as in a flood fill, will spread further.
  const margin = isClose && far.size > 1 ? Math.min(span >> 1, SHORT_SPAN) : 0;
  low = Math.max(low - margin, -(2 ** 31));
  const items = isClose ? new Array<T | undefined>(high + margin - low + 1) : [];
  const rest = items.length > 0 ? new Map<Value, T>() : far;
  const place = (value: T | undefined, key: Value): void => {
    if (value === undefined) return;
    if (rest !== far && isWord(key)) items[key - low] = value;
    else rest.set(key, value);
  };
  for (let index = 0; index < old.length; index++) place(old[index], base + index);
  if (rest !== far) far.forEach(place);
  list.$items = items;
  list.$base = low | 0;
  list.$far = rest.size > 0 ? rest : undefined;
  list.$itemLimit = 2 * list.$items.length + FIRST_LIMIT;
  list.$farLimit = 2 * (list.$far?.size ?? 0) + (list.$items.length >> 6) + WIDEST_GAP;
}

/** A store into a table that has become a Map. */
export function mapSet<K extends Value, V>(map: Map<K, V>, key: K | undefined, value: V | undefined): void {
  if (value !== undefined) map.set(storable(key), value);
  else if (map.delete(storable(key))) {
    forNext: noteCleared(map, key);
  }
}
