/** Errors, coroutines, varargs and `type`. */
import { COUNTLESS } from "../../analysis/flow/packs.js";
import { masked, only, SIZE_TYPE, THREAD, TRUTHY } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { isCall, isMultiValued } from "../../syntax/tree.js";
import { asserted, int, typed } from "../core/code.js";
import { toDynamic } from "../core/convert.js";
import { T, without } from "../core/unions.js";
import { asResults, valuesOf } from "../core/values.js";
import { type Intrinsic, results, string } from "./intrinsic.js";

const select: Intrinsic = ({ cx, nodes: [selector, rest, ...others] }) => {
  const isCount =
    selector?.kind === "string" && selector.value === "#" && rest?.kind === "vararg" && others.length === 0;
  return isCount ? int(ts.member(ts.name(cx.varargs), "length"), SIZE_TYPE) : undefined;
};

const error: Intrinsic = (call) => {
  if (call.types?.length !== 1) return undefined;
  return results(call.through("raise", toDynamic(call.cx, call.argument(0))));
};

const yieldHere: Intrinsic = (call) =>
  call.cx.isGenerator ? results(ts.unary("yield", asResults(call.cx, call.rest()))) : undefined;

const resume: Intrinsic = (call) => {
  const { cx, nodes } = call;
  if (nodes.length === 0 || isMultiValued(nodes[0]) || !only(cx.facts.typeOf(nodes[0]), THREAD)) return undefined;
  return results(call.through("resume", asserted(call.argument(0), T.Coroutine), asResults(cx, call.rest(1))));
};

const status: Intrinsic = (call) => {
  if (call.types?.length !== 1 || !only(call.types[0], THREAD)) return undefined;
  return string(call.cx.helper("statusOf", asserted(call.argument(0), T.Coroutine)));
};

/** `assert(f())` hands the results on as they are. */
const assert: Intrinsic = (call) => {
  const { cx, nodes } = call;
  if (call.types?.length === 2 && call.wanted <= 1) {
    const value = call.argument(0);
    const checked = call.through("assertAt", value, toDynamic(cx, call.argument(1)));
    return typed(checked, masked(value.type, TRUTHY), value.declared, value.isRaw);
  }
  if (nodes.length !== 1 || !isCall(nodes[0]) || call.types !== undefined) return undefined;
  const outcome = cx.call(nodes[0], COUNTLESS);
  const given = outcome.count === "many" ? outcome.code : asResults(cx, valuesOf(cx, nodes[0], outcome, COUNTLESS));
  const leading = outcome.count === "many" && outcome.leading ? without(outcome.leading, T.undefined) : undefined;
  return { ...results(call.through("assertResults", given)), leading };
};

export const CONTROL: readonly [name: string, Intrinsic][] = [
  ["select", select],
  ["type", (call) => (call.types?.length === 1 ? string(call.cx.helper("typeOf", call.argument(0))) : undefined)],
  ["error", error],
  ["coroutine.yield", yieldHere],
  ["coroutine.resume", resume],
  ["coroutine.status", status],
  ["assert", assert],
];
