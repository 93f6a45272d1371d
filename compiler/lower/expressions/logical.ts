/** `and`, `or` and conditions. */
import { FALSE, may, NIL, NIL_TYPE, only, TABLE, TRUTHY, type Type, union } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { withoutNonNull } from "../../output/walk.js";
import { type Binary, type Expression, isLogical } from "../../syntax/tree.js";
import { after, asserted, type Code, NIL_CODE, typed } from "../core/code.js";
import type { Context } from "../core/context.js";
import { isOwnTest, toDynamic, toRaw, truthOf } from "../core/convert.js";
import { spareShape } from "../core/optional-fields.js";
import { afterTests, truthKind } from "../core/type-tests.js";
import { has, isAssignable, joined, orUndefined, T, without } from "../core/unions.js";
import { lowerEmpty } from "../tables/constructors.js";

/** Longer chains are lowered flat, since engines parse nested ones by recursion. */
const LONGEST_NESTING = 32;

function operandsOf(node: Binary): Expression[] {
  const operands: Expression[] = [];
  let link: Expression = node;
  for (; link.kind === "binary" && link.operator === node.operator; link = link.left) operands.push(link.right);
  return [link, ...operands.reverse()];
}

function chain({ operator }: Binary, tests: readonly ts.Operand[]): ts.Expression {
  return ts.chain(operator === "and" ? "&&" : "||", tests);
}

/** Something that JavaScript finds true exactly when Lua finds the expression true. */
export function lowerCondition(cx: Context, node: Expression): ts.Operand {
  if (node.kind === "unary" && node.operator === "not") return ts.unary("!", lowerCondition(cx, node.operand));
  if (!isLogical(node)) return truthOf(cx, cx.expression(node));
  const tests = operandsOf(node).map((operand) => lowerCondition(cx, operand));
  return chain(node, tests);
}

/** Lowers operands in the representation of the result. */
type Operand = (node: Expression) => Code;

/** `a?.b` for a test of `a`, which is a table or nil, and a read of `a.b`. */
function optionalRead(owner: ts.Operand, type: Type, read: Code): ts.Expression | undefined {
  const { expression: node } = read;
  if (!only(type, TABLE | NIL) || node.kind !== "member" || node.isOptional) return undefined;
  const object = withoutNonNull(node.object);
  const isSame = (a: ts.Expression, b: ts.Expression): boolean =>
    a.kind === "member" && b.kind === "member"
      ? a.property === b.property && isSame(withoutNonNull(a.object), withoutNonNull(b.object))
      : a.kind === "name" && b.kind === "name" && a.name === b.name;
  return isSame(ts.nodeOf(owner), object) ? ts.optionalMember(owner, node.property) : undefined;
}

/** What TypeScript takes for the members that may be false, 0 and "" among them. */
function falsyPart(declared: ts.Union): ts.Union {
  const isKept = (member: ts.Type): boolean =>
    isAssignable([member], [...T.false, ...T.undefined, ...T.string, ...T.Num]);
  return has(declared, T.Value) ? T.Value : joined(has(declared, T.boolean) ? T.false : [], declared.filter(isKept));
}

function both(cx: Context, a: Code, b: Code, type: Type): Code {
  const result = (operand: ts.Operand, declared: ts.Union): Code =>
    typed(operand, type, joined(declared, b.declared), b.isRaw);
  if (isOwnTest(a)) {
    const known =
      a.expression.kind === "name" && !has(a.declared, T.Value) ? a : asserted(a, cx.types.of(a.type, false));
    return result(optionalRead(known, a.type, b) ?? ts.chain("&&", [known, b]), falsyPart(known.declared));
  }
  if (a.type.bits !== 0 && !may(a.type, FALSE)) return result(ts.conditional(truthOf(cx, a), b, NIL_CODE), T.undefined);
  const [first, again] = cx.shared(a);
  return result(ts.conditional(truthOf(cx, first), b, again), a.declared);
}

