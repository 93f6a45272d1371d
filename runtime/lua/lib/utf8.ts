import { intArg, stringArg, toNumber } from "../arguments.js";
import { native } from "../calls.js";
import { fail, failArgument } from "../errors.js";
import { MOST_RESULTS, Multi, NONE, type Results, results } from "../results.js";
import { exactInteger, type Int, truthy, type Value } from "../value.js";

export const utf8Charpattern = "[\0-\x7f\xc2-\xfd][\x80-\xbf]*";

const LARGEST_CODE = 0x7fffffff;
const INVALID = -1;

function sizeOf(code: number): number {
  return code < 0x80 ? 1 : Math.ceil((31 - Math.clz32(code)) / 5);
}

function continuesAt(text: string, offset: number): boolean {
  return (text.charCodeAt(offset) & 0xc0) === 0x80;
}

/** The code whose sequence starts at an offset. Only the shortest sequence for a code is valid. */
function decode(text: string, offset: number, isLax: boolean): number {
  const lead = text.charCodeAt(offset);
  if (lead < 0x80) return lead;
  const size = Math.clz32(~lead << 24);
  if (size < 2 || size > 6) return INVALID;
  let code = lead & (0x7f >> size);
  for (let place = 1; place < size; place++) {
    if (!continuesAt(text, offset + place)) return INVALID;
    code = (code << 6) | (text.charCodeAt(offset + place) & 0x3f);
  }
  const isUnicode = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return sizeOf(code) === size && (isLax || isUnicode) ? code : INVALID;
}

function encode(code: number): string {
  const size = sizeOf(code);
  let text = String.fromCharCode(size === 1 ? code : ((0xff00 >> size) & 0xff) | (code >> (6 * (size - 1))));
  for (let shift = 6 * (size - 2); shift >= 0; shift -= 6) text += String.fromCharCode(0x80 | ((code >> shift) & 0x3f));
  return text;
}

function positionArg(value: Value, position: number, name: string, text: string): number {
  const given = intArg(value, position, name);
  return given >= 0 ? given : Math.max(text.length + given + 1, 0);
}

export function utf8Char(...codes: Value[]): string {
  let text = "";
  for (let position = 1; position <= codes.length; position++) {
    const code = intArg(codes[position - 1], position, "utf8.char");
    if (code < 0 || code > LARGEST_CODE) failArgument(position, "utf8.char", "value out of range");
    text += encode(code);
  }
  return text;
}

export function utf8Codepoint(s?: Value, i: Value = 1, j?: Value, lax?: Value): Results {
  const name = "utf8.codepoint";
  const text = stringArg(s, 1, name, arguments.length);
  const start = positionArg(i, 2, name, text);
  const end = positionArg(j ?? start, 3, name, text);
  if (start < 1) failArgument(2, name, "out of bounds");
  if (end > text.length) failArgument(3, name, "out of bounds");
  if (end - start >= MOST_RESULTS) fail("stack overflow (string slice too long)");
  const codes: Int[] = [];
  for (let offset = start - 1; offset < end; ) {
    const code = decode(text, offset, truthy(lax));
    if (code === INVALID) fail("invalid UTF-8 code");
    codes.push(code);
    offset += sizeOf(code);
  }
  return results(codes);
}

export function utf8Len(s?: Value, i: Value = 1, j: Value = -1, lax?: Value): Results {
  const text = stringArg(s, 1, "utf8.len", arguments.length);
  const start = positionArg(i, 2, "utf8.len", text);
  const end = positionArg(j, 3, "utf8.len", text);
  if (start < 1 || start > text.length + 1) failArgument(2, "utf8.len", "initial position out of bounds");
  if (end > text.length) failArgument(3, "utf8.len", "final position out of bounds");
  let count = 0;
  for (let offset = start - 1; offset < end; count++) {
    const code = decode(text, offset, truthy(lax));
    if (code === INVALID) return new Multi([undefined, offset + 1]);
    offset += sizeOf(code);
  }
  return count;
}

export function utf8Offset(s?: Value, n?: Value, i?: Value): Int | undefined {
  const text = stringArg(s, 1, "utf8.offset", arguments.length);
  let steps = intArg(n, 2, "utf8.offset", arguments.length);
  let offset = positionArg(i ?? (steps >= 0 ? 1 : text.length + 1), 3, "utf8.offset", text) - 1;
  if (offset < 0 || offset > text.length) failArgument(3, "utf8.offset", "position out of bounds");
  if (steps !== 0 && continuesAt(text, offset)) fail("initial position is a continuation byte");
  if (steps > 0) {
    for (steps--; steps > 0 && offset < text.length; steps--) {
      do offset++;
      while (continuesAt(text, offset));
    }
  } else {
    while (offset > 0 && continuesAt(text, offset)) offset--;
    for (; steps < 0 && offset > 0; steps++) {
      do offset--;
      while (offset > 0 && continuesAt(text, offset));
    }
  }
  return steps === 0 ? offset + 1 : undefined;
}

function codeIterator(isLax: boolean): (s?: Value, previous?: Value) => Results {
  return native(function (s?: Value, previous?: Value): Results {
    const text = stringArg(s, 1, "?", arguments.length);
    let offset = Number(exactInteger(toNumber(previous) ?? 0) ?? 0);
    if (offset < 0) return NONE;
    while (continuesAt(text, offset)) offset++;
    if (offset >= text.length) return NONE;
    const code = decode(text, offset, isLax);
    return code === INVALID ? fail("invalid UTF-8 code") : new Multi([offset + 1, code]);
  });
}

const nextCode = /* @__PURE__ */ codeIterator(false);
const nextLaxCode = /* @__PURE__ */ codeIterator(true);

export function utf8Codes(s?: Value, lax?: Value): Results {
  return new Multi([truthy(lax) ? nextLaxCode : nextCode, stringArg(s, 1, "utf8.codes", arguments.length), 0]);
}
