/** The string functions that take a pattern. */
import { failExpected, intArg, stringArg } from "../arguments.js";
import { call, native } from "../calls.js";
import { fail } from "../errors.js";
import { index } from "../indexing.js";
import { first, type Leading, Multi, NONE, type Results } from "../results.js";
import { isText, textOf } from "../text.js";
import { type Int, isTable, type LuaFunction, truthy, typeOf, type Value } from "../value.js";
import { cached } from "./cache.js";
import { isPlainText, searcherOf } from "./pattern.js";
import type { Match, Searcher } from "./pattern-matcher.js";
import { startOf } from "./string-range.js";

function search(searcher: Searcher, subject: string, from: number): Match | null {
  if (from > subject.length) return null;
  searcher.lastIndex = from;
  return searcher.exec(subject);
}

/** Counts from 1. A pattern without captures captures its whole match. */
function captureOf(match: Match, position: number): string | number {
  return match.length === 1 ? match[0] : (match[position] ?? fail("unfinished capture"));
}

function withCaptures(values: Value[], match: Match): Value[] {
  for (let position = 1; position < match.length; position++) values.push(captureOf(match, position));
  return values;
}

function capturesOf(match: Match): Results {
  return match.length <= 2 ? captureOf(match, 1) : new Multi(withCaptures([], match));
}

const finders = /* @__PURE__ */ new Map<string, Searcher | false>();

/** False for a pattern that is plain text. */
function finderOf(pattern: string): Searcher | false {
  return !isPlainText(pattern) && searcherOf(pattern);
}

export function stringFind(s?: Value, pattern?: Value, init?: Value, plain?: Value): Leading<Int | undefined>;
export function stringFind(s?: Value, pattern?: Value, init?: Value, plain?: Value): Results {
  const subject = stringArg(s, 1, "string.find", arguments.length);
  const wanted = stringArg(pattern, 2, "string.find", arguments.length);
  const searcher = truthy(plain) ? false : cached(finders, wanted, finderOf);
  return searcher === false ? findText(subject, wanted, init) : findWith(subject, searcher, init);
}

export function findText(s: Value, wanted: string, init: Value = 1): Results {
  const subject = stringArg(s, 1, "string.find");
  const from = startOf(intArg(init, 3, "string.find"), subject.length) - 1;
  const found = subject.indexOf(wanted, from);
  return found < from ? undefined : new Multi([found + 1, found + wanted.length]);
}

export function findWith(s: Value, searcher: Searcher, init: Value = 1): Results {
  const subject = stringArg(s, 1, "string.find");
  const match = search(searcher, subject, startOf(intArg(init, 3, "string.find"), subject.length) - 1);
  return match === null ? undefined : new Multi(withCaptures([match.index + 1, match.index + match[0].length], match));
}

/** Only an empty pair of parentheses captures a position. */
type Capture<Pattern> = Pattern extends `${string}()${string}`
  ? string | Int
  : string extends Pattern
    ? string | Int
    : Pattern extends string
      ? string
      : string | Int;

export function stringMatch<Pattern extends Value>(
  s?: Value,
  pattern?: Pattern,
  init?: Value,
): Leading<Capture<Pattern> | undefined>;
export function stringMatch(s?: Value, pattern?: Value, init?: Value): Results {
  const subject = stringArg(s, 1, "string.match", arguments.length);
  return matchWith(subject, searcherOf(stringArg(pattern, 2, "string.match", arguments.length)), init);
}

export function matchWith(s: Value, searcher: Searcher, init: Value = 1): Results {
  const subject = stringArg(s, 1, "string.match");
  const match = search(searcher, subject, startOf(intArg(init, 3, "string.match"), subject.length) - 1);
  return match === null ? undefined : capturesOf(match);
}

/** The match after one that ended at `end`, where an empty match does not count. */
function searchOn(searcher: Searcher, subject: string, end: number): Match | null {
  const match = search(searcher, subject, end);
  return match !== null && match.index === end && match[0] === "" ? search(searcher, subject, end + 1) : match;
}

export function stringGmatch(s?: Value, pattern?: Value, init?: Value): LuaFunction {
  const subject = stringArg(s, 1, "string.gmatch", arguments.length);
  const wanted = stringArg(pattern, 2, "string.gmatch", arguments.length);
  return gmatchWith(subject, searcherOf(wanted[0] === "^" ? `%${wanted}` : wanted), init);
}

export function gmatchWith(s: Value, searcher: Searcher, init: Value = 1): LuaFunction {
  const subject = stringArg(s, 1, "string.gmatch");
  const from = startOf(intArg(init, 3, "string.gmatch"), subject.length) - 1;
  let end = -1;
  return native((): Results => {
    const match = end < 0 ? search(searcher, subject, from) : searchOn(searcher, subject, end);
    if (match === null) return NONE;
    end = match.index + match[0].length;
    return capturesOf(match);
  });
}

/** Literal text at even places, and between them the character that follows each `%`. */
const templates = /* @__PURE__ */ new Map<string, string[]>();

function parseTemplate(template: string): string[] {
  return template.split(/%(.?)/s);
}

function expand(template: readonly string[], match: Match): string {
  let text = template[0];
  for (let place = 1; place < template.length; place += 2) {
    const char = template[place];
    const position = char.charCodeAt(0) - 48;
    if (char === "%") text += char;
    else if (!(position >= 0 && position <= 9)) fail("invalid use of '%' in replacement string");
    else if (position === 0) text += match[0];
    else if (position === 1 || position < match.length) text += captureOf(match, position);
    else fail(`invalid capture index %${char}`);
    text += template[place + 1];
  }
  return text;
}

function lookUp(replacer: Value, match: Match): string {
  const value =
    typeof replacer === "function"
      ? first(match.length <= 2 ? call(replacer, captureOf(match, 1)) : call(replacer, ...withCaptures([], match)))
      : index(replacer, captureOf(match, 1));
  if (isText(value)) return textOf(value);
  return truthy(value) ? fail(`invalid replacement value (a ${typeOf(value)})`) : match[0];
}

export function stringGsub(s?: Value, pattern?: Value, repl?: Value, n?: Value): Leading<string>;
export function stringGsub(s?: Value, pattern?: Value, repl?: Value, n?: Value): Results {
  const subject = stringArg(s, 1, "string.gsub", arguments.length);
  const searcher = searcherOf(stringArg(pattern, 2, "string.gsub", arguments.length));
  return arguments.length < 3 ? gsubWith(subject, searcher) : gsubWith(subject, searcher, repl, n);
}

export function gsubWith(s: Value, searcher: Searcher, repl?: Value, n?: Value): Results {
  const subject = stringArg(s, 1, "string.gsub");
  let limit = n === undefined ? subject.length + 1 : intArg(n, 4, "string.gsub");
  if (searcher.sticky) limit = Math.min(limit, 1);
  let template: string[] | undefined;
  replaceByText: if (isText(repl)) template = cached(templates, textOf(repl), parseTemplate);
  if (template === undefined && typeof repl !== "function" && !isTable(repl)) {
    failExpected("string/function/table", repl, 3, "string.gsub", arguments.length);
  }
  let text = "";
  let end = 0;
  let count = 0;
  for (; count < limit; count++) {
    const match = count === 0 ? search(searcher, subject, 0) : searchOn(searcher, subject, end);
    if (match === null) break;
    text += subject.slice(end, match.index);
    replaceByText: if (template) text += expand(template, match);
    replaceByLookUp: if (!template) text += lookUp(repl, match);
    end = match.index + match[0].length;
  }
  return new Multi([text + subject.slice(end), count]);
}
