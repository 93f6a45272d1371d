import { failExpected, functionArg, longArg, stringArg, toNumber } from "../arguments.js";
import { library, settle } from "../calls.js";
import { equals, lessThan } from "../compare.js";
import { fail, failArgument } from "../errors.js";
import { index, length, setIndex } from "../indexing.js";
import { trimmed } from "../list.js";
import { fromBigInt } from "../long.js";
import { metamethod } from "../metatables.js";
import { first, MOST_RESULTS, NONE, type Results, results, resultsFrom } from "../results.js";
import { noteShortened, plainItems, rawLength, rawSet, tableOf } from "../table.js";
import { isText, textOf } from "../text.js";
import { thread } from "../thread.js";
import {
  exactInteger,
  type Int,
  isInt,
  isNumber,
  isTable,
  type Long,
  type LuaFunction,
  type Table,
  truthy,
  typeOf,
  type Value,
} from "../value.js";
import { sortList, sortNumbers } from "./table-sort.js";

export { sortList };

type Events = readonly `__${string}`[];

const READS: Events = ["__index"];
const WRITES: Events = ["__newindex"];
const SCANS: Events = ["__index", "__len"];
const EDITS: Events = ["__index", "__newindex", "__len"];
const LARGEST_INTEGER = 0x7fffffffffffffffn;

/** Any value with the metamethods for what will be done to it passes for a table. */
function checkTable(value: Value, position: number, name: string, count: number, events: Events): void {
  if (!isTable(value) && !events.every((event) => metamethod(value, event) !== undefined)) {
    failExpected("table", value, position, name, count);
  }
}

/**
 * The array to work on directly, where no metamethod could tell: an instance of a class is often a list too.
 * `firstUsed` is the key from which on items are read even if they are nil.
 */
function itemsOf(value: Value, firstUsed?: Value): Value[] | undefined {
  if (!isTable(value)) return undefined;
  const meta = value.$meta;
  if (meta === undefined) return plainItems(value);
  const items = value.$array;
  if (!items?.length || (value.$hash ?? meta.__len ?? meta.__newindex) !== undefined) return undefined;
  return isInt(firstUsed) && items.includes(undefined, firstUsed - 1) ? undefined : items;
}

function noteShifted(table: Table): void {
  if (table.$front !== undefined) table.$front = undefined;
}

/** Lua gives no position to the errors of an operator that a library function applies. */
function lengthOf(list: Value): Long {
  const size = isTable(list) ? length(list) : library.$native(length, [list]);
  return isInt(size) ? size : (exactInteger(toNumber(size) ?? 0.5) ?? fail("object length is not an integer"));
}

function plus(a: Long, b: Long): Long {
  return typeof a === "number" && typeof b === "number" && isInt(a + b) ? a + b : fromBigInt(BigInt(a) + BigInt(b));
}

/** Whether `position` is from 1 to `last`, which Lua compares without sign. */
function isWithin(position: Long, last: Long): boolean {
  return last < 0 ? position > 0 || position <= last : position > 0 && position <= last;
}

/** `splice` costs as much as moving this many items. */
const FEW_ITEMS = 24;

function insertAt<T>(items: T[], place: number, item: T): void {
  if (items.length - place > FEW_ITEMS) {
    items.splice(place, 0, item);
  } else {
    for (let to = items.push(item) - 1; to > place; to--) items[to] = items[to - 1];
    items[place] = item;
  }
}

function removeAt<T>(items: T[], place: number): T {
  if (items.length - place > FEW_ITEMS) return items.splice(place, 1)[0];
  const item = items[place];
  for (let to = place; to < items.length - 1; to++) items[to] = items[to + 1];
  items.pop();
  return item;
}

/** `table.insert` for a list with no holes, and an item that is not nil. */
export function listInsert<T>(list: T[], position: Int, item: T): void {
  if (position < 1 || position > list.length + 1) failArgument(2, "table.insert", "position out of bounds");
  insertAt(list, position - 1, item);
}

/** `table.remove` for a list with no holes. */
export function listRemove<T>(list: T[], position: Int): T | undefined {
  const size = list.length;
  if (position > 0 && position <= size) return position === 1 ? list.shift() : removeAt(list, position - 1);
  return position === size || position === size + 1 ? undefined : failRemoval();
}

function failRemoval(): never {
  // Lua 5.4.4 blames the first argument.
  failArgument(1, "table.remove", "position out of bounds");
}

