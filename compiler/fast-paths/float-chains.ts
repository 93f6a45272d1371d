/** Arithmetic on integers or floats whose result is wanted only as a float. Below 2^53 their subtypes do not matter. */
import * as ts from "../output/build.js";
import { forEachNode, rewrittenAll, withoutAssertions } from "../output/walk.js";
import { guarded } from "./operation.js";
import type { NumberOperand } from "./split-numbers.js";

type NameOf = (callee: ts.Expression) => string;
type Operator = "+" | "-" | "*";

const ROOTS: Readonly<Record<string, Operator>> = { sumOf: "+", differenceOf: "-", productOf: "*" };
const LINKS: Readonly<Record<string, Operator>> = { addNum: "+", subNum: "-", mulNum: "*" };
const EXACT = ts.literal(2 ** 53);
const DEEPEST_LINK = 6;
/** A constant is put off only if this few statements follow it, which keeps the time linear. */
const MOST_FOLLOWING = 24;

/** A leaf by its number, or an operation. */
type Part =
  { readonly leaf: number } | { readonly operator: Operator; readonly parts: readonly Part[]; readonly call: ts.Call };

export interface FloatChain {
  /** In the order of evaluation. */
  readonly leaves: readonly ts.Expression[];
  written(operands: readonly NumberOperand[], spare: () => ts.Name, floatOrNaN: ts.Name): ts.Expression;
}

/** Tells the engine that a call gives a number, or it would put the result of the other branch on the heap too. */
function asNumber(call: ts.Expression): ts.Expression {
  return ts.binary(call, "-", ts.literal(0));
}

/** The calls as they were. */
function exactly(part: Part, operands: readonly NumberOperand[]): ts.Expression {
  if (!("leaf" in part)) return { ...part.call, args: part.parts.map((inner) => exactly(inner, operands)) };
  return operands[part.leaf].value;
}

function isLink(node: ts.Expression, nameOf: NameOf): node is ts.Call {
  return node.kind === "call" && Object.hasOwn(LINKS, nameOf(node.callee));
}

export function floatChainAt(node: ts.Call, nameOf: NameOf): FloatChain | undefined {
  const isConverted = nameOf(node.callee) === "toFloat" && isLink(withoutAssertions(node.args[0]), nameOf);
  if (!isConverted && !Object.hasOwn(ROOTS, nameOf(node.callee))) return undefined;
  const leaves: ts.Expression[] = [];
  const gather = (given: ts.Expression, depth: number): Part => {
    const call = withoutAssertions(given);
    const name = call.kind === "call" ? nameOf(call.callee) : "";
    const operators = depth === 0 ? ROOTS : LINKS;
    if (call.kind !== "call" || !Object.hasOwn(operators, name) || depth > DEEPEST_LINK)
      return { leaf: leaves.push(call) - 1 };
    return { operator: operators[name], parts: call.args.map((arg) => gather(arg, depth + 1)), call };
  };
  const root = isConverted ? gather(node.args[0], 1) : gather(node, 0);
  const written: FloatChain["written"] = (operands, spare, floatOrNaN) => {
    const tests: ts.Expression[] = [];
    let mayFlipZero = false;
    const quickly = (part: Part): ts.Expression => {
      if ("leaf" in part) {
        const { number, tests: isBare, integerTests } = operands[part.leaf];
        return guarded(integerTests ? isBare : [], number, asNumber(ts.call(floatOrNaN, [number])));
      }
      const [a, b] = part.parts.map((inner) => ("leaf" in inner ? leaves[inner.leaf] : undefined));
      const isSquare = a?.kind === "name" && b?.kind === "name" && a.name === b.name;
      mayFlipZero ||= part.operator === "*" && !isSquare;
      const [left, right] = part.parts.map(quickly);
      const result = spare();
      tests.push(ts.binary(ts.math("abs", ts.assignment(result, ts.binary(left, part.operator, right))), "<", EXACT));
      return result;
    };
    const result = quickly(root);
    if (mayFlipZero) tests.push(ts.binary(result, "!==", ts.literal(0)));
    const exact = exactly(root, operands);
    return guarded(tests, result, asNumber(isConverted ? { ...node, args: [exact] } : exact));
  };
  return { leaves, written };
}

/** Whether each use of a name is as a float, in this function, and nothing declares the name again. */
function isOnlyFloat(name: string, statements: readonly ts.Statement[], nameOf: NameOf): boolean {
  const isIt = (node: ts.Node): boolean => node.kind === "name" && node.name === name;
  let others = 0;
  const count = (node: ts.Node): void => {
    const declares =
      (node.kind === "declarator" || node.kind === "forOf") && [node.name, node.pattern].flat().includes(name);
    if (declares || ["function", "class", "try"].includes(node.kind)) others = Infinity;
    if (isIt(node)) others++;
    if (node.kind !== "call") return;
    const floats = nameOf(node.callee) === "toFloat" ? node.args : [];
    const leaves = Object.hasOwn(ROOTS, nameOf(node.callee)) ? floatChainAt(node, nameOf)?.leaves : undefined;
    others -= (leaves ?? floats).map(withoutAssertions).filter(isIt).length;
  };
  for (const statement of statements) forEachNode(statement, count);
  return others === 0;
}

/** Where `const dx = a - b` is only used as a float, keeps `a` and `b` instead, so that no box is made for `dx`. */
export function withSumsPutOff(block: readonly ts.Statement[], nameOf: NameOf): readonly ts.Statement[] {
  let statements = block;
  for (let at = Math.max(block.length - 1 - MOST_FOLLOWING, 0); at < block.length; at++) {
    const statement = statements[at];
    if (statement.kind !== "variables" || statement.keyword !== "const" || statement.declarators.length > 1) continue;
    const [{ name, value, pattern }] = statement.declarators;
    const sum = value && withoutAssertions(value);
    const rest = statements.slice(at + 1);
    if (!sum || pattern || statement.isExported || !isLink(sum, nameOf) || !isOnlyFloat(name, rest, nameOf)) continue;
    const declarators = sum.args.map((arg, side) => ts.declarator(`${name}$$${side}`, undefined, arg));
    const again = { ...sum, args: declarators.map((operand) => ts.name(operand.name)) };
    const users = rewrittenAll(rest, (node) => (node.kind === "name" && node.name === name ? again : node));
    statements = [...statements.slice(0, at), { ...statement, declarators }, ...users];
  }
  return statements;
}
