/** Leaves out of a page the parts of library functions that none of its carts can reach. */
import { searcherOf } from "../../../runtime/lua/lib/pattern.js";
import type { LibraryParts } from "../../analysis/facts/facts.js";
import { shortSource } from "../../output/regexps.js";

export interface Trimming {
  readonly dropLabels: string[];
  /** For the script's entry, before any cart runs. */
  readonly code: string;
}

function literalOf(pattern: string): string {
  const searcher = searcherOf(pattern) as RegExp;
  return `/${shortSource(searcher)}/${searcher.flags}`;
}

export function trimmingOf(carts: readonly LibraryParts[]): Trimming {
  const dropLabels = carts[0].unused.filter((label) => carts.every(({ unused }) => unused.includes(label)));
  if (carts.some(({ patterns }) => patterns === undefined)) return { dropLabels, code: "" };
  const patterns = new Set(carts.flatMap(({ patterns }) => patterns ?? []));
  const stores = Array.from(patterns, (pattern) => `searchers.set(${JSON.stringify(pattern)}, ${literalOf(pattern)});`);
  return {
    dropLabels: [...dropLabels, "patternCompiler"],
    code: `import { searchers } from "./runtime/lua/lib/pattern.ts";${stores.join("")}`,
  };
}
