/** Functions whose answer is tested, and that do not say yes where they mean to. */
import { BOOLEAN, only } from "../../analysis/values/types.js";
import { type FunctionExpression, isCall, type Return } from "../../syntax/tree.js";
import { conditionsOf, isTested } from "../values/conditions.js";
import { calleeName, isWritten, nodesIn } from "./calls.js";
import { mutationAt } from "./code-shapes.js";
import type { Review } from "./review.js";

function answerOf({ values: [value] }: Return): boolean | undefined {
  return value?.kind === "boolean" ? value.value : undefined;
}

/** `if stack(item) then return end`, in a function that otherwise says whether it has worked. */
function checkSilentSuccess(review: Review, owner: FunctionExpression, returns: readonly Return[]): void {
  const { facts, places } = review;
  if (!returns.some((it) => answerOf(it) === true) || !returns.some((it) => answerOf(it) === false)) return;
  for (const exit of returns.filter(({ values }) => values.length === 0)) {
    const { test, holds } = conditionsOf(review, exit, owner).findLast(({ test }) => test.line >= exit.line - 1) ?? {};
    const [callee] = test && holds && isCall(test) && only(facts.typeOf(test), BOOLEAN) ? places.luaCallees(test) : [];
    if (callee === undefined || !nodesIn(callee.body).some((node) => mutationAt(review, node))) continue;
    const message = "this returns nothing where the work is done, and the caller takes that for false";
    review.report(exit, "no-effect", message, "Return `true`.");
  }
}

export function checkAnswers(review: Review): void {
  const { places } = review;
  for (const [owner, returns] of places.returns) {
    const call = places.callers.get(owner)?.find((it) => isTested(review, it) && places.luaCallees(it).length === 1);
    if (call === undefined || !isWritten(owner)) continue;
    checkSilentSuccess(review, owner, returns);
    // One that ends in `return false` is a stub, or a handler that lets others have their turn.
    const last = owner.body.statements.at(-1);
    const isOpenEnded = last?.kind === "if" ? last.otherwise === undefined : last?.kind.endsWith("For");
    const parent = review.outline.parentOf(call);
    if (
      !isOpenEnded ||
      !returns.every((it) => answerOf(it) === false) ||
      (parent?.kind === "binary" && /=/.test(parent.operator))
    )
      continue;
    const message = `\`${calleeName(review, call)}\` returns false or nothing, so this never holds`;
    const related = [review.remark(owner, "it ends here", { start: owner.end - 3, end: owner.end })];
    review.report(call, "constant-condition", message, "End it with `return true`.", call, { related });
  }
}
