/** Calls of the cart's own functions, and of values that could be anything. */
import type { Callable, Signature } from "../../analysis/facts/facts.js";
import { COUNTLESS } from "../../analysis/flow/packs.js";
import { FUNCTION, objectsOf, only, TABLE } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import type { Call, MethodCall } from "../../syntax/tree.js";
import { lowerClassCall } from "../classes/calls.js";
import { after, asserted, type Code, dynamic } from "../core/code.js";
import type { Context, Outcome } from "../core/context.js";
import { lowerAhead } from "../core/order.js";
import { finished } from "../core/runtime-calls.js";
import { callSite, onlyFunction, outcomeOf, passedType, takingAny, typedArguments } from "../core/typed-calls.js";
import { T } from "../core/unions.js";
import { lowerList, spread, type Values } from "../core/values.js";
import { handlerOf } from "../tables/access.js";
import { readFrom } from "../tables/indexing.js";
import { lowerFileCall } from "./file-calls.js";
import { lowerLibraryCall } from "./library-calls.js";

/** How many arguments a call should evaluate to values. */
export function argumentsTaken(cx: Context, node: Callable): number {
  const callee = cx.facts.callee(node);
  return callee.kind === "lua" && !callee.signature.isVararg ? callee.signature.params.length : COUNTLESS;
}

function callTyped(cx: Context, node: Callable, callee: Code, signature: Signature, args: Values): Outcome {
  const { types } = cx;
  const isSpecial = objectsOf(callee.type, "closure").some((each) => types.own.isSpecialValue(each.node));
  const taker = isSpecial ? (onlyFunction(callee.type) ?? "any") : undefined;
  const target = asserted(
    callee,
    taker === "any" ? takingAny(types.ofOutcome(signature)) : types.ofSignature(signature, taker),
  );
  const given = typedArguments(cx, signature, args, 0, taker);
  const call = ts.call(target, given, callSite(cx, node, !only(callee.type, FUNCTION)));
  return outcomeOf(cx, node, call, signature, passedType(cx, signature, given));
}

/** A call in the dynamic convention that has not been finished. */
export function startDynamic(cx: Context, node: Callable, callee: Code, args: Values): Code {
  const isCallableTable = only(callee.type, TABLE) && only(cx.facts.metamethod(callee.type, "__call"), FUNCTION);
  if (!isCallableTable)
    return dynamic(ts.call(cx.helper("callable", callee), spread(cx, args), callSite(cx, node, true)));
  const [first, again] = cx.shared(callee);
  const handler = cx.helper("callable", handlerOf(cx, first, "__call"));
  return dynamic(ts.call(handler, [again, ...spread(cx, args)], callSite(cx, node, true)));
}

export function callValue(cx: Context, node: Callable, callee: Code, args: Values): Outcome {
  const plan = cx.facts.callee(node);
  if (plan.kind === "lua") return callTyped(cx, node, callee, plan.signature, args);
  const started = startDynamic(cx, node, callee, args);
  return { code: finished(cx, node, started, cx.facts.pending(node), T.Value), count: "many" };
}

/** The callee and the arguments, with the object first for a method. */
export function lowerCallParts(cx: Context, node: Call | MethodCall, taken: number): [callee: Code, args: Values] {
  if (node.kind === "call") return [cx.expression(node.callee), lowerList(cx, node.args, taken)];
  const [object, self] = cx.shared(cx.expression(node.object));
  const callee = readFrom(cx, cx.facts.names.asIndex(node), object);
  const args = lowerList(cx, node.args, taken === COUNTLESS ? taken : Math.max(taken - 1, 0));
  return [callee, taken === 0 ? args : { ...args, items: [self, ...args.items] }];
}

export function lowerCall(cx: Context, node: Call | MethodCall, wanted: number): Outcome {
  const steps = lowerAhead(cx, node);
  const plan = cx.facts.callee(node);
  const direct =
    lowerClassCall(cx, node) ??
    lowerFileCall(cx, node, wanted) ??
    (plan.kind === "library" ? lowerLibraryCall(cx, node, plan.name, wanted) : undefined);
  const outcome = direct ?? callValue(cx, node, ...lowerCallParts(cx, node, argumentsTaken(cx, node)));
  return steps.length === 0 ? outcome : { ...outcome, code: after(steps, outcome.code), array: undefined };
}
