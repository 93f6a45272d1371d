/** `asciic check`: rules over the compiler's facts, then TypeScript over its output. */
import { join, resolve } from "node:path";
import { escapeAll } from "../analysis/flow/escape.js";
import { analyseFlow } from "../analysis/flow/index.js";
import { InferredFacts } from "../analysis/inferred.js";
import { Names } from "../analysis/names.js";
import type { Cart } from "../analysis/program.js";
import type { Diagnostic } from "../diagnostics.js";
import { computedImports, findSubjects, type Subject } from "./discovery.js";
import { Review } from "./review.js";
import { RULES } from "./rules/index.js";
import { checkWithTypeScript } from "./typescript/index.js";

/** How many carts' facts are held in memory at once. */
const BATCH = 64;

function reviewCart(cart: Cart): Review {
  const world = analyseFlow(cart, new Names(cart));
  // What a library returns, carts that are not in sight may use in any way.
  const chunk = world.instances.find(({ closure }) => closure?.node === cart.main.chunk.main);
  if (chunk !== undefined) escapeAll(world, chunk.results.from(0));
  world.solver.run();
  const named = new Set(cart.imports.values());
  const hasHiddenModules =
    cart.modules.some((module) => computedImports(module).length > 0) &&
    cart.modules.every((module) => module === cart.main || named.has(module));
  const review = new Review(new InferredFacts(world), hasHiddenModules);
  for (const rule of RULES) rule(review);
  return review;
}

function checkSubjects(subjects: readonly Subject[]): Diagnostic[] {
  const reviews = subjects.map(({ carts }) => carts.map(reviewCart));
  checkWithTypeScript(reviews.flat());
  return subjects.flatMap(({ folder, errors, focus }, index) =>
    [...errors, ...reviews[index].flatMap(({ diagnostics }) => diagnostics)]
      .map((found) => ({ ...found, file: join(folder, found.file) }))
      .filter(({ file }) => focus === undefined || resolve(file) === focus),
  );
}

function byPlace(a: Diagnostic, b: Diagnostic): number {
  return a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1;
}

/** Throws a `UsageError` where a path leads to no Lua file. A syntax error is a finding like any other. */
export function checkPaths(paths: readonly string[]): Diagnostic[] {
  const subjects = findSubjects(paths);
  // Carts that share a module find its mistakes each.
  const findings = new Map<string, Diagnostic>();
  for (let start = 0; start < subjects.length; start += BATCH) {
    for (const found of checkSubjects(subjects.slice(start, start + BATCH)))
      findings.set(`${resolve(found.file)}:${found.line}:${found.column}:${found.code}`, found);
  }
  return [...findings.values()].sort(byPlace);
}
