import { call } from "../../lua/calls.js";
import { metamethod } from "../../lua/metatables.js";
import { all } from "../../lua/results.js";
import { display, type Text } from "../../lua/text.js";
import { Pairs } from "../../lua/traversal.js";
import { type Int, isTable, type Num, type Table, typeOf, type Value } from "../../lua/value.js";
import { bytes, truncated, whole } from "./arguments.js";

export function strlen(text: Text): Int {
  return bytes(text, 1, "strlen").length;
}

export function ascii(text: Text, index: Num): Int {
  const source = bytes(text, 1, "ascii");
  const at = whole(index, 2, "ascii");
  return at >= 0 && at < source.length ? source.charCodeAt(at) : 0;
}

export function chr(code: Num): string {
  return String.fromCharCode(whole(code, 1, "chr") & 255);
}

export function substr(text: Text, start: Num, length: Num): string {
  const source = bytes(text, 1, "substr");
  const first = whole(start, 2, "substr");
  return source.slice(Math.max(first, 0), Math.max(first + whole(length, 3, "substr"), 0));
}

/** The original's bug: a negative number has no sign, and its digits count down from `0`. */
function showNumber(value: Value): string {
  const digits = `${truncated(value, 1, "tostr")}`;
  return digits[0] === "-" ? digits.slice(1).replace(/\d/g, (digit) => String.fromCharCode(48 - +digit)) : digits;
}

function forEachPair(table: Table, visit: (key: Value, value: Value) => void): void {
  const handler = metamethod(table, "__pairs");
  if (handler === undefined) {
    for (const pairs = new Pairs(table); pairs.step(); ) visit(pairs.key, pairs.value);
    return;
  }
  const [next, state, start] = all(call(handler, table));
  for (let pair = all(call(next, state, start)); pair[0] !== undefined; pair = all(call(next, state, pair[0]))) {
    visit(pair[0], pair[1]);
  }
}

function show(value: Value, open: Set<Table>): string {
  if (isTable(value)) {
    if (open.has(value)) return "{...}";
    open.add(value);
    const parts: string[] = [];
    forEachPair(value, (key, item) => parts.push(`${show(key, open)}=${show(item, open)}`));
    open.delete(value);
    return `{${parts.join(",")}}`;
  }
  const type = typeOf(value);
  if (type === "number") return showNumber(value);
  return type === "function" || type === "thread" ? type : display(value);
}

export function tostr(value: Value): string {
  if (typeof value !== "number") return show(value, new Set());
  return value >= 0 && value <= 0x7fffffff ? `${value | 0}` : showNumber(value);
}
