/** Results that a function does not give, and what is stored in `update`. */

import { append } from "../../analysis/flow/world.js";
import { FUNCTION, may, NIL, PRESENT, TABLE, TRUE, UNKNOWN } from "../../analysis/values/types.js";
import {
  argumentsOf,
  type Call,
  type Chunk,
  type Expression,
  type FunctionExpression,
  isCall,
  isEquality,
  isLogical,
} from "../../syntax/tree.js";
import { counted } from "../spelling.js";
import { isDead, isTested } from "../values/conditions.js";
import { describeKinds } from "../values/kinds.js";
import type { AnyCall } from "../values/places.js";
import { describeRefusal, NIL_VALUE, Trail } from "../values/refusals.js";
import { parameterOf } from "../values/sources.js";
import { calleeName } from "./calls.js";
import type { Review } from "./review.js";

export function checkCallbacks(review: Review): void {
  const { facts, places } = review;
  for (const { target, value, result } of ["update", "init"].flatMap((name) => places.stores.get(name) ?? [])) {
    if (!places.isGlobal(target) || value === undefined || result > 0) continue;
    const isCalledLater =
      target.name === "update" || review.outline.parentOf(review.outline.ownerOf(target)) === undefined;
    const choices = isLogical(value) ? [value.right, ...(isLogical(value.left) ? [value.left.right] : [])] : [value];
    for (const choice of isCalledLater ? choices : []) {
      const type = facts.typeOf(choice);
      const isCallable =
        may(type, FUNCTION | UNKNOWN) || (may(type, TABLE) && may(facts.metamethod(type, "__call"), PRESENT));
      if (type.bits === 0 || isCallable) continue;
      if (isCall(choice)) {
        const name = `\`${calleeName(review, choice)}\``;
        const hint =
          choice.kind === "call" && choice.args.length === 0
            ? `Leave out the parentheses: \`${target.name} = ${name.slice(1)}.`
            : `Wrap the call: \`${target.name} = function() … end\`.`;
        review.report(
          choice,
          "callback-not-function",
          `this calls ${name} once, and sets \`${target.name}\` to its result, which is ${describeKinds(type)}`,
          hint,
        );
      } else if (type.bits !== NIL && choice.kind !== "boolean") {
        review.report(
          choice,
          "callback-not-function",
          `\`${target.name}\` is set to ${describeKinds(type)}`,
          "The console calls it, so it must be a function.",
        );
      }
    }
  }
}

/** The most values that the callees' `return` statements give. Infinite where that is not plain to see. */
function resultLimit(review: Review, call: AnyCall): number {
  const { facts, places } = review;
  const count = facts.resultCount(call);
  const callees = places.luaCallees(call);
  const isKnown = count.bits !== 0 && (callees.length > 0 || places.libraryCallee(call) !== undefined);
  // A function that passes on another's results may give more with other arguments.
  const spelled = callees.flatMap((callee) => places.returns.get(callee) ?? []).map(({ values }) => values.length);
  return isKnown ? Math.max(count.high, ...spelled) : Infinity;
}

/** Whether the call names one function that does something, as opposed to a hook that may or may not answer. */
function isDefinite(review: Review, call: AnyCall, callees: readonly FunctionExpression[]): boolean {
  const { names, places } = review;
  if (callees.length === 0) return !places.isCallOf(call, /^coroutine\./);
  if (callees.length > 1 || callees[0].body.statements.length === 0) return false;
  const head = call.kind === "call" ? call.callee : names.asIndex(call);
  const stores = places.storesTo(head);
  return (
    parameterOf(names.local(head)) === undefined &&
    stores.length === 1 &&
    stores[0].value === callees[0] &&
    (stores[0].statement.kind !== "table" ||
      (head.kind === "index" &&
        head.object.kind === "name" &&
        review.places.storesTo(head.object).some(({ value }) => value === stores[0].statement)))
  );
}

