import {
  BOOLEAN_TYPE,
  FLOAT,
  INT,
  integersOf,
  isSafeInteger,
  masked,
  may,
  NIL,
  NUMBER,
  only,
  onlyOrNil,
  PRESENT,
  SAFE,
  STRAY,
  TABLE,
  TEXT,
  UNKNOWN,
  within,
} from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { withoutAssertions } from "../../output/walk.js";
import type { Binary } from "../../syntax/tree.js";
import { asserted, type Code, isLiteral, literalOf, reworded, typed } from "../core/code.js";
import type { Context } from "../core/context.js";
import { comparable, isOfKind, required } from "../core/convert.js";
import { dynamicOperation } from "../core/runtime-calls.js";
import type { TypeTest } from "../core/type-tests.js";
import { admits, has, T, without } from "../core/unions.js";

export interface Operands {
  readonly left: Code;
  readonly right: Code;
  /** Whether a nil on the left can be reported before the right is evaluated, with nothing to show for it. */
  readonly isRightQuiet: boolean;
}

const ORDER_HELPERS = { "<": "lessThan", "<=": "lessEqual", ">": "greaterThan", ">=": "greaterEqual" } as const;

export function boolean(operand: ts.Operand): Code {
  return typed(operand, BOOLEAN_TYPE, T.boolean);
}

function mayUseEq(cx: Context, a: Code, b: Code): boolean {
  if (!may(a.type, TABLE | UNKNOWN) || !may(b.type, TABLE | UNKNOWN)) return a.type.bits === 0 || b.type.bits === 0;
  return [a, b].some(({ type }) => may(cx.facts.metamethod(masked(type, TABLE | UNKNOWN), "__eq"), PRESENT));
}

/** The operands in forms that `===` compares as Lua does, if there are such. */
function identities(cx: Context, a: Code, b: Code): Code[] | undefined {
  const mayBeFloat = (code: Code): boolean => may(code.type, FLOAT | STRAY);
  if (!may(a.type, NUMBER) || !may(b.type, NUMBER) || !(mayBeFloat(a) || mayBeFloat(b))) return [a, b];
  // A bigint can equal only a float that is as large.
  const mayBeBig = (code: Code): boolean => !code.isRaw && may(code.type, INT) && !isSafeInteger(integersOf(code.type));
  const isSmall = (code: Code): boolean => isSafeInteger({ ...code.type, bits: INT });
  if ((mayBeBig(a) && mayBeFloat(b) && !isSmall(b)) || (mayBeBig(b) && mayBeFloat(a) && !isSmall(a))) return undefined;
  return [a, b].map((code) => (mayBeFloat(code) && !code.isRaw ? reworded(code, cx.helper("unbox", code)) : code));
}

function isChoiceOfLiterals(node: ts.Expression): boolean {
  return node.kind === "conditional" ? [node.yes, node.no].every(isChoiceOfLiterals) : isLiteral(node);
}

function lowerEquality(cx: Context, node: Binary, a: Code, b: Code): ts.Operand {
  if (mayUseEq(cx, a, b)) return dynamicOperation(cx, node, "equals", [a, b], [], BOOLEAN_TYPE, T.boolean);
  const pair = identities(cx, a, b);
  // TypeScript refuses a comparison that it can see will never hold.
  const isComparable = (x: Code, y: Code): boolean =>
    only(y.type, NIL) || without(y.declared, T.undefined).some((member) => admits(x.declared, member));
  const areLiterals =
    [a, b].every(({ expression }) => isChoiceOfLiterals(expression)) ||
    [a, b].some((code) => typeof literalOf(code)?.value === "bigint");
  const isFresh =
    [node.left, node.right].some(({ kind }) => kind === "table" || kind === "function") ||
    [a, b].some(({ expression }) => withoutAssertions(expression).kind === "object");
  const isNeverTrue =
    [a, b].some((code) => literalOf(code)?.value === true) && has([...a.declared, ...b.declared], T.false);
  const isPlain =
    pair !== undefined && !isNeverTrue && !areLiterals && !isFresh && (isComparable(a, b) || isComparable(b, a));
  return isPlain ? ts.binary(pair[0], "===", pair[1]) : cx.helper("rawEquals", a, b);
}

function lowerOrder(cx: Context, node: Binary, { left, right, isRightQuiet }: Operands): ts.Operand {
  const { line } = node;
  const operator = node.operator as keyof typeof ORDER_HELPERS;
  const kind = onlyOrNil(left.type, TEXT) ? TEXT : NUMBER;
  const isOneKind = onlyOrNil(left.type, kind) && onlyOrNil(right.type, kind);
  if (!isOneKind)
    return dynamicOperation(cx, node, ORDER_HELPERS[operator], [left, right], [], BOOLEAN_TYPE, T.boolean);
  // The message names both operands, so it cannot be worded beforehand if either may be nil.
  if (may(left.type, NIL) && (may(right.type, NIL) || !isRightQuiet))
    return ts.call(cx.use(ORDER_HELPERS[operator]), [left, right], cx.site(line));
  const name = kind === TEXT ? "string" : "number";
  const [a, b] = [left, right].map((code, side) => {
    const isFirst = (side === 0) === operator.startsWith("<");
    const present = required(cx, code, line, `attempt to compare ${isFirst ? `nil with ${name}` : `${name} with nil`}`);
    if (kind === TEXT) return asserted(present, T.string);
    // Rounding a large integer cannot carry it past a small number.
    const isOtherSmall = within((side === 0 ? right : left).type, -SAFE, SAFE);
    return (isOtherSmall ? present.float?.(false) : undefined) ?? comparable(cx, present);
  });
  return ts.binary(a, operator, b);
}

export function lowerTypeTest(cx: Context, { operand, kind, holds }: TypeTest): Code {
  const test = isOfKind(cx, cx.expression(operand), kind);
  return boolean(holds ? test : ts.unary("!", test));
}

export function lowerComparison(cx: Context, node: Binary, operands: Operands): Code {
  if (node.operator !== "==" && node.operator !== "~=") return boolean(lowerOrder(cx, node, operands));
  const equal = lowerEquality(cx, node, operands.left, operands.right);
  return boolean(node.operator === "==" ? equal : ts.unary("!", equal));
}
