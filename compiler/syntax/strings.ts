/** Reads string literals and long brackets. */
import { LINE_BREAK } from "./lines.js";
import { type Fault, quote } from "./tokens.js";
import type { Source } from "./tree.js";

export interface ScannedText {
  readonly value: string;
  readonly end: number;
}

const LONG_OPENER = /\[(=*)\[/y;
const PLAIN_RUN = /[^\\"'\r\n]*/y;
const ESCAPE = /\\(?:([abfnrtv\\"'])|(\r\n?|\n\r?)|x([\da-fA-F]{2})|(\d{1,3})|u\{([\da-fA-F]+)\}|z[\t-\r ]*)/y;
const BROKEN_ESCAPE = /\\(?:x[\da-fA-F]?|u(?:\{[\da-fA-F]*)?|.[\x80-\xbf]*)/sy;
const LETTER_ESCAPES: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Gives undefined where no long bracket opens at `start`. */
export function scanLongBracket(
  { text }: Source,
  start: number,
  what: "string" | "comment",
  line: number,
): ScannedText | Fault | undefined {
  const opener = matchAt(LONG_OPENER, text, start);
  if (opener === null) return undefined;
  const closer = `]${opener[1]}]`;
  const from = start + opener[0].length;
  const to = text.indexOf(closer, from);
  if (to >= 0) return { value: text.slice(from, to).replace(LINE_BREAK, "\n"), end: to + closer.length };
  return {
    start: text.length,
    end: text.length,
    code: `unfinished-${what}`,
    message: `unfinished long ${what} (starting at line ${line}) near <eof>`,
    hint: `Close it with '${closer}'.`,
  };
}

export function scanQuoted(source: Source, start: number): ScannedText | Fault {
  const { text } = source;
  let value = "";
  for (let at = start + 1; ; ) {
    const run = matchAt(PLAIN_RUN, text, at)?.[0] ?? "";
    value += run;
    at += run.length;
    const char = text[at];
    if (char === text[start]) return { value, end: at + 1 };
    if (char === '"' || char === "'") {
      value += char;
      at++;
    } else if (char === "\\" && at + 1 < text.length) {
      const sequence = matchAt(ESCAPE, text, at);
      const bytes = sequence === null ? undefined : escapedBytes(sequence);
      if (sequence === null || bytes === undefined) return invalidEscape(source, at, sequence);
      value += bytes;
      at += sequence[0].length;
    } else {
      const message = `unfinished string near ${quote(source, { start, end: at })}`;
      const hint = `Close it with ${text[start]} on the same line. Text of several lines goes between [[ and ]].`;
      return { start, end: at, code: "unfinished-string", message, hint };
    }
  }
}

/** Gives undefined for a number that is out of range. */
function escapedBytes([, letter, lineBreak, hexadecimal, decimal, codePoint]: RegExpExecArray): string | undefined {
  if (letter !== undefined) return LETTER_ESCAPES[letter] ?? letter;
  if (lineBreak !== undefined) return "\n";
  if (hexadecimal !== undefined) return String.fromCharCode(Number.parseInt(hexadecimal, 16));
  if (decimal !== undefined) return Number(decimal) > 255 ? undefined : String.fromCharCode(Number(decimal));
  if (codePoint === undefined) return "";
  const code = Number.parseInt(codePoint, 16);
  return code < 2 ** 31 ? extendedUtf8(code) : undefined;
}

/** UTF-8 as first defined, with up to six bytes and no gap for surrogates. */
function extendedUtf8(code: number): string {
  if (code < 0x80) return String.fromCharCode(code);
  let tail = "";
  let rest = code;
  do {
    tail = String.fromCharCode(0x80 | (rest & 0x3f)) + tail;
    rest >>= 6;
  } while (rest > 0x3f >> tail.length);
  return String.fromCharCode(((0xff80 >> tail.length) & 0xff) | rest) + tail;
}

function invalidEscape(source: Source, start: number, outOfRange: RegExpExecArray | null): Fault {
  const sequence = (outOfRange ?? matchAt(BROKEN_ESCAPE, source.text, start))?.[0] ?? "\\";
  const span = { start, end: start + sequence.length };
  const [problem, hint] = explainEscape(sequence, outOfRange !== null);
  return { ...span, code: "invalid-escape", message: `${problem} near ${quote(source, span)}`, hint };
}

function explainEscape(sequence: string, isOutOfRange: boolean): [problem: string, hint: string] {
  if (sequence[1] === "x") return ["hexadecimal digit expected", "'\\x' takes exactly two digits, as in '\\x0a'."];
  if (sequence[1] === "u") {
    const problem = isOutOfRange ? "UTF-8 value too large" : "invalid Unicode escape";
    return [problem, "Write the code in braces, as in '\\u{2665}'. The largest is 7FFFFFFF."];
  }
  if (isOutOfRange) return ["decimal escape too large", "A byte is at most '\\255'."];
  return ["invalid escape sequence", "A backslash is written '\\\\'. Patterns escape with '%', as in '%.' and '%d'."];
}
