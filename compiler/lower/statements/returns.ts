/** `return`, in the convention of the function that it stands in. */
import { COUNTLESS } from "../../analysis/flow/packs.js";
import * as ts from "../../output/build.js";
import { argumentsOf, type Call, isCall, type MethodCall, type Return } from "../../syntax/tree.js";
import { lowerCallParts, startDynamic } from "../calls/calls.js";
import { type Code, dynamic, isLiteral, isSimple, NIL_CODE } from "../core/code.js";
import type { Context } from "../core/context.js";
import { toDynamic, toSlot } from "../core/convert.js";
import { finished } from "../core/runtime-calls.js";
import { callSite } from "../core/typed-calls.js";
import { T } from "../core/unions.js";
import { asResults, evaluateAll, lowerList, materialised, spread, type Values, valuesOf } from "../core/values.js";
import { assignAll } from "./assignments.js";

/** Tells a function with such tail calls whether a driver has called it. */
export const CALLER: ts.Name = ts.name("this");

export function returnValues(cx: Context, given: Values): void {
  const { resultCount, results } = cx.signature;
  if (resultCount === "many") {
    cx.add(ts.returning(asResults(cx, given)));
  } else if (resultCount === 0) {
    evaluateAll(cx, [...given.items, ...(given.rest ? [given.rest] : []), ...given.leftover]);
    cx.add(ts.returning());
  } else {
    const items = materialised(cx, given);
    const converted = results.map((slot, position) =>
      toSlot(cx, items[position] ?? NIL_CODE, slot, cx.types.ofResult(cx.signature, position)),
    );
    cx.returned.push(converted[0].declared);
    cx.add(ts.returning(resultCount === 1 ? converted[0] : ts.array(converted)));
  }
}

/** A function's call of itself, as a jump to its start. */
function loopBack(cx: Context, call: Call | MethodCall): void {
  assignAll(cx, cx.node.params, argumentsOf(call));
  cx.add(cx.jump("continue", cx.loops[0]));
}

/** A tail call that may be part of an endless chain. A chunk can only start one, and makes an ordinary call. */
function lowerBounce(cx: Context, call: Call | MethodCall): ts.Operand {
  const [callee, args] = lowerCallParts(cx, call, COUNTLESS);
  const through = (helper: string, ...given: ts.Operand[]): ts.Call =>
    ts.call(cx.use(helper), given, callSite(cx, call, true));
  if (cx.isGenerator) return through("tailCall", callee, ts.array(spread(cx, args)));
  const parts = [callee, ...args.items].map((code) => toDynamic(cx, code));
  const later = [...parts, ...(args.rest ? [args.rest] : []), ...args.leftover];
  const lastLoud = later.findLastIndex((part) => !isSimple(part));
  // A name can stay one unless something after it may assign it.
  const isHeld = (code: Code, position: number): boolean =>
    !isSimple(code) || (!isLiteral(code) && position < lastLoud);
  const [target, ...items] = parts.map((code, position) => (isHeld(code, position) ? cx.constant(code) : code));
  let { rest } = args;
  if (rest !== undefined && !isSimple(rest)) {
    const name = cx.fresh();
    cx.add(ts.variable("const", name, undefined, rest));
    rest = ts.name(name);
  }
  evaluateAll(cx, args.leftover);
  const held = { items, rest, leftover: [] };
  const bounced = through("bounce", CALLER, target, ...spread(cx, held));
  const outcome = dynamic(
    ts.conditional(cx.helper("mustBounce", CALLER), bounced, startDynamic(cx, call, target, held)),
  );
  return cx.facts.mayMeetSteps(cx.node) ? finished(cx, call, outcome, cx.facts.pending(call), T.Value) : outcome;
}

export function lowerReturn(cx: Context, { values }: Return): void {
  const { resultCount, resultsTaken } = cx.signature;
  const [call] = values;
  const wanted = resultCount === "many" ? resultsTaken : resultCount;
  if (values.length !== 1 || !isCall(call)) {
    returnValues(cx, lowerList(cx, values, wanted));
  } else if (cx.facts.tailCall(call) === "loop") {
    loopBack(cx, call);
  } else if (cx.facts.tailCall(call) === "bounce" && cx.outer !== undefined) {
    cx.add(ts.returning(lowerBounce(cx, call)));
  } else {
    const outcome = cx.call(call, wanted);
    const isSameForm =
      outcome.count === "many" ? resultCount === "many" : outcome.count > 1 && outcome.signature === cx.signature;
    if (isSameForm) cx.add(ts.returning(outcome.code));
    else returnValues(cx, valuesOf(cx, call, outcome, wanted));
  }
}