function either(cx: Context, a: Code, b: Code, type: Type): Code {
  const present = without(a.declared, T.undefined);
  const result = (operand: ts.Operand): Code => typed(operand, type, joined(present, b.declared), b.isRaw);
  // TypeScript refuses `??` after what its form shows to be there.
  const isPlace = a.expression.kind === "name" || a.expression.kind === "member";
  const looksOptional = may(a.type, NIL) || isPlace;
  if (looksOptional && (may(a.type, TRUTHY) || isPlace) && !may(a.type, FALSE)) return result(ts.chain("??", [a, b]));
  if (isOwnTest(a)) return typed(ts.chain("||", [a, b]), type, joined(without(present, T.false), b.declared), b.isRaw);
  const [first, again] = cx.shared(a);
  const kind = truthKind(a.type);
  if (kind !== undefined) {
    const known = afterTests(a.declared, [{ kind, holds: true }]);
    return typed(ts.conditional(truthOf(cx, first), again, b), type, joined(known, b.declared), b.isRaw);
  }
  return result(ts.conditional(truthOf(cx, first), asserted(again, present.length > 0 ? present : b.declared), b));
}

/** Before an `or`, a false `test and value` may as well be nil, which spares it a test for both. */
function withoutFalse(cx: Context, node: Expression, operand: Operand): Code {
  const isChoice = node.kind === "binary" && node.operator === "and" && may(cx.facts.typeOf(node), FALSE);
  const type = isChoice ? cx.facts.typeOf(node.right) : undefined;
  if (!isChoice || type === undefined || may(type, FALSE) || !may(type, TRUTHY)) return operand(node);
  const [test, value] = [lowerCondition(cx, node.left), operand(node.right)];
  return typed(
    ts.conditional(test, value, NIL_CODE),
    union([type, NIL_TYPE]),
    orUndefined(value.declared),
    value.isRaw,
  );
}

/** `a or b or c`, where `test and value` is a branch of `?:` if the value is never false. */
function alternatives(cx: Context, operands: readonly Expression[], operand: Operand, type: Type): Code {
  const [node, ...rest] = operands;
  if (rest.length === 0) return operand(node);
  if (node.kind === "binary" && node.operator === "and" && only(cx.facts.typeOf(node.right), TRUTHY)) {
    const test = lowerCondition(cx, node.left);
    const [yes, no] = [operand(node.right), alternatives(cx, rest, operand, type)];
    const read = optionalRead(test, cx.facts.typeOf(node.left), yes);
    return typed(
      read ? ts.chain("??", [read, no]) : ts.conditional(test, yes, no),
      type,
      joined(yes.declared, no.declared),
      no.isRaw,
    );
  }
  const [next] = rest;
  const shape = rest.length === 1 ? spareShape(cx.facts, node, next) : undefined;
  const left = withoutFalse(cx, node, operand);
  const spare = shape && next.kind === "table" ? lowerEmpty(cx, next, shape) : undefined;
  return either(cx, left, spare ?? alternatives(cx, rest, operand, type), type);
}

function flatChain(cx: Context, node: Binary, operands: readonly Code[], type: Type): Code {
  const last = ts.name(cx.temporary(T.Value));
  const tests = operands.map((operand) => cx.helper("truthy", ts.assignment(last, operand)));
  return after([chain(node, tests)], typed(last, type, T.Value, operands[0].isRaw));
}

export function lowerLogical(cx: Context, node: Binary): Code {
  const type = cx.facts.typeOf(node);
  const operands = operandsOf(node);
  const operand: Operand = (part) => (cx.facts.isPlain(node) ? toRaw : toDynamic)(cx, cx.expression(part));
  if (operands.length > LONGEST_NESTING) return flatChain(cx, node, operands.map(operand), type);
  if (node.operator === "or") return alternatives(cx, operands, operand, type);
  // Only a false or nil operand before the last can be the result, so none of those needs converting.
  const codes = operands.map((part, index) => (index < operands.length - 1 ? cx.expression(part) : operand(part)));
  return codes.reduceRight((rest, code) => both(cx, code, rest, type));
}
