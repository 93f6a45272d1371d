import { intArg, stringArg } from "../arguments.js";
import { fail, failArgument } from "../errors.js";
import { MOST_RESULTS, NONE, type Results, results } from "../results.js";
import type { Int, Value } from "../value.js";
import { endOf, startOf } from "./string-range.js";

export { formatter, stringFormat } from "./format.js";
export { stringPack, stringPacksize, stringUnpack } from "./pack.js";
export { stringFind, stringGmatch, stringGsub, stringMatch } from "./string-search.js";

const LONGEST_STRING = 0x7fffffff;
const NOT_ASCII = /[\x80-\xff]/;

/** `string.sub` for arguments whose types are known. */
export function substring(s: string, i: Int, j: Int = -1): string {
  if (i === j && i > 0) return i <= s.length ? s[i - 1] : "";
  return s.slice(startOf(i, s.length) - 1, endOf(j, s.length));
}

/** The first result of `string.byte(s, i)`, for arguments whose types are known. */
export function byteAt(s: string, i: Int): Int | undefined {
  const offset = i < 0 ? s.length + i : i - 1;
  return offset >= 0 && offset < s.length ? s.charCodeAt(offset) : undefined;
}

export function stringLen(s?: Value): Int {
  return stringArg(s, 1, "string.len", arguments.length).length;
}

export function stringSub(s?: Value, i?: Value, j: Value = -1): string {
  const count = arguments.length;
  return substring(stringArg(s, 1, "string.sub", count), intArg(i, 2, "string.sub", count), intArg(j, 3, "string.sub"));
}

export function stringByte(s?: Value, i: Value = 1, j?: Value): Results {
  const text = stringArg(s, 1, "string.byte", arguments.length);
  const position = intArg(i, 2, "string.byte");
  if (j === undefined) return byteAt(text, position) ?? NONE;
  const start = startOf(position, text.length);
  const end = endOf(intArg(j, 3, "string.byte"), text.length);
  if (end - start >= MOST_RESULTS) fail("stack overflow (string slice too long)");
  const bytes: Int[] = [];
  for (let offset = start - 1; offset < end; offset++) bytes.push(text.charCodeAt(offset));
  return results(bytes);
}

export function stringChar(...codes: Value[]): string {
  let text = "";
  for (let position = 1; position <= codes.length; position++) {
    const code = intArg(codes[position - 1], position, "string.char");
    if (code < 0 || code > 255) failArgument(position, "string.char", "value out of range");
    text += String.fromCharCode(code);
  }
  return text;
}

export function stringLower(s?: Value): string {
  const text = stringArg(s, 1, "string.lower", arguments.length);
  return NOT_ASCII.test(text) ? text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : text.toLowerCase();
}

export function stringUpper(s?: Value): string {
  const text = stringArg(s, 1, "string.upper", arguments.length);
  return NOT_ASCII.test(text) ? text.replace(/[a-z]+/g, (letters) => letters.toUpperCase()) : text.toUpperCase();
}

export function stringRep(s?: Value, n?: Value, sep: Value = ""): string {
  const text = stringArg(s, 1, "string.rep", arguments.length);
  const times = intArg(n, 2, "string.rep", arguments.length);
  const separator = stringArg(sep, 3, "string.rep");
  if (times <= 0) return "";
  if ((text.length + separator.length) * times > LONGEST_STRING) fail("resulting string too large");
  return separator === "" ? text.repeat(times) : (text + separator).repeat(times - 1) + text;
}

export function stringReverse(s?: Value): string {
  const text = stringArg(s, 1, "string.reverse", arguments.length);
  // Adding byte by byte is quicker, but takes much memory.
  if (text.length > 256) return text.split("").reverse().join("");
  let reversed = "";
  for (let offset = text.length - 1; offset >= 0; offset--) reversed += text[offset];
  return reversed;
}

export function stringDump(): never {
  fail("unable to dump given function (a compiled cart has no bytecode)");
}
