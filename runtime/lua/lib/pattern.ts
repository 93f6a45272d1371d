/** Compiles a pattern, to a regular expression wherever one behaves exactly the same. */
import { cached } from "./cache.js";
import { DEEPEST_MATCH, matcherOf, type Searcher } from "./pattern-matcher.js";
import { type Item, parsePattern } from "./pattern-syntax.js";

function sourceOf(item: Item): string | undefined {
  switch (item.kind) {
    case "byte":
      return item.set.source + (item.repetition === "-" ? "*?" : item.repetition);
    case "open":
      return "(";
    case "close":
      return ")";
    case "copy":
      return `(?:\\${item.capture + 1})`;
    case "end":
      return "$";
    case "frontier": {
      // Both ends of the subject count as a zero byte.
      const { source, members } = item.set;
      return members[0] ? `(?<!${source}|^)(?=${source}|$)` : `(?<!${source})(?=${source})`;
    }
    default:
      return undefined;
  }
}

function compile(pattern: string): Searcher {
  const isAnchored = pattern[0] === "^";
  const syntax = parsePattern(isAnchored ? pattern.slice(1) : pattern);
  const sources = syntax.items.map(sourceOf);
  const isRegular =
    sources.length < DEEPEST_MATCH && !sources.includes(undefined) && !syntax.captures.includes("unfinished");
  patternMatcher: if (!isRegular) return matcherOf(syntax, isAnchored);
  return new RegExp(sources.join(""), isAnchored ? "y" : "g");
}

/** A page that knows all of its patterns fills it at the start. */
export const searchers = /* @__PURE__ */ new Map<string, Searcher>();

/** It is shared, so set its `lastIndex` before each search. */
export function searcherOf(pattern: string): Searcher {
  let searcher = searchers.get(pattern);
  patternCompiler: searcher ??= cached(searchers, pattern, compile);
  return searcher;
}

const SPECIALS = /[$%(*+\-.?[^]/;

/** Whether `string.find` takes the pattern as it stands. */
export function isPlainText(pattern: string): boolean {
  return !SPECIALS.test(pattern);
}
