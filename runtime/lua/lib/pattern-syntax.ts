/** Reads a Lua pattern. It has no alternatives, so it is a plain row of items. */
import { cached } from "./cache.js";

export interface ByteSet {
  /** 1 for each byte that belongs. */
  readonly members: Uint8Array;
  /** The same, as a class of a regular expression. */
  readonly source: string;
}

export type Repetition = "" | "?" | "*" | "+" | "-";

export type Item =
  | { readonly kind: "byte"; readonly set: ByteSet; readonly repetition: Repetition }
  | { readonly kind: "frontier"; readonly set: ByteSet }
  | { readonly kind: "open" | "close" | "position" | "copy"; readonly capture: number }
  | { readonly kind: "balance"; readonly opener: number; readonly closer: number }
  | { readonly kind: "end" }
  /** Lua reads a pattern while it matches, so a mistake is an error only once a match gets that far. */
  | { readonly kind: "mistake"; readonly message: string };

export type CaptureKind = "text" | "position" | "unfinished";

export interface Syntax {
  readonly items: readonly Item[];
  readonly captures: readonly CaptureKind[];
}

const MOST_CAPTURES = 32;

const CLASSES: Readonly<Record<string, RegExp | undefined>> = {
  a: /[A-Za-z]/,
  c: /[^ -~\x80-\xff]/,
  d: /\d/,
  g: /[!-~]/,
  l: /[a-z]/,
  p: /[!-/:-@[-`{-~]/,
  s: /[\t-\r ]/,
  u: /[A-Z]/,
  w: /[\dA-Za-z]/,
  x: /[\dA-Fa-f]/,
  z: /\0/,
};

function inClass(char: string, letter: string): boolean {
  const lower = letter.toLowerCase();
  const test = CLASSES[lower];
  return test === undefined ? char === letter : test.test(char) === (letter === lower);
}

function inBrackets(char: string, text: string): boolean {
  const isPositive = text[1] !== "^";
  const end = text.length - 1;
  for (let at = isPositive ? 1 : 2; at < end; at++) {
    if (text[at] === "%") {
      if (inClass(char, text[++at])) return isPositive;
    } else if (text[at + 1] === "-" && at + 2 < end) {
      if (text[at] <= char && char <= text[at + 2]) return isPositive;
      at += 2;
    } else if (text[at] === char) {
      return isPositive;
    }
  }
  return !isPositive;
}

function inSet(char: string, text: string): boolean {
  if (text[0] === "[") return inBrackets(char, text);
  return text[0] === "%" ? inClass(char, text[1]) : text === "." || text === char;
}

function buildSet(text: string): ByteSet {
  const members = new Uint8Array(256).map((_, byte) => Number(inSet(String.fromCharCode(byte), text)));
  const escaped = (byte: number): string => `\\x${byte.toString(16).padStart(2, "0")}`;
  let ranges = "";
  members.forEach((member, byte) => {
    if (member && !members[byte - 1]) ranges += `${escaped(byte)}-`;
    if (member && !members[byte + 1]) ranges += escaped(byte);
  });
  // An engine searches faster for a plain character than for a class of one.
  return { members, source: /^(.{4})-\1$/.test(ranges) ? ranges.slice(5) : `[${ranges}]` };
}

const sets = /* @__PURE__ */ new Map<string, ByteSet>();

/** Where the single-byte class that starts at `start` ends. Past the pattern's end if it is cut short. */
function classEnd(pattern: string, start: number): number {
  if (pattern[start] !== "[") return start + (pattern[start] === "%" ? 2 : 1);
  let at = start + (pattern[start + 1] === "^" ? 2 : 1);
  do at += pattern[at] === "%" ? 2 : 1;
  while (at < pattern.length && pattern[at] !== "]");
  return at + 1;
}

/** `pattern` has no `^` anchor. */
export function parsePattern(pattern: string): Syntax {
  const items: Item[] = [];
  const captures: CaptureKind[] = [];
  const mistake = (message: string): Syntax => ({ items: [...items, { kind: "mistake", message }], captures });
  for (let at = 0; at < pattern.length; ) {
    const char = pattern[at];
    const escaped = char === "%" ? pattern.charAt(at + 1) : "";
    if (char === "(") {
      if (captures.length === MOST_CAPTURES) return mistake("too many captures");
      const isPosition = pattern[at + 1] === ")";
      items.push({ kind: isPosition ? "position" : "open", capture: captures.length });
      captures.push(isPosition ? "position" : "unfinished");
      at += isPosition ? 2 : 1;
    } else if (char === ")") {
      const capture = captures.lastIndexOf("unfinished");
      if (capture < 0) return mistake("invalid pattern capture");
      captures[capture] = "text";
      items.push({ kind: "close", capture });
      at++;
    } else if (char === "$" && at === pattern.length - 1) {
      items.push({ kind: "end" });
      at++;
    } else if (escaped === "b") {
      if (at + 4 > pattern.length) return mistake("malformed pattern (missing arguments to '%b')");
      items.push({ kind: "balance", opener: pattern.charCodeAt(at + 2), closer: pattern.charCodeAt(at + 3) });
      at += 4;
    } else if (escaped >= "0" && escaped <= "9") {
      const capture = Number(escaped) - 1;
      if ((captures[capture] ?? "unfinished") === "unfinished") return mistake(`invalid capture index %${escaped}`);
      items.push({ kind: "copy", capture });
      at += 2;
    } else {
      const isFrontier = escaped === "f";
      const start = isFrontier ? at + 2 : at;
      if (isFrontier && pattern[start] !== "[") return mistake("missing '[' after '%f' in pattern");
      at = classEnd(pattern, start);
      if (at > pattern.length) {
        return mistake(`malformed pattern (${pattern[start] === "%" ? "ends with '%'" : "missing ']'"})`);
      }
      const set = cached(sets, pattern.slice(start, at), buildSet);
      if (isFrontier) items.push({ kind: "frontier", set });
      else
        items.push({
          kind: "byte",
          set,
          repetition: "?*+-".includes(pattern[at]) ? (pattern[at++] as Repetition) : "",
        });
    }
  }
  return { items, captures };
}
