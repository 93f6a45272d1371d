/**
 * Reads a data chunk: what a serialiser writes. That is `return` with literals and constructors, perhaps after locals
 * and stores into them, which is how shared tables and cycles are written. It calls nothing and sees no globals.
 */
import { div, negate } from "./arithmetic.js";
import { index, setIndex } from "./indexing.js";
import { stringToNumber } from "./numerals.js";
import { rawSet, withItems } from "./table.js";
import { box, isNumber, type Table, type Value } from "./value.js";

export const LONGEST_DATA: number = 0x100_0000;
/** Lua's own parser stops at about this depth. */
const DEEPEST_DATA = 200;

/** Why a text is no data. With no `problem` it may be good Lua, but it is code. */
export class NotData {
  constructor(
    /** Where the token at fault ends. */
    readonly end: number,
    readonly problem?: string,
  ) {}
}

const BLANK = /[\t-\r ]+|--(?:\[(=*)\[[\s\S]*?\]\1\]|(?!\[=*\[).*)/y;
const TOKEN = /\.?\d(?:[ep][-+]|[\w.])*|\w+|\[(=*)\[[\s\S]*?\]\1\]|[=~<>]=|\.{1,3}|::|--|\/\/|[\s\S]|$/iy;
/** What may stand in a quoted string between two escapes, quotes or line ends, or else one escape. */
const IN_QUOTES = /[^\\\n\r"']+|\\(?:z[\t-\r ]*|\r\n|\n\r|[\s\S])|["']/y;
const ESCAPE = /\\(?:(\d{1,3})|x([\da-fA-F]{2})|u\{([\da-fA-F]+)\}|z[\t-\r ]*|(\r\n?|\n\r?)|([\s\S]))/g;
/** Most fields of a save: perhaps a short key, then a short number, a string with no escape, or a boolean. */
const PLAIN_FIELD =
  /(?:(?:([a-zA-Z_]\w*)|\["(\w+)"\]|\[(\d{1,15})\]) ?= ?)?(?:(-?\d{1,15}(\.\d+)?)|"([^"\\\n\r]*)"|(true)|false)(?:,[\t-\r ]*|(?=[\t-\r ]*\}))/y;
const KEYWORDS = /* @__PURE__ */ (() =>
  new Set(
    "and break do else elseif end false for function goto if in local nil not or repeat return then true until while".split(
      " ",
    ),
  ))();
/** What Lua takes and data does not, in three places. Any other token there is a syntax error. */
const STARTS_CODE_VALUE = /^(?:function|not|[#~]|\.\.\.)$/;
const STARTS_CODE_STATEMENT = /^(?:if|for|while|repeat|function|goto|::|\()$/;
const CONTINUES_VALUE = /^(?:and|or|\.\.|\/\/|[=~<>]=|[-+*%^&|~<>])$/;
const STARTS_CALL = /^(?:[({:]$|["'].|\[.)/s;
const LIMITS: Table = { huge: Infinity, maxinteger: 0x7fffffffffffffffn, mininteger: -0x8000000000000000n };

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function isLetter(code: number): boolean {
  return ((code | 32) >= 97 && (code | 32) <= 122) || code === 95;
}

function isName(token: string): boolean {
  return token !== "" && isLetter(token.charCodeAt(0)) && !KEYWORDS.has(token);
}

/** Where a token of the commonest kinds ends, found without a pattern, or else `start`. */
function plainEnd(text: string, start: number): number {
  if (start >= text.length - 1) return start;
  const code = text.charCodeAt(start);
  let end = start + 1;
  if (isLetter(code)) {
    while (end < text.length && (isLetter(text.charCodeAt(end)) || isDigit(text.charCodeAt(end)))) end++;
    return end;
  }
  if (isDigit(code)) {
    while (end < text.length && (isDigit(text.charCodeAt(end)) || text[end] === ".")) end++;
    return end < text.length && isLetter(text.charCodeAt(end)) ? start : end;
  }
  const char = text[start];
  if (char === "=" || char === "[") return text[end] === "=" || text[end] === char ? start : end;
  return char === "," || char === "{" || char === "}" || char === "]" || char === '"' ? end : start;
}

function utf8Of(code: number): string {
  let tail = "";
  let rest = code;
  let room = 0x3f;
  for (; code > 0x7f && rest > room; rest >>>= 6, room >>= 1) tail = String.fromCharCode(0x80 | (rest & 0x3f)) + tail;
  return String.fromCharCode(tail ? ((~room << 1) & 0xff) | rest : code) + tail;
}

/** The whole string, or just its first quote if it has no end. */
function quotedFrom(text: string, start: number): string {
  let plain = start + 1;
  while (plain < text.length && text[plain] !== text[start] && text[plain] !== "\\" && text.charCodeAt(plain) >= 32)
    plain++;
  if (text[plain] === text[start]) return text.slice(start, plain + 1);
  IN_QUOTES.lastIndex = plain;
  for (let part = IN_QUOTES.exec(text); part !== null; part = IN_QUOTES.exec(text)) {
    if (part[0] === text[start]) return text.slice(start, IN_QUOTES.lastIndex);
  }
  return text[start];
}

/** Gives what the chunk returns, in new tables. Throws `NotData`, or the `LuaError` that running the chunk raises. */
export function readData(text: string): Value[] {
  let token = "";
  let end = 0;
  let depth = 0;
  let openBrackets = 0;
  /** Each local is the one key of a table, so that a store is the same for a local and a field. */
  let locals = new Map<string, Table>();

  function advance(): string {
    const taken = token;
    while (text[end] === " ") end++;
    const last = plainEnd(text, end);
    if (last > end) {
      token = text.slice(end, last);
    } else {
      for (BLANK.lastIndex = end; BLANK.test(text); ) end = BLANK.lastIndex;
      TOKEN.lastIndex = end;
      token = (TOKEN.exec(text) as RegExpExecArray)[0];
    }
    // One pattern for a whole string would overflow the engine's stack on a long one.
    if (token === '"' || token === "'") token = quotedFrom(text, end);
    end += token.length;
    if (token === "{" || token === "[" || token === "(") openBrackets++;
    else if (token === "}" || token === "]" || token === ")") openBrackets--;
    return taken;
  }

  function peek(): string {
    if (text[end] === "=" && text[end + 1] !== "=") return "=";
    const saved = [token, end, openBrackets] as const;
    advance();
    const next = token;
    [token, end, openBrackets] = saved;
    return next;
  }

  function refuse(isCode: boolean, problem = "unexpected symbol"): never {
    const at = end;
    const near = token ? `'${token}'` : "<eof>";
    // A save that was cut short may end in half a name, which looks like code but for its brackets.
    if (isCode) while (token) advance();
    throw new NotData(at, isCode && openBrackets === 0 ? undefined : `${problem} near ${near}`);
  }

  function accept(wanted: string): boolean {
    return token === wanted && advance() === wanted;
  }

  function expect(wanted: string): void {
    if (!accept(wanted)) refuse(false, `${wanted ? `'${wanted}'` : "<eof>"} expected`);
  }

  function name(): string {
    return isName(token) ? advance() : refuse(token === "function", "<name> expected");
  }

  function unescaped(
    _: string,
    decimal?: string,
    hex?: string,
    point?: string,
    newline?: string,
    char?: string,
  ): string {
    const code = decimal ? Number(decimal) : Number.parseInt(hex ?? point ?? "0", 16);
    const simple = char && "\x07\b\f\n\r\t\v\\\"'"["abfnrtv\\\"'".indexOf(char)];
    if (code > (point ? 0x7fffffff : 255) || (char && !simple)) refuse(false, "invalid escape sequence");
    if (point) return utf8Of(code);
    return decimal || hex ? String.fromCharCode(code) : (simple ?? (newline ? "\n" : ""));
  }

  function literal(): Value {
    if (isDigit(token.charCodeAt(token[0] === "." ? 1 : 0)))
      return stringToNumber(token) ?? refuse(false, "malformed number");
    if (/^["']./s.test(token))
      return token.includes("\\") ? token.slice(1, -1).replace(ESCAPE, unescaped) : token.slice(1, -1);
    if (/^\[./.test(token)) {
      const edge = token.indexOf("[", 1) + 1;
      return token
        .slice(edge, -edge)
        .replace(/\r\n?|\n\r?/g, "\n")
        .replace(/^\n/, "");
    }
    if (token === "true" || token === "false") return token === "true";
    return token === "nil" ? undefined : refuse(STARTS_CODE_VALUE.test(token));
  }

  /** Takes the plain fields from this token on, each in one step. Tells whether there were any. */
  function takePlainFields(made: Table, items: Value[]): boolean {
    const start = end - token.length;
    let next = start;
    for (PLAIN_FIELD.lastIndex = start; ; next = PLAIN_FIELD.lastIndex) {
      const field = PLAIN_FIELD.exec(text);
      if (field === null || KEYWORDS.has(field[1])) break;
      const { 1: name, 2: quoted, 3: position, 4: digits, 5: fraction, 6: string, 7: yes } = field;
      const key = name ?? quoted ?? (position && +position);
      const found = digits ? (fraction ? box(+digits) : +digits + 0) : (string ?? yes !== undefined);
      if (key !== undefined) rawSet(made, key, found);
      else items.push(found);
    }
    if (next === start) return false;
    if (token === "[") openBrackets--;
    end = next;
    advance();
    return true;
  }

  function table(): Table {
    const made: Table = {};
    const items: Value[] = [];
    while (token !== "}") {
      if (takePlainFields(made, items)) continue;
      if (token === "[" || (isName(token) && peek() === "=")) {
        const key = token === "[" ? bracketed() : advance();
        expect("=");
        rawSet(made, key, value());
      } else {
        items.push(value());
      }
      if (!accept(",") && !accept(";")) break;
    }
    expect("}");
    return items.length > 0 ? withItems(made, items) : made;
  }

  function bracketed(): Value {
    const closer = advance() === "[" ? "]" : ")";
    const inner = value();
    expect(closer);
    return inner;
  }

  /** A local, or a field that is reached from one. */
  function place(): [holder: Value, key: Value] {
    let key: Value = token;
    let holder: Value = locals.get(token) ?? refuse(true);
    for (advance(); token === "." || token === "["; ) {
      holder = index(holder, key);
      key = accept(".") ? name() : bracketed();
    }
    return STARTS_CALL.test(token) ? refuse(true) : [holder, key];
  }

  function number(operand: Value): Value {
    return isNumber(operand) ? operand : refuse(true);
  }

  function nested<T>(read: () => T): T {
    if (++depth > DEEPEST_DATA) refuse(false, `more than ${DEEPEST_DATA} levels`);
    const found = read();
    depth--;
    return found;
  }

  function operand(): Value {
    if (accept("-")) return negate(number(nested(operand)));
    if (accept("{")) return table();
    if (token === "(") {
      const inner = bracketed();
      return STARTS_CALL.test(token) || /^[.[]$/.test(token) ? refuse(true) : inner;
    }
    if (token === "math" && !locals.has(token) && accept("math"))
      return number(accept(".") && index(LIMITS, advance()));
    return isName(token) ? index(...place()) : constant();
  }

  function constant(): Value {
    const found = literal();
    advance();
    return found;
  }

  function value(): Value {
    const isConstant = token !== "" && (token[0] === '"' || isDigit(token.charCodeAt(0)));
    let found = isConstant ? constant() : nested(operand);
    // Infinity and NaN are written as divisions.
    while (accept("/")) found = div(number(found), number(nested(operand)));
    return token !== "," && token !== "}" && CONTINUES_VALUE.test(token) ? refuse(true) : found;
  }

  function list<T>(read: () => T): T[] {
    const found = [read()];
    while (accept(",")) found.push(read());
    return found;
  }

  /** Gives what a `return` in it gives. */
  function block(closer: string): Value[] | undefined {
    const outer = locals;
    locals = new Map(outer);
    let returned: Value[] | undefined;
    while (token !== closer) {
      // Only a block that has ended can have returned, and what follows it would have to be skipped.
      if (returned && token !== ";") refuse(isName(token) || /^(?:local|do|return)$/.test(token));
      if (accept("return")) {
        returned = token === closer || token === ";" ? [] : list(value);
        accept(";");
        break;
      }
      if (accept("do")) {
        returned = nested(() => block("end"));
      } else if (accept("local")) {
        const names = list(name);
        const values = accept("=") ? list(value) : token === "<" ? refuse(true) : [];
        for (const [at, local] of names.entries()) {
          locals.set(local, {});
          setIndex(locals.get(local), local, values[at]);
        }
      } else if (locals.has(token)) {
        const places = list(place);
        expect("=");
        const values = list(value);
        for (const [at, [holder, key]] of places.entries()) setIndex(holder, key, values[at]);
      } else if (isName(token)) {
        advance();
        refuse(STARTS_CALL.test(token) || /^[=,.[]$/.test(token), "syntax error");
      } else if (!accept(";")) {
        refuse(STARTS_CODE_STATEMENT.test(token));
      }
    }
    expect(closer);
    locals = outer;
    return returned;
  }

  advance();
  return block("") ?? [];
}
