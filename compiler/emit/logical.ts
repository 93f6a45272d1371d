/** `and`, `or` and conditions. */
import { FALSE, may, NIL, only, TRUTHY, type Type } from "../analysis/types.js";
import type { Binary, Expression } from "../syntax/tree.js";
import {
  AND,
  after,
  asserted,
  assignment,
  at,
  atom,
  BIT_OR,
  type Code,
  conditional,
  firstPresent,
  joinedUnion,
  NIL_CODE,
  OR,
  type Text,
  typed,
  VALUE,
} from "./code.js";
import { negation } from "./comparisons.js";
import type { Emitter } from "./context.js";
import { SAME_TRUTH, suitsRaw, toDynamic, toRaw, truthOf } from "./convert.js";
import { emitExpression } from "./expressions.js";

/** Longer chains are emitted flat, since engines parse nested ones by recursion. */
const LONGEST_NESTING = 32;

function operandsOf(node: Binary): Expression[] {
  const operands: Expression[] = [];
  let link: Expression = node;
  for (; link.kind === "binary" && link.operator === node.operator; link = link.left) operands.push(link.right);
  return [link, ...operands.reverse()];
}

function chain(operator: Binary["operator"], tests: readonly Text[]): Text {
  const [symbol, precedence] = operator === "and" ? [" && ", AND] : [" || ", OR];
  return {
    text: tests.map((test) => at(test.precedence === precedence ? precedence : BIT_OR, test)).join(symbol),
    precedence,
  };
}

/** Something that JavaScript finds true exactly when Lua finds the expression true. */
export function emitCondition(e: Emitter, node: Expression): Text {
  if (node.kind === "unary" && node.operator === "not") return negation(emitCondition(e, node.operand));
  if (node.kind !== "binary" || (node.operator !== "and" && node.operator !== "or"))
    return truthOf(e, emitExpression(e, node));
  return chain(
    node.operator,
    operandsOf(node).map((operand) => emitCondition(e, operand)),
  );
}

/** Emits operands in the representation of the result. */
type Operand = (node: Expression) => Code;

function isAlwaysTrue(type: Type): boolean {
  return only(type, TRUTHY);
}

function both(e: Emitter, a: Code, b: Code, type: Type): Code {
  const result = (text: Text, declared: Code["declared"]): Code =>
    typed(text, type, joinedUnion(declared, b.declared), b.isRaw);
  if (only(a.type, SAME_TRUTH) && truthOf(e, a) === a) {
    const known = asserted(a, e.types.of(a.type, false));
    return result(
      chain("and", [known, b]),
      known.declared.filter((member) => ["boolean", "undefined", "Value"].includes(member)),
    );
  }
  if (a.type.bits !== 0 && !may(a.type, FALSE)) return result(conditional(truthOf(e, a), b, NIL_CODE), ["undefined"]);
  const [first, again] = e.shared(a);
  return result(conditional(truthOf(e, first), b, again), a.declared);
}

function either(e: Emitter, a: Code, b: Code, type: Type): Code {
  const present = a.declared.filter((member) => member !== "undefined");
  const result = (text: Text): Code => typed(text, type, joinedUnion(present, b.declared), b.isRaw);
  if (may(a.type, NIL) && may(a.type, TRUTHY) && !may(a.type, FALSE)) {
    return result(firstPresent([a, b]));
  }
  if (truthOf(e, a) === a) return result(chain("or", [a, b]));
  const [first, again] = e.shared(a);
  return result(conditional(truthOf(e, first), asserted(again, present.length > 0 ? present : b.declared), b));
}

/** `a or b or c`, where `test and value` is a branch of `?:` if the value is never false. */
function alternatives(e: Emitter, operands: readonly Expression[], operand: Operand, type: Type): Code {
  const [node, ...rest] = operands;
  if (rest.length === 0) return operand(node);
  if (node.kind === "binary" && node.operator === "and" && isAlwaysTrue(e.facts.typeOf(node.right))) {
    const test = emitCondition(e, node.left);
    const [yes, no] = [operand(node.right), alternatives(e, rest, operand, type)];
    return typed(conditional(test, yes, no), type, joinedUnion(yes.declared, no.declared), no.isRaw);
  }
  return either(e, operand(node), alternatives(e, rest, operand, type), type);
}

function flatChain(e: Emitter, node: Binary, operands: readonly Code[], type: Type): Code {
  const name = e.temporary(VALUE);
  const tests = operands.map((operand) => e.helper("truthy", assignment(name, operand)));
  return after([chain(node.operator, tests)], typed(atom(name), type, VALUE, operands[0].isRaw));
}

export function emitLogical(e: Emitter, node: Binary): Code {
  const type = e.facts.typeOf(node);
  const operands = operandsOf(node);
  const operand: Operand = (part) => (suitsRaw(type) ? toRaw : toDynamic)(e, emitExpression(e, part));
  if (operands.length > LONGEST_NESTING) return flatChain(e, node, operands.map(operand), type);
  if (node.operator === "or") return alternatives(e, operands, operand, type);
  // Only a false or nil operand before the last can be the result, so none of those needs converting.
  const codes = operands.map((part, index) => (index < operands.length - 1 ? emitExpression(e, part) : operand(part)));
  return codes.reduceRight((rest, code) => both(e, code, rest, type));
}
