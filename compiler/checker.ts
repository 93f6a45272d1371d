/** Analyses a cart, with a helper's classes written out in the plain idiom, and runs the rules over the facts. */

import { Findings } from "./analysis/facts/findings.js";
import { analyseFlow } from "./analysis/index.js";
import { Names } from "./analysis/source/names.js";
import type { Cart } from "./analysis/source/program.js";
import { checkNils } from "./check/nil/index.js";
import { noteLimits } from "./check/nil/limits.js";
import { hasNode } from "./check/outline.js";
import { RULES } from "./check/rules/index.js";
import { Review } from "./check/rules/review.js";
import { tryCart } from "./check/trial/index.js";
import type { ReadFile } from "./check/trial/sandbox.js";
import { withPlainClasses } from "./specialise/classes/index.js";
import type { Diagnostic } from "./syntax/diagnostics.js";

/** Only a cart whose files are given is played. One that another loads may count on what that has saved. */
export function reviewCart(cart: Cart, isPedantic: boolean, readFile?: ReadFile): Review {
  const isLibrary = hasNode(cart.main.chunk.main.body, (node) => node.kind === "return" && node.values.length > 0);
  const world = isLibrary
    ? analyseFlow(cart, new Names(cart), "read as a library")
    : (withPlainClasses(cart) ?? analyseFlow(cart, new Names(cart), "read"));
  // All of a library's tables are out of sight, and that is no news.
  const lost = isLibrary ? [] : world.sites.filter(({ hasEscaped }) => hasEscaped);
  const play = (): Diagnostic | undefined =>
    readFile && !isLibrary && !cart.hasHiddenModules ? tryCart(cart, readFile) : undefined;
  const review = new Review(new Findings(world), cart.hasHiddenModules, isPedantic, play);
  for (const rule of RULES) rule(review);
  const isComplete = checkNils(review);
  review.admitCrash();
  noteLimits(review, lost, !isComplete);
  return review;
}
