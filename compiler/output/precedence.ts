/** Where the printer needs parentheses. */
import type { Assertion, Binary, BinaryOperator, Chain, Expression, FunctionExpression } from "./tree.js";

/** JavaScript's levels, loosest first. */
export const COMMA = 1;
export const ASSIGN = 2;
export const NULLISH = 3;
const OR = 4;
const AND = 5;
export const BIT_OR = 6;
const BIT_XOR = 7;
const BIT_AND = 8;
const EQUALITY = 9;
const RELATION = 10;
export const SHIFT = 11;
const SUM = 12;
const PRODUCT = 13;
export const PREFIX = 14;
const POSTFIX = 15;
const NEVER = 16;

const LEVELS: Readonly<Record<BinaryOperator | Chain["operator"], number>> = {
  ",": COMMA,
  "??": NULLISH,
  "||": OR,
  "&&": AND,
  "|": BIT_OR,
  "^": BIT_XOR,
  "&": BIT_AND,
  "===": EQUALITY,
  "!==": EQUALITY,
  instanceof: RELATION,
  "<": RELATION,
  "<=": RELATION,
  ">": RELATION,
  ">=": RELATION,
  "<<": SHIFT,
  ">>>": SHIFT,
  "+": SUM,
  "-": SUM,
  "*": PRODUCT,
  "/": PRODUCT,
  "%": PRODUCT,
};

export function isNegative(node: Expression): boolean {
  if (node.kind === "unary") return node.operator === "-";
  if (node.kind !== "literal" || (typeof node.value !== "number" && typeof node.value !== "bigint")) return false;
  return node.value < 0 || Object.is(node.value, -0);
}

export function canBeArrow({ isGenerator, params }: FunctionExpression): boolean {
  return !isGenerator && params[0]?.name !== "this";
}

export function levelOf(node: Expression): number {
  switch (node.kind) {
    case "binary":
    case "chain":
      return LEVELS[node.operator];
    case "unary":
      return node.operator === "..." || node.operator.startsWith("yield") ? ASSIGN : PREFIX;
    case "increment":
      return PREFIX;
    case "literal":
      return typeof node.value === "number" || typeof node.value === "bigint" ? PREFIX : POSTFIX;
    case "assertion":
      return node.type === undefined ? POSTFIX : ASSIGN;
    case "function":
      return canBeArrow(node) ? ASSIGN : PREFIX;
    case "conditional":
    case "assignment":
      return ASSIGN;
    default:
      return POSTFIX;
  }
}

/** Readers should not need to know how JavaScript ranks its bit operators. */
export function operandLevels({ operator, left }: Binary): [left: number, right: number] {
  const own = LEVELS[operator];
  const least = (own >= BIT_OR && own <= BIT_AND) || own === SHIFT ? PREFIX : own;
  return [levelOf(left) === own ? own : least, Math.max(least, own + 1)];
}

/** For what stands before a `.`, `[`, `(` or `!`. JavaScript would skip those along with an optional chain. */
export function headLevel(head: Expression, isOptional = false): number {
  return !isOptional && "isOptional" in head && head.isOptional ? NEVER : POSTFIX;
}

/** For what follows `new`, which would take the arguments of a call in it for its own. */
export function constructedLevel(callee: Expression): number {
  if (callee.kind === "name") return POSTFIX;
  if (callee.kind === "assertion" && callee.type === undefined) return constructedLevel(callee.operand);
  return "object" in callee && !callee.isOptional ? constructedLevel(callee.object) : NEVER;
}

export function assertedLevel({ operand, type }: Assertion): number {
  return type === undefined ? headLevel(operand) : operand.kind === "assertion" ? ASSIGN : SHIFT;
}

/** The part that is printed first, unless the node starts with a token of its own, and the level that it needs. */
function firstPart(node: Expression): [part: Expression, level: number] | undefined {
  switch (node.kind) {
    case "member":
    case "element":
      return [node.object, headLevel(node.object, node.isOptional)];
    case "call":
      return [node.callee, headLevel(node.callee)];
    case "assertion":
      return [node.operand, assertedLevel(node)];
    case "binary":
      return [node.left, operandLevels(node)[0]];
    case "chain":
      return [node.operands[0], node.operator === "," ? ASSIGN : BIT_OR];
    case "conditional":
      return [node.test, NULLISH];
    case "assignment":
    case "increment":
      return [node.target, POSTFIX];
    default:
      return undefined;
  }
}

/** The kind of node whose token comes first. */
export function openingOf(node: Expression, level: number): Expression["kind"] | "parenthesis" {
  if (levelOf(node) < level) return "parenthesis";
  const first = firstPart(node);
  return first === undefined ? node.kind : openingOf(...first);
}
