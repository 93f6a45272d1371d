/** Calls that are sure to reach one function of the library. */
import type { Parameter } from "../../../runtime/console/signature.js";
import { SIGNATURES } from "../../../runtime/console/signatures.js";
import { COUNTLESS } from "../../analysis/flow/packs.js";
import { FUNCTIONS, type LibraryFunction, runtimeNameOf } from "../../analysis/library/catalogue.js";
import { INT, only, onlyOrNil, TEXT } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import type { Call, MethodCall } from "../../syntax/tree.js";
import { asserted, type Code, dynamic, typed } from "../core/code.js";
import type { Context, Outcome } from "../core/context.js";
import { toDynamic } from "../core/convert.js";
import { finished } from "../core/runtime-calls.js";
import { isAssignable, orUndefined, T } from "../core/unions.js";
import { spread, type Values } from "../core/values.js";
import { INTRINSICS } from "../intrinsics/index.js";
import { LibraryCall } from "../intrinsics/library-call.js";

/** What the runtime declares for those whose result the analysis works out for each call. */
const OWN_RESULTS: ReadonlyMap<string, ts.Union> = new Map([
  ["coroutine.create", T.Coroutine],
  ["coroutine.wrap", T.AnyFunction],
  ["math.abs", T.Num],
  ["math.ceil", T.Long],
  ["math.floor", T.Long],
  ["math.fmod", T.Num],
  ["os.time", T.Int],
  ["rawlen", T.Int],
]);

function consoleArgument(cx: Context, code: Code, { type, optional }: Parameter): Code {
  const declared =
    type === "any" ? T.Value : [...(type === "string" ? T.string : []), ...T.Num, ...(optional ? T.undefined : [])];
  // A number that is cut to a whole one needs no box.
  return asserted(type === "whole" ? code : toDynamic(cx, code), declared);
}

function declaredResult(cx: Context, name: string, { returns, result }: LibraryFunction): ts.Union {
  const consoleType = Object.hasOwn(SIGNATURES, name) ? SIGNATURES[name].result?.type : undefined;
  if (consoleType === "integer" || consoleType === "number") return consoleType === "integer" ? T.Int : T.Num;
  if (returns === "none") return T.void;
  const own = OWN_RESULTS.get(name);
  if (own !== undefined) return own;
  return result === undefined ? T.Value : cx.types.of(result, false);
}

/** What the overloads of the runtime's function make of these arguments. */
function overloadedResult(name: string, { items, rest }: Values): ts.Union | undefined {
  const are = (union: ts.Union): boolean =>
    rest === undefined && items.every(({ declared }) => isAssignable(declared, union));
  const isWhole = items.length > 0 && items.every(({ type }) => only(type, INT));
  if (name === "math.random") return isWhole && are(T.Long) ? T.Long : T.Num;
  if (name !== "math.max" && name !== "math.min") return undefined;
  return isWhole && are(T.Int) ? T.Int : are(T.Num) ? T.Num : undefined;
}

/** The same for the first of several results. */
function leadingResult({ name, nodes: [, pattern] }: LibraryCall): ts.Union | undefined {
  if (name === "string.gsub") return T.string;
  if (name === "io.open") return orUndefined(T.LuaFile);
  if (name === "string.find") return orUndefined(T.Int);
  if (name !== "string.match") return undefined;
  const isText = pattern?.kind === "string" && !pattern.value.includes("()");
  return orUndefined(isText ? T.string : [...T.Int, ...T.string]);
}

/** A call of the runtime's general function. */
function generalCall(call: LibraryCall, entry: LibraryFunction): Code {
  const { cx, name, resultType } = call;
  const args = call.rest();
  const callee = cx.use(runtimeNameOf(name));
  const params = Object.hasOwn(SIGNATURES, name) ? SIGNATURES[name].params : undefined;
  const count = args.items.length;
  const fits =
    (args.rest === undefined ? count : COUNTLESS) <= (params?.length ?? entry.mostArguments) &&
    (params ?? []).slice(count).every(({ optional }) => optional);
  if (!fits) return dynamic(ts.call(cx.helper("callable", callee), spread(cx, args), call.site()), resultType);
  const given = spread(cx, args, params && ((code, position) => consoleArgument(cx, code, params[position])));
  return typed(
    ts.call(callee, given, call.site()),
    resultType,
    overloadedResult(name, args) ?? declaredResult(cx, name, entry),
  );
}

/** Gives undefined where the callee has to be evaluated after all. */
export function lowerLibraryCall(
  cx: Context,
  node: Call | MethodCall,
  name: string,
  wanted: number,
): Outcome | undefined {
  const isKnown = node.kind === "call" ? cx.facts.isInert(node.callee) : onlyOrNil(cx.facts.typeOf(node.object), TEXT);
  if (!isKnown) return undefined;
  const call = new LibraryCall(cx, node, name, wanted);
  const entry = FUNCTIONS.get(name) as LibraryFunction;
  if (!entry.isPure) cx.effects++;
  const special = INTRINSICS.get(name)?.(call);
  if (special !== undefined) return "count" in special ? special : { code: special, count: 1 };
  const outcome = generalCall(call, entry);
  const code = finished(cx, node, outcome, cx.facts.mayYield(node) ? "maybe" : "never", outcome.declared);
  const isDirect = code.expression.kind === "call" && code.expression.callee === cx.use(runtimeNameOf(name));
  const leading = isDirect ? leadingResult(call) : undefined;
  return { code, count: entry.returns === "many" ? "many" : entry.returns === "one" ? 1 : 0, leading };
}
