/** Lists of values: what a call or `...` gives, adjusted to how many are wanted. */
import type { Callable, Signature } from "../analysis/facts.js";
import { COUNTLESS, isSpelledOut } from "../analysis/flow/packs.js";
import { type Call, type Expression, isMultiValued, type MethodCall, type Vararg } from "../syntax/tree.js";
import { emitCall } from "./calls.js";
import { ASSIGN, at, atom, type Code, dynamic, NIL_CODE, POSTFIX, prefix, reworded, type Text } from "./code.js";
import type { Emitter } from "./context.js";
import { fromSlot, toDynamic } from "./convert.js";
import { emitExpression } from "./expressions.js";
import { hasSite } from "./marks.js";

/** A call that has run to its end. */
export interface Outcome {
  readonly code: Code;
  /** Nothing, a bare value, an array of that many, or `Results`. */
  readonly count: number | "many";
  /** For an array. */
  readonly signature?: Signature;
  /** For `Results`: an expression to use instead, that gives them as an array. */
  readonly array?: Text;
}

/** To be evaluated in this order. */
export interface Values {
  readonly items: readonly Code[];
  /** An array of further values in the dynamic form. */
  readonly rest?: Text;
  /** Surplus expressions, which count only for what they do. */
  readonly leftover: readonly Text[];
}

function counted<T>(count: number, make: (position: number) => T): T[] {
  return Array.from({ length: count }, (_, position) => make(position));
}

/** How many values to spell out, or undefined if all are wanted and their number is not known. */
function spelledCount(e: Emitter, node: Callable | Vararg, wanted: number): number | undefined {
  if (wanted !== COUNTLESS) return wanted;
  const count = e.facts.resultCount(node);
  return isSpelledOut(count) ? count.high : undefined;
}

/** Gives exactly `wanted` items, unless that is `COUNTLESS`. */
export function valuesOf(
  e: Emitter,
  node: Callable,
  { code, count, signature, array }: Outcome,
  wanted: number,
): Values {
  const total = count === "many" ? spelledCount(e, node, wanted) : wanted === COUNTLESS ? count : wanted;
  if (total === undefined) return { items: [], rest: array ?? e.helper("all", code), leftover: [] };
  if (total === 0) return { items: [], leftover: [code] };
  const taken = count === "many" ? total : Math.min(total, count);
  const [first, again] = taken > 1 ? e.saved(code) : [code, code];
  const item = (position: number): Code => {
    const source = position === 0 ? first : again;
    if (position >= Math.max(taken, 1)) return NIL_CODE;
    if (count === 0) return reworded(NIL_CODE, prefix("void ", code));
    if (count === 1) return code;
    const type = e.facts.resultType(node, position);
    if (signature !== undefined)
      return fromSlot(e, atom(`${at(POSTFIX, source)}[${position}]`), signature.results[position], type);
    return dynamic(position === 0 ? e.helper("first", source) : e.helper("nth", source, atom(String(position))), type);
  };
  return { items: counted(total, item), leftover: [] };
}

export function emitValues(e: Emitter, node: Call | MethodCall | Vararg, wanted: number): Values {
  if (node.kind !== "vararg") return valuesOf(e, node, emitCall(e, node, wanted), wanted);
  const total = spelledCount(e, node, wanted);
  if (total === undefined) return { items: [], rest: atom(e.varargs), leftover: [] };
  return {
    items: counted(total, (position) => dynamic(atom(`${e.varargs}[${position}]`), e.facts.resultType(node, position))),
    leftover: [],
  };
}

/** Gives at most `wanted` items, and fewer only where the list is too short. */
export function emitList(
  e: Emitter,
  nodes: readonly Expression[],
  wanted: number,
  titles: readonly (string | undefined)[] = [],
): Values {
  const items: Code[] = [];
  const leftover: Text[] = [];
  for (const [position, node] of nodes.entries()) {
    if (position === nodes.length - 1 && isMultiValued(node)) {
      const last = emitValues(e, node, wanted === COUNTLESS ? wanted : Math.max(wanted - position, 0));
      return { items: [...items, ...last.items], rest: last.rest, leftover: [...leftover, ...last.leftover] };
    }
    const [code, hasEffects] = e.watching(() => emitExpression(e, node, titles[position]));
    if (position < wanted) items.push(code);
    else if (hasEffects || hasSite(code.text)) leftover.push(code);
  }
  return { items, leftover };
}

/** The values as the arguments of a call or the items of an array. */
export function spread(
  e: Emitter,
  { items, rest, leftover }: Values,
  convert = (code: Code, _position: number): Code => toDynamic(e, code),
): Text[] {
  const tails = [...(rest ? [rest] : []), ...(leftover.length > 0 ? [e.helper("discard", ...leftover)] : [])];
  return [...items.map(convert), ...tails.map((tail) => ({ text: `...${at(ASSIGN, tail)}`, precedence: ASSIGN }))];
}
