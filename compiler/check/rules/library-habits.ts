/** Calls of the library that are well formed, and do something else than the author thinks. */
import { NUMBER, only } from "../../analysis/values/types.js";
import { argumentsOf, type Expression, isCall } from "../../syntax/tree.js";
import { isOrdering } from "../values/conditions.js";
import { listedStrings } from "../values/kinds.js";
import type { AnyCall } from "../values/places.js";
import { fixedValue } from "../values/sources.js";
import type { Review } from "./review.js";

function checkOrder(review: Review, call: AnyCall): void {
  const { facts, places } = review;
  const orders = call.args.length > 1 ? (facts.luaFunctions(facts.typeOf(call.args[1])) ?? []) : [];
  for (const order of orders) {
    if (!places.returns.has(order) && orders.length === 1 && order.params.length === 2)
      review.report(
        call.args[1],
        "bad-order",
        "this returns nothing, so `table.sort` takes all items for equal",
        "Return whether the first comes before the second: `a < b`.",
      );
    const last = order.body.statements.at(-1);
    const answer = last?.kind === "return" ? last.values[0] : undefined;
    if (answer === undefined || places.returns.get(order)?.length !== 1) continue;
    if (only(facts.typeOf(answer), NUMBER)) {
      const message = "`table.sort` takes any number for true";
      review.report(answer, "bad-order", message, "Return whether the first comes before the second: `a < b`.");
    } else if (isOrdering(answer) && answer.operator.endsWith("=")) {
      const strict = answer.operator[0];
      const span = { start: answer.operatorStart, end: answer.operatorStart + 2 };
      const message = "`table.sort` can fail if its function is true for equal items";
      review.report(answer, "bad-order", message, `Use \`${strict}\`.`, span, {
        fix: review.fix(answer, strict, span),
      });
    }
  }
}

/** `min(0, max(39, x))` */
function checkClamp(review: Review, call: AnyCall): void {
  const { places } = review;
  const isMin = places.isCallOf(call, /min$/);
  const boundOf = (args: readonly Expression[]): number | undefined =>
    args.length === 2 ? (fixedValue(review, args[0]) ?? fixedValue(review, args[1])) : undefined;
  const inner = call.args.find((arg) => places.isCallOf(arg, isMin ? /^(?:math\.)?max$/ : /^(?:math\.)?min$/));
  const [outer, other] = [boundOf(call.args), inner && isCall(inner) ? boundOf(inner.args) : undefined];
  if (outer === undefined || other === undefined || (isMin ? outer >= other : outer <= other)) return;
  review.report(call, "out-of-range", `this is always ${outer}`, "`min` takes the upper bound, and `max` the lower.");
}

/** What is wrong with a pattern, which was most likely meant as plain text. */
function patternFault(pattern: string, name: string, subjects: readonly string[]): string | undefined {
  const bare = pattern.replace(/%b..|%f(?=\[)|%.|\[\^?\]?(?:%.|[^\]%])*\]/gs, "_");
  if (bare.endsWith("%")) return "`%` needs a character after it";
  if (bare.includes("[")) return "`[` opens a set that is never closed";
  const [opens, closes] = [/\(/g, /\)/g].map((mark) => bare.match(mark)?.length ?? 0);
  // `find` takes a text with no special character as it is.
  if (opens > closes || (closes > opens && name !== "string.find")) return "a parenthesis starts or ends a capture";
  const isLoose = (subject: string): boolean => (subject.match(new RegExp(pattern))?.[0] ?? pattern) !== pattern;
  const isMisled = /^\w*\.\w{2,4}$/.test(pattern) && subjects.some(isLoose);
  if (isMisled || (pattern === "." && name === "string.find")) return "`.` stands for any character";
  return /^[a-z]{2,}(?:-[a-z]+)+$/i.test(pattern) ? "`-` repeats the character before it" : undefined;
}

function checkPattern(review: Review, call: AnyCall): void {
  const name = review.places.libraryCallee(call) ?? "";
  const [subject, pattern, , plain] = argumentsOf(call);
  if (pattern?.kind !== "string" || (name === "string.find" && plain !== undefined)) return;
  const fault = patternFault(pattern.value, name, listedStrings(review.facts.typeOf(subject)) ?? []);
  const hint = "Put `%` before it to mean the character itself.";
  if (fault !== undefined) review.report(pattern, "bad-pattern", `this is a pattern, in which ${fault}`, hint);
}

/** `table.insert(list, text:gsub(…))`, where the second result becomes one more argument. */
function checkSpill(review: Review, call: AnyCall): void {
  const last = call.args.at(-1);
  const isInsert = review.places.libraryCallee(call) === "table.insert";
  if (call.args.length !== (isInsert ? 2 : 1) || last === undefined || !isCall(last)) return;
  if (review.places.libraryCallee(last) !== "string.gsub") return;
  const message = "`gsub` also gives a count, which this takes for one more argument";
  review.report(last, "too-many-arguments", message, "Put the call in parentheses.");
}

const HABITS: readonly [callee: RegExp, check: (review: Review, call: AnyCall) => void][] = [
  [/^table\.sort$/, checkOrder],
  [/^(?:math\.)?(?:min|max)$/, checkClamp],
  [/^string\.(?:find|match|gmatch|gsub)$/, checkPattern],
  [/^(?:table\.insert|tonumber)$/, checkSpill],
];

export function checkLibraryHabits(review: Review): void {
  for (const call of review.places.allCalls) {
    const name = review.places.libraryCallee(call);
    if (name !== undefined) HABITS.find(([callee]) => callee.test(name))?.[1](review, call);
  }
}
