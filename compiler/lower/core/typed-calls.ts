/** What all calls in the convention of a signature share. */
import { CALL, type Site, TAIL_CALL } from "../../../runtime/lua/sites.js";
import { type Callable, DYNAMIC_SLOT, type Signature } from "../../analysis/facts/facts.js";
import { ANY, objectsOf, type Type } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { contains } from "../../output/walk.js";
import type { FunctionExpression } from "../../syntax/tree.js";
import { type Code, NIL_CODE, typed } from "./code.js";
import type { Context, Outcome } from "./context.js";
import { toSlot } from "./convert.js";
import { describeCallee } from "./describe.js";
import { finished } from "./runtime-calls.js";
import { arrayOf, has, T } from "./unions.js";
import { spread, type Values } from "./values.js";

export function callSite(cx: Context, node: Callable, mayBeNative: boolean): Site {
  const isTail = node.kind !== "genericFor" && cx.facts.tailCall(node) !== undefined;
  cx.effects++;
  return cx.site(
    node.line,
    mayBeNative || cx.facts.areCallsNamed ? [describeCallee(cx, node)] : [],
    isTail ? TAIL_CALL : CALL,
  );
}

/** The one function that a value can be, if there is just one. */
export function onlyFunction(callee: Type): FunctionExpression | undefined {
  const [first, ...others] = objectsOf(callee, "closure");
  return others.every(({ node }) => node === first.node) ? first?.node : undefined;
}

/** The type to call functions by that take different types. */
export function takingAny(result: ts.Union, isConstructor = false): ts.Union {
  return [
    { kind: "function", params: [{ name: "args", type: arrayOf(T.Value), isRest: true }], result, isConstructor },
  ];
}

/** Whose parameters TypeScript checks a call against: one function's, those of `takingAny`, or else the signature's. */
export type Taker = FunctionExpression | "any" | undefined;

/** The arguments for the parameters from `first` on. With no signature there are no parameters. */
export function typedArguments(
  cx: Context,
  signature: Signature | undefined,
  args: Values,
  first = 0,
  taker?: Taker,
): ts.Operand[] {
  const { types } = cx;
  const convert = (code: Code, at: number): Code =>
    signature !== undefined && first + at < signature.params.length
      ? toSlot(
          cx,
          code,
          signature.params[first + at],
          taker === "any" ? T.Value : types.ofParam(signature, first + at, taker),
        )
      : toSlot(
          cx,
          code,
          DYNAMIC_SLOT,
          signature ? types.ofRestItem(signature, first + at - signature.params.length) : T.Value,
        );
  // A call that never runs may lack what the function always gets.
  const least =
    signature && typeof taker === "object" && types.own.of(taker) ? types.leastArguments(signature, taker) : 0;
  const missing = Array.from({ length: Math.max(least - first - args.items.length, 0) }, () => NIL_CODE);
  return spread(cx, { ...args, items: [...args.items, ...missing] }, convert);
}

/** What TypeScript takes the result for, where the function gives back one of these arguments. */
export function passedType(
  cx: Context,
  signature: Signature,
  given: readonly ts.Operand[],
  first = 0,
): ts.Union | undefined {
  const passed = given[(cx.types.own.passedOn(signature) ?? -1) - first];
  const isWritten =
    passed &&
    contains(ts.nodeOf(passed), ({ kind }) => kind === "object" || kind === "array") &&
    ts.nodeOf(passed).kind !== "new";
  return passed && "declared" in passed && !isWritten ? (passed as Code).declared : undefined;
}

export function outcomeOf(
  cx: Context,
  node: Callable,
  call: ts.Call,
  signature: Signature,
  passed?: ts.Union,
): Outcome {
  const { resultCount: count, results } = signature;
  const type = count === 1 ? cx.facts.resultType(node, 0) : ANY;
  const declared =
    passed ?? cx.types.ofOutcome(signature).flatMap((member) => (has([member], T.Results) ? T.Value : [member]));
  const outcome = typed(call, type, declared, count === 1 && results[0].isRaw);
  return {
    code: finished(cx, node, outcome, cx.facts.pending(node), passed ?? cx.types.ofResults(signature)),
    count,
    signature: count === "many" ? undefined : signature,
  };
}
