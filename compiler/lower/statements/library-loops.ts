/** `for…of` over the iterators of `gmatch`, `coroutine.wrap` and `lines`. */
import { FILE, FUNCTION, masked, may, only, onlyOrNil, PRESENT, TEXT } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { type Expression, type GenericFor, isCall, isMultiValued } from "../../syntax/tree.js";
import { type Code, typed } from "../core/code.js";
import type { Context, Loop } from "../core/context.js";
import { callSite } from "../core/typed-calls.js";
import { T } from "../core/unions.js";

const ITERATORS: readonly string[] = ["<gmatch>", "<lines>", "<wrapped>"];

/** Gives the head of the loop, and the values of a round in terms of its item. */
type Plan = (item: ts.Name) => [items: ts.Expression, values: Code[]];

function isOneValue(cx: Context, node: Expression): boolean {
  return !isMultiValued(node) || cx.facts.resultCount(node).high <= 1;
}

/** For a call that gives the four results of `io.lines`, itself or through the cart's functions. */
function linesPlan(cx: Context, node: GenericFor): Plan | undefined {
  const { facts } = cx;
  const [source] = node.values;
  const [iterator, , , closing] = facts.loopTypes(node);
  const isReader = iterator.objects.every((target) => target.kind === "builtin" && target.name === "<lines>");
  if (!isCall(source) || node.names.length > 1 || !only(iterator, FUNCTION) || !isReader) return undefined;
  // With formats, it gives more than lines.
  const line = masked(facts.resultType(node, 0), PRESENT);
  if (!only(line, TEXT) || !may(closing, FILE) || !onlyOrNil(closing, FILE)) return undefined;
  const callee = facts.callee(source);
  if (callee.kind === "lua" && callee.signature.resultCount !== "many" && callee.signature.resultCount < 4)
    return undefined;
  return (item) => {
    const { code, count } = cx.call(source, 4);
    const given = count === "many" ? code : cx.helper("results", code);
    return [ts.call(cx.use("iterateLines"), [given], callSite(cx, node, true)), [typed(item, line, T.string)]];
  };
}

function iteratorPlan(cx: Context, node: GenericFor): Plan | undefined {
  const [iterator] = cx.facts.loopTypes(node);
  const isKnown = iterator.objects.every((target) => target.kind === "builtin" && ITERATORS.includes(target.name));
  if (!only(iterator, FUNCTION) || !isKnown || !isOneValue(cx, node.values[0])) return undefined;
  return (item) => {
    const types = node.names.map((_, position) => cx.facts.resultType(node, position));
    types[0] = masked(types[0], PRESENT);
    const declared = types.map((type) => cx.types.of(type, false));
    const isOne = types.length === 1;
    const call = ts.call(
      cx.use(isOne ? "iterate" : "iterateAll"),
      [cx.expression(node.values[0])],
      callSite(cx, node, true),
    );
    const typeArgs = [isOne ? declared[0] : [{ kind: "tuple" as const, items: declared }]];
    const values = types.map((type, position) =>
      typed(isOne ? item : ts.element(item, ts.literal(position)), type, declared[position]),
    );
    return [{ ...call, typeArgs }, values];
  };
}

/** Says whether the loop is one of these. */
export function lowerLibraryLoop(
  cx: Context,
  node: GenericFor,
  lowerRound: (loop: Loop, values: readonly Code[]) => void,
): boolean {
  const plan = node.values.length === 1 ? (linesPlan(cx, node) ?? iteratorPlan(cx, node)) : undefined;
  if (plan === undefined) return false;
  const item = ts.name(cx.fresh("item"));
  const [items, values] = plan(item);
  cx.loop({ kind: "forOf", name: item.name, items }, true, (loop) => lowerRound(loop, values));
  return true;
}
