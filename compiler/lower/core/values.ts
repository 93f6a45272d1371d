/** Lists of values: what a call or `...` gives, adjusted to how many are wanted. */
import type { Callable } from "../../analysis/facts/facts.js";
import { COUNTLESS, isSpelledOut } from "../../analysis/flow/packs.js";
import * as ts from "../../output/build.js";
import { type Call, type Expression, isMultiValued, type MethodCall, type Vararg } from "../../syntax/tree.js";
import { type Code, dynamic, isSimple, mayFail, NIL_CODE, reworded, typed } from "./code.js";
import type { Context, Outcome } from "./context.js";
import { fromSlot, toDynamic } from "./convert.js";
import { T } from "./unions.js";

/** To be evaluated in this order. */
export interface Values {
  readonly items: readonly Code[];
  /** An array of further values in the dynamic form. */
  readonly rest?: ts.Operand;
  /** Surplus expressions, which count only for what they do. */
  readonly leftover: readonly ts.Operand[];
}

function counted<T>(count: number, make: (position: number) => T): T[] {
  return Array.from({ length: count }, (_, position) => make(position));
}

/** How many values to spell out, or undefined if all are wanted and their number is not known. */
function spelledCount(cx: Context, node: Callable | Vararg, wanted: number): number | undefined {
  if (wanted !== COUNTLESS) return wanted;
  const count = cx.facts.resultCount(node);
  return isSpelledOut(count) ? count.high : undefined;
}

/** The results of a library function as a tuple, which tidying turns into a pattern. */
function tupleItems(cx: Context, node: Callable, code: Code, count: number): Code[] {
  const types = counted(count, (position) => cx.facts.resultType(node, position));
  const items = types.map((type) => cx.types.of(type, false));
  const tuple: ts.Union = [{ kind: "tuple", items }];
  const [first, again] = cx.saved(reworded(code, { ...ts.call(cx.use("all"), [code]), typeArgs: [tuple] }, tuple));
  return types.map((type, at) => typed(ts.element(at === 0 ? first : again, ts.literal(at)), type, items[at]));
}

/** Gives exactly `wanted` items, unless that is `COUNTLESS`. */
export function valuesOf(cx: Context, node: Callable, outcome: Outcome, wanted: number): Values {
  const { code, count, signature, array, leading = T.Value } = outcome;
  const total = count === "many" ? spelledCount(cx, node, wanted) : wanted === COUNTLESS ? count : wanted;
  if (total === undefined) return { items: [], rest: array ?? cx.helper("all", code), leftover: [] };
  if (total === 0) return { items: [], leftover: [code] };
  if (count === "many" && total > 1 && node.kind !== "genericFor" && cx.facts.callee(node).kind === "library")
    return { items: tupleItems(cx, node, code, total), leftover: [] };
  const taken = count === "many" ? total : Math.min(total, count);
  const [first, again] = taken > 1 ? cx.saved(code) : [code, code];
  const item = (position: number): Code => {
    const source = position === 0 ? first : again;
    if (position >= Math.max(taken, 1)) return NIL_CODE;
    if (count === 0) return reworded(NIL_CODE, ts.unary("void", code));
    if (count === 1) return code;
    const type = cx.facts.resultType(node, position);
    const index = ts.literal(position);
    if (signature !== undefined) return fromSlot(cx, ts.element(source, index), signature.results[position], type);
    return position === 0
      ? typed(cx.helper("first", source), type, taken > 1 ? T.Value : leading)
      : dynamic(cx.helper("nth", source, index), type);
  };
  return { items: counted(total, item), leftover: [] };
}

export function lowerValues(cx: Context, node: Call | MethodCall | Vararg, wanted: number): Values {
  if (node.kind !== "vararg") return valuesOf(cx, node, cx.call(node, wanted), wanted);
  const total = spelledCount(cx, node, wanted);
  const all = ts.name(cx.varargs);
  if (total === undefined) return { items: [], rest: all, leftover: [] };
  const item = (position: number): Code =>
    position >= cx.types.own.restOf(cx.signature).length && cx.types.own.restOf(cx.signature).length > 0
      ? NIL_CODE
      : typed(
          ts.element(all, ts.literal(position)),
          cx.facts.resultType(node, position),
          cx.types.ofRestItem(cx.signature, position),
        );
  return { items: counted(total, item), leftover: [] };
}

/** Gives at most `wanted` items, and fewer only where the list is too short. */
export function lowerList(
  cx: Context,
  nodes: readonly Expression[],
  wanted: number,
  titles: readonly (string | undefined)[] = [],
): Values {
  const items: Code[] = [];
  const leftover: ts.Operand[] = [];
  for (const [position, node] of nodes.entries()) {
    if (position === nodes.length - 1 && isMultiValued(node)) {
      const last = lowerValues(cx, node, wanted === COUNTLESS ? wanted : Math.max(wanted - position, 0));
      return { items: [...items, ...last.items], rest: last.rest, leftover: [...leftover, ...last.leftover] };
    }
    const [code, hasEffects] = cx.watching(() => cx.expression(node, titles[position]));
    if (position < wanted) items.push(code);
    else if (hasEffects || mayFail(code)) leftover.push(code);
  }
  return { items, leftover };
}

/** The values as the arguments of a call or the items of an array. */
export function spread(
  cx: Context,
  { items, rest, leftover }: Values,
  convert = (code: Code, _position: number): Code => toDynamic(cx, code),
): ts.Operand[] {
  const tails = [...(rest ? [rest] : []), ...(leftover.length > 0 ? [cx.helper("discard", ...leftover)] : [])];
  return [...items.map(convert), ...tails.map((tail) => ts.unary("...", tail))];
}

/** The values as `Results`. */
export function asResults(cx: Context, values: Values): ts.Operand {
  const { items, rest, leftover } = values;
  if (rest === undefined && leftover.length === 0 && items.length < 2)
    return items.length === 0 ? cx.use("NONE") : toDynamic(cx, items[0]);
  if (rest !== undefined && items.length + leftover.length === 0) return cx.helper("results", rest);
  const array = ts.array(spread(cx, values));
  return items.length > 1 ? ts.construct(cx.use("Multi"), [array]) : cx.helper("results", array);
}

export function evaluateAll(cx: Context, effects: readonly ts.Operand[]): void {
  for (const effect of effects) if (!isSimple(effect)) cx.add(ts.evaluation(effect));
}

/** The items, once any surplus expressions after them have been evaluated. */
export function materialised(cx: Context, { items, leftover }: Values): readonly Code[] {
  if (leftover.length === 0) return items;
  const constants = items.map((code) => cx.constant(code));
  evaluateAll(cx, leftover);
  return constants;
}
