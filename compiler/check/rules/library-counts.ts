/** Calls of the library with arguments to spare, and calls of the console that lack one. */
import { FUNCTIONS } from "../../analysis/library/catalogue.js";
import { argumentsOf, isMultiValued } from "../../syntax/tree.js";
import { counted } from "../spelling.js";
import { isConsoleFunction, parametersOf, usageHint } from "../values/parameters.js";
import type { AnyCall } from "../values/places.js";
import { argumentCount } from "./calls.js";
import { FOREIGN_NAMES } from "./foreign-names.js";
import type { Review } from "./review.js";

/** Elsewhere Lua has options that the runtime accepts and has no use for. */
const COUNTED_LIBRARIES = /^(?:math|string|table)\./;

function mostArguments(name: string): number {
  // With more than a name, `load` is Lua's.
  if (name === "load") return 4;
  if (isConsoleFunction(name)) return parametersOf(name).length;
  // What the runtime lacks takes nothing there, which says nothing of Lua.
  if (FOREIGN_NAMES.has(name)) return Infinity;
  return (COUNTED_LIBRARIES.test(name) ? FUNCTIONS.get(name)?.mostArguments : undefined) ?? Infinity;
}

function surplusHint(name: string): string {
  if (name === "max" || name === "min") return `\`math.${name}\` takes any number of values.`;
  return name === "print" ? `${usageHint(name)} Set the colour first, with \`ink\`.` : usageHint(name);
}

function checkSurplus(review: Review, call: AnyCall, name: string): void {
  const args = argumentsOf(call);
  const most = mostArguments(name);
  const last = args.at(-1);
  if (last === undefined || args.length <= most) return;
  // A last call or `...` may give nothing, and what it gives beyond the parameters is not the author's doing.
  const mayBeNothing = isMultiValued(last) && (last.kind === "vararg" || review.facts.resultCount(last).low < 1);
  if (mayBeNothing && args.length === most + 1) return;
  const takes = counted(most - (call.kind === "method" ? 1 : 0), "argument");
  const span = { start: args[most].start, end: last.end };
  const message = `\`${name}\` takes ${takes}, so the rest is not used`;
  review.report(args[most], "too-many-arguments", message, surplusHint(name), span);
}

export function checkLibraryCounts(review: Review): void {
  for (const call of review.places.allCalls) {
    const name = review.places.libraryCallee(call);
    if (name === undefined) continue;
    const needed = isConsoleFunction(name) ? parametersOf(name).filter(({ isOptional }) => !isOptional).length : 0;
    if (argumentCount(review, call) >= needed) checkSurplus(review, call, name);
    else review.report(call, "too-few-arguments", `\`${name}\` needs ${counted(needed, "argument")}`, usageHint(name));
  }
}
