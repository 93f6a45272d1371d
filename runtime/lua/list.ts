import { fail } from "./errors.js";
import { exactInteger, type Int, isInt, isNumber, type Num, unbox, type Value } from "./value.js";

/**
 * A table with only number keys, as an array that holds key k at index k - 1. Its length is Lua's, and its last item
 * is never nil, until a store out of order makes it sparse: from then on `$border` is the length.
 */
export type List<T> = T[] & { $border?: Int };

/** The index for any key. Odd keys give a property name, which indexes an array as well as a number does. */
export function slot(key: Value): Int {
  return isInt(key) ? key - 1 : oddSlot(key, 1);
}

/** As `slot`, for an array that holds key k at index k. */
export function slot0(key: Value): Int {
  return isInt(key) ? key : oddSlot(key, 0);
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
  return list.$border ?? list.length;
}

export function trimmed<T>(items: T[]): T[] {
  while (items.length > 0 && items[items.length - 1] === undefined) items.pop();
  return items;
}

export function listSet<T>(list: List<T>, key: Num | undefined, value: T | undefined): void {
  if (isInt(key) && key > 0 && value !== undefined && list.$border === undefined && key <= list.length + 1) {
    list[key - 1] = value;
  } else {
    listSetRare(list, slot(storable(key)), value);
  }
}

function listSetRare<T>(list: List<T | undefined>, index: Int, value: T | undefined): void {
  let border = listLength(list);
  if (value !== undefined) {
    list[index] = value;
    if (index === border) while (list[border] !== undefined) border++;
  } else if (index >= 0 && index < border) {
    list[index] = undefined;
    if (list.$border === undefined) border = trimmed(list).length;
    else while (border > 0 && list[border - 1] === undefined) border--;
  } else {
    delete list[index];
  }
  if (border !== list.length || list.$border !== undefined) list.$border = border;
}

/** `table.remove(list)` on a list that is never sparse but may hold nil. */
export function listPop<T>(list: T[]): T | undefined {
  const last = list.pop();
  trimmed(list);
  return last;
}

/** A store into a table that has become a Map. */
export function mapSet<K extends Value, V>(map: Map<K, V>, key: K | undefined, value: V | undefined): void {
  if (value === undefined) map.delete(storable(key));
  else map.set(storable(key), value);
}