export function tableInsert(list?: Value, second?: Value, third?: Value): Results {
  const count = arguments.length;
  insertAtPosition: if (count !== 2) return insertAnywhere(list, second, third, count);
  if (typeof list !== "object" || !appended(list as Table, second)) setIndex(list, endOf(list, 2), second);
  return NONE;
}

function endOf(list: Value, count: number): Long {
  checkTable(list, 1, "table.insert", count, EDITS);
  return plus(lengthOf(list), 1);
}

/** Says whether the value could go at the end with no more ado. */
function appended(list: Table, value: Value): boolean {
  const items = list.$array ?? (Array.isArray(list) ? plainItems(list) : undefined);
  const meta = list.$meta;
  if (value === undefined || list.$hash !== undefined || (meta?.__len ?? meta?.__newindex) !== undefined) return false;
  if (items !== undefined) items.push(value);
  else if (isTable(list)) rawSet(list, rawLength(list) + 1, value);
  else return false;
  return true;
}

function insertAnywhere(list: Value, second: Value, third: Value, count: number): Results {
  const items = count === 3 ? itemsOf(list, isInt(second) ? second : 1) : undefined;
  const end = endOf(list, count);
  if (count !== 3) fail("wrong number of arguments to 'insert'");
  const position = longArg(second, 2, "table.insert");
  if (!isWithin(position, end)) failArgument(2, "table.insert", "position out of bounds");
  if (items !== undefined) {
    insertAt(items, Number(position) - 1, third);
    forNext: noteShifted(list as Table);
    trimmed(items);
  } else {
    for (let key = end; key > position; key = plus(key, -1)) setIndex(list, key, index(list, plus(key, -1)));
    setIndex(list, position, third);
  }
  return NONE;
}

export function tableRemove<T extends Value>(list: T[] | undefined, pos?: Value): T | undefined;
export function tableRemove(list?: Value, pos?: Value): Value;
export function tableRemove(list?: Value, pos?: Value): Value {
  const items = itemsOf(list, pos);
  if (items !== undefined && (pos === undefined ? items.length > 0 : isInt(pos) && pos > 0 && pos <= items.length)) {
    const size = items.length;
    const item = pos === undefined ? items.pop() : pos === 1 ? items.shift() : removeAt(items, (pos as number) - 1);
    trimmed(items);
    forNext: if ((list as Table).$array !== undefined) {
      noteShifted(list as Table);
      noteShortened(list as Table, size);
    }
    return item;
  }
  checkTable(list, 1, "table.remove", arguments.length, EDITS);
  const size = lengthOf(list);
  let key = longArg(pos ?? size, 2, "table.remove");
  if (key !== size && !isWithin(key, plus(size, 1))) failRemoval();
  const item = index(list, key);
  for (; key < size; key = plus(key, 1)) setIndex(list, key, index(list, plus(key, 1)));
  setIndex(list, key, undefined);
  return item;
}

function isString(value: Value): boolean {
  return typeof value === "string";
}

export function tableConcat(list?: Value, sep: Value = "", i: Value = 1, j?: Value): string {
  checkTable(list, 1, "table.concat", arguments.length, SCANS);
  const size = lengthOf(list);
  const separator = stringArg(sep, 2, "table.concat");
  const start = longArg(i, 3, "table.concat");
  const end = longArg(j ?? size, 4, "table.concat");
  const items = itemsOf(list);
  if (items !== undefined && start > 0 && end >= 0 && end <= size) {
    const part = start === 1 && end === size ? items : items.slice(Number(start) - 1, Number(end));
    if (isAll(part, isPrintable)) return part.join(separator);
  }
  const texts: string[] = [];
  for (let key = start; key <= end; key = plus(key, 1)) {
    const item = index(list, key);
    if (!isText(item)) fail(`invalid value (${typeOf(item)}) at index ${key} in table for 'concat'`);
    texts.push(textOf(item));
    if (key === end) break;
  }
  return texts.join(separator);
}

/** Whether JavaScript prints the value as Lua does. */
function isPrintable(value: Value): boolean {
  return typeof value === "string" || isInt(value);
}

/** Unlike `every`, it also sees the holes of an array. */
function isAll(items: readonly Value[], test: (item: Value) => boolean): boolean {
  for (let place = 0; place < items.length; place++) if (!test(items[place])) return false;
  return true;
}

export function tablePack(...values: Value[]): object {
  const count = values.length;
  const table = tableOf(values);
  table.n = count;
  return table;
}

