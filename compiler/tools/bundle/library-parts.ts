/** Leaves out of a page the parts of library functions that none of its carts can reach. */
import { searcherOf } from "../../../runtime/lua/lib/pattern.js";
import { shortSource } from "../../output/regexps.js";
import type { Compilation } from "../../pipeline.js";
import { importsAny } from "./devices.js";

/** Without these exports of the runtime, tables need not remember what `next` goes on from. */
export const LEADS_TO_NEXT = /^(next|pairs|walkOf)$/;

export interface Trimming {
  readonly dropLabels: string[];
  /** For the script's entry, before any cart runs. */
  readonly code: string;
}

function literalOf(pattern: string): string {
  const searcher = searcherOf(pattern) as RegExp;
  return `/${shortSource(searcher)}/${searcher.flags}`;
}

export function trimmingOf(compilation: Compilation): Trimming {
  const carts = compilation.libraryParts();
  const dropLabels = carts[0].unused.filter((label) => carts.every(({ unused }) => unused.includes(label)));
  if (!importsAny(compilation.modules, LEADS_TO_NEXT)) dropLabels.push("forNext");
  if (carts.some(({ patterns }) => patterns === undefined)) return { dropLabels, code: "" };
  const patterns = new Set(carts.flatMap(({ patterns }) => patterns ?? []));
  const stores = Array.from(patterns, (pattern) => `searchers.set(${JSON.stringify(pattern)}, ${literalOf(pattern)});`);
  return {
    dropLabels: [...dropLabels, "patternCompiler"],
    code: `import { searchers } from "./runtime/lua/lib/pattern.ts";${stores.join("")}`,
  };
}
