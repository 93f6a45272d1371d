/** `asciic check`: rules over the compiler's facts. */

import { join, resolve } from "node:path";
import type { Findings } from "../../analysis/facts/findings.js";
import { reviewCart } from "../../checker.js";
import { type Diagnostic, withFiles } from "../../syntax/diagnostics.js";
import type { ProjectOptions } from "../project/project.js";
import type { Subject } from "./subjects.js";

export interface CheckOptions extends ProjectOptions {
  /** Also warns of every use of a value that is not proven to be there. */
  readonly pedantic?: boolean;
}

/** Is given the analysis of each cart, for a tool that has more to ask of it. */
type Keeper = (analysis: Findings) => void;

function checkSubject(
  { folder, carts, readFile, errors, focus }: Subject,
  pedantic: boolean,
  keep?: Keeper,
): Diagnostic[] {
  const reviewed = carts.flatMap((cart, position) => {
    const { facts, diagnostics } = reviewCart(cart, pedantic, position === 0 ? readFile : undefined);
    keep?.(facts);
    return diagnostics;
  });
  return [...errors, ...reviewed]
    .map((found) => withFiles(found, (file) => join(folder, file)))
    .filter(({ file }) => focus === undefined || resolve(file) === focus);
}

function byPlace(a: Diagnostic, b: Diagnostic): number {
  return a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1;
}

/** Sorted by place. */
export function checkSubjects(
  subjects: readonly Subject[],
  { pedantic = false }: CheckOptions,
  keep?: Keeper,
): Diagnostic[] {
  // Carts that share a module find its mistakes each.
  const findings = new Map<string, Diagnostic>();
  for (const found of subjects.flatMap((subject) => checkSubject(subject, pedantic, keep)))
    findings.set(`${resolve(found.file)}:${found.line}:${found.column}:${found.code}`, found);
  return [...findings.values()].sort(byPlace);
}