export function tableUnpack(list?: Value, i: Value = 1, j?: Value): Results {
  const whole = i === 1 && j === undefined && isTable(list) ? plainItems(list) : undefined;
  if (whole !== undefined && whole.length < MOST_RESULTS) return resultsFrom(whole, 0, whole.length);
  return unpackRange(list, i, j);
}

function unpackRange(list: Value, i: Value, j: Value): Results {
  const start = longArg(i, 2, "table.unpack");
  const end = j === undefined ? lengthOf(list) : longArg(j, 3, "table.unpack");
  if (start > end) return NONE;
  const items = isTable(list) ? plainItems(list) : undefined;
  const span = typeof start === "number" && typeof end === "number" ? end - start : Number(BigInt(end) - BigInt(start));
  if (span >= MOST_RESULTS) fail("too many results to unpack");
  if (items !== undefined && start > 0 && end <= items.length)
    return resultsFrom(items, Number(start) - 1, Number(end));
  const values: Value[] = [];
  for (let step = 0; step <= span; step++) {
    values.push(isTable(list) ? index(list, plus(start, step)) : library.$native(index, [list, plus(start, step)]));
  }
  return results(values);
}

export function tableMove(source?: Value, f?: Value, e?: Value, t?: Value, destination?: Value): Value {
  const name = "table.move";
  const count = arguments.length;
  const start = longArg(f, 2, name, count);
  const end = longArg(e, 3, name, count);
  const to = longArg(t, 4, name, count);
  const target = destination ?? source;
  checkTable(source, 1, name, count, READS);
  checkTable(target, destination === undefined ? 1 : 5, name, count, WRITES);
  if (start > end) return target;
  const span = plus(end, typeof start === "number" ? 0 - start : -start);
  if (span < 0 || span === LARGEST_INTEGER) failArgument(3, name, "too many elements to move");
  if (plus(to, span) < to) failArgument(4, name, "destination wrap around");
  const last = Number(span);
  const isBackwards = to > start && to <= end && (destination === undefined || equals(source, target));
  for (let done = 0; done <= last; done++) {
    const step = isBackwards ? plus(span, 0 - done) : done;
    setIndex(target, plus(to, step), index(source, plus(start, step)));
  }
  return target;
}

function isLess(a: Value, b: Value): boolean {
  if (isNumber(a) && isNumber(b)) return lessThan(a, b);
  return library.$native(lessThan, [a, b]) as boolean;
}

function isRawNumber(value: Value): boolean {
  return typeof value === "number";
}

/** An array that reads and writes the list through its metamethods. */
function viewOf(list: Value, size: number): Value[] {
  return new Proxy<Value[]>([], {
    get: (_, place): Value => (place === "length" ? size : index(list, Number(place) + 1)),
    set(_, place, item: Value): boolean {
      setIndex(list, Number(place) + 1, item);
      return true;
    },
  });
}

/** The cart's code may shorten the list under us, and then fail. */
function sortByCart(items: Value[], isBefore: (a: Value, b: Value) => boolean, isDirect: boolean): void {
  const { running } = thread;
  running.$barriers++;
  try {
    sortList(items, isBefore);
  } finally {
    running.$barriers--;
    if (isDirect) trimmed(items);
  }
}

export function tableSort(list?: Value, comp?: Value): Results {
  checkTable(list, 1, "table.sort", arguments.length, EDITS);
  const size = Number(lengthOf(list));
  if (size <= 1) return NONE;
  if (size >= 2 ** 31 - 1) failArgument(1, "table.sort", "array too big");
  const stored = Array.isArray(list) ? (list as Value[]) : (list as Table).$array;
  // No metamethod sees a key that holds a value.
  const isDirect = stored?.length === size && !stored.includes(undefined);
  const items = isDirect ? stored : viewOf(list, size);
  if (comp !== undefined) {
    const compare = functionArg(comp, 2, "table.sort") as LuaFunction;
    // Named like `library.$native`, so that the sort counts as a level for `error`.
    const caller = {
      $native(a: Value, b: Value): boolean {
        const outcome = compare(a, b);
        return typeof outcome === "boolean" ? outcome : truthy(first(settle(outcome)));
      },
    };
    sortByCart(items, caller.$native, isDirect);
  }
  sortByDefault: if (comp === undefined) {
    if (isDirect && isAll(items, isRawNumber)) sortNumbers(items as number[]);
    else if (isDirect && isAll(items, isString)) sortList(items as string[], (a, b) => a < b);
    else sortByCart(items, isLess, isDirect);
  }
  return NONE;
}