function isValueUsed(review: Review, call: AnyCall): boolean {
  const { outline, places } = review;
  const parent = outline.parentOf(call);
  if (parent === undefined || parent.kind === "callStatement" || parent.kind === "return") return false;
  // `ready and go()` and `log(x) or x` are written for the effect.
  if (isLogical(parent))
    return parent.left === call
      ? places.luaCallees(call).length > 0
      : [...outline.ancestorsOf(call)].find((node) => !isLogical(node))?.kind === "if";
  if (isCall(parent) && argumentsOf(parent).at(-1) === call)
    return (
      places.isCallOf(parent, /^(?:tostr|tostring|table\.insert|string\.format)$/) ||
      places.luaCallees(parent).some(({ params }) => params.length >= argumentsOf(parent).length)
    );
  const [store] = places.storesByValue.get(call) ?? [];
  if (store?.variable) return store.variable.reads.length > 0;
  return store !== undefined || isTested(review, call) || isEquality(parent);
}

/** `require` gives true for a module that returns nothing. */
function checkModuleResults(review: Review): void {
  const { facts, places } = review;
  const uses = new Map<Chunk, [call: Call, use: Expression][]>();
  for (const [call, { chunk }] of facts.cart.imports) {
    const type = facts.typeOf(call);
    const refusal = type.bits === TRUE ? new Trail(review, { type }).from(call) : undefined;
    if (refusal === undefined) continue;
    const failing = places.storesByValue.get(call)?.[0].variable?.reads.find((read) => review.failsAt(read));
    if (!places.returns.has(chunk.main)) append(uses, chunk, [call, failing ?? refusal.demand.operand]);
    else review.settle(call);
  }
  for (const [{ source }, all] of uses) {
    const [call, use] = all.find(([, it]) => review.failsAt(it)) ?? all[0];
    const message = `${source.path} returns nothing, but its result is used`;
    const related = [review.remark(call, "it is required here")];
    review.report(use, "no-result", message, "End the module with `return` and its table.", undefined, { related });
    for (const [other] of all) review.settle(other);
  }
}

/** One finding for a function whose result is used, however often. */
function reportNoResult(review: Review, callee: FunctionExpression | undefined, calls: readonly AnyCall[]): void {
  const { names, outline } = review;
  const call = calls.find((it) => review.failsAt(it)) ?? calls[0];
  const message = `\`${calleeName(review, call)}\` returns nothing, but its result is used`;
  const last = callee?.body.statements.at(-1);
  const related = calls.slice(0, 3).map((use) => review.remark(use, "its result is used here"));
  if (calls.length > 1 && last?.kind === "local" && names.declared(last.names[0]).reads.length === 0)
    review.report(last, "no-result", message, `Add \`return ${last.names[0].name}\`.`, last.names[0], { related });
  else if (callee === undefined) review.report(call, "no-result", message, "Call it on a line of its own.");
  else {
    const hint = `Its definition on ${outline.placeOf(callee, call)} has no \`return\` with a value.`;
    review.report(call, "no-result", message, hint, call, {
      related: calls.length > 1 ? related.filter((_, at) => calls[at] !== call) : undefined,
    });
  }
  for (const use of calls) review.settle(use);
}

export function checkResults(review: Review): void {
  const { outline, places } = review;
  checkModuleResults(review);
  const unanswered = new Map<FunctionExpression | AnyCall, AnyCall[]>();
  for (const call of places.allCalls) {
    const limit = outline.parentOf(call)?.kind === "callStatement" ? Infinity : resultLimit(review, call);
    if (limit === Infinity || places.libraryCallee(call) === "load") continue;
    const [name, callees] = [`\`${calleeName(review, call)}\``, places.luaCallees(call)];
    if (limit === 0) {
      const isWrong =
        new Trail(review, NIL_VALUE).from(call) !== undefined ||
        (isDefinite(review, call, callees) && isValueUsed(review, call));
      if (isWrong && !isDead(review, call)) append(unanswered, callees[0] ?? call, call);
      continue;
    }
    for (const store of places.storesByValue.get(call) ?? []) {
      const refusal = store.result >= limit ? new Trail(review, NIL_VALUE).fromStore(store) : undefined;
      if (refusal === undefined) continue;
      const message = `${name} returns only ${counted(limit, "value")}, so ${outline.quote(store.target)} is nil`;
      review.report(call, "no-result", message, `${describeRefusal(review, refusal, call)}.`);
    }
  }
  for (const [callee, calls] of unanswered)
    reportNoResult(review, callee.kind === "function" ? callee : undefined, calls);
}
