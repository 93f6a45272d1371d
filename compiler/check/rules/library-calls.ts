import { isConsoleFunction, parametersOf, usageHint } from "../values/parameters.js";
import type { AnyCall } from "../values/places.js";
import { fixedValue } from "../values/sources.js";
import { argumentCount } from "./calls.js";
import { FOREIGN_NAMES } from "./foreign-names.js";
import { checkFormat } from "./formats.js";
import { isSpare } from "./names.js";
import type { Review } from "./review.js";
import { checkLocate, checkPrint } from "./screen.js";

/** PICO-8's `rnd(1)` gives a fraction. */
function checkRnd(review: Review, call: AnyCall): void {
  const [limit] = call.args;
  const hint = "`rnd(n)` gives an integer below n. For a fraction, use `math.random()`.";
  if (limit?.kind === "integer" && limit.value === 1n)
    review.report(call, "out-of-range", "`rnd(1)` is always 0", hint);
}

function checkRandom(review: Review, call: AnyCall): void {
  const bounds = call.args.map((arg) => fixedValue(review, arg) ?? Number.NaN);
  const [low, high] = bounds.length === 1 ? [0, ...bounds] : bounds;
  if (low > high)
    review.report(call, "out-of-range", "the interval of `math.random` is empty", "Give the lower bound first.");
}

const OWN_CHECKS: ReadonlyMap<string, (review: Review, call: AnyCall) => void> = new Map([
  ["locate", checkLocate],
  ["math.random", checkRandom],
  ["print", checkPrint],
  ["rnd", checkRnd],
  ["string.format", checkFormat],
]);

export function checkLibraryCalls(review: Review): void {
  for (const call of review.places.allCalls) {
    const name = review.places.libraryCallee(call);
    if (name === undefined) continue;
    const foreign = FOREIGN_NAMES.get(name);
    if (foreign !== undefined && !isSpare(review, call))
      review.report(call, foreign.code, foreign.message, foreign.hint);
    OWN_CHECKS.get(name)?.(review, call);
    // The console's calls are counted last, since a wrong argument explains more than a missing one.
    const missing = isConsoleFunction(name) ? undefined : parametersOf(name)[argumentCount(review, call)];
    if (missing === undefined || missing.isOptional) continue;
    review.report(
      call,
      "too-few-arguments",
      `the call of \`${name}\` gives nothing for \`${missing.name}\``,
      usageHint(name),
    );
  }
}

export function checkFinalisers(review: Review): void {
  const hint = "Release things by hand, or with a `<close>` variable.";
  for (const { target, value } of review.places.stores.get("__gc") ?? [])
    if (value?.kind === "function") review.report(target, "unsupported-feature", "`__gc` is never called", hint);
}
