/**
 * Works out how a test of a value's type or of a key may come out. Generic code branches on those, and a reading that
 * serves one call or one key takes few of the branches.
 */
import { LuaError } from "../../../runtime/lua/errors.js";
import { stringFind, stringGsub, stringMatch, stringSub } from "../../../runtime/lua/lib/string.js";
import { first } from "../../../runtime/lua/results.js";
import type { LuaFunction, Value } from "../../../runtime/lua/value.js";
import { argumentsOf, type Binary, type Call, type Expression, type MethodCall } from "../../syntax/tree.js";
import { literalType } from "../values/literals.js";
import { Flow } from "../values/objects.js";
import {
  EVERYTHING,
  FALSE,
  FALSY,
  INT,
  LOST,
  may,
  NIL,
  NIL_TYPE,
  NOTHING,
  NUMBER,
  objectsOf,
  plain,
  ranged,
  STRING,
  TEXT,
  TRUE,
  TRUTHY,
  TYPE_NAMES,
  type Type,
  UNLISTED,
} from "../values/types.js";
import type { Scope } from "./scope.js";
import type { World } from "./world.js";

const SEARCHES: ReadonlyMap<string, LuaFunction> = new Map<string, LuaFunction>([
  ["string.sub", stringSub],
  ["string.find", stringFind],
  ["string.match", stringMatch],
  ["string.gsub", stringGsub],
]);
export const DEEPEST_TEST = 8;
export const LONGEST_KEY = 200;

function constantOf(world: World, node: Expression, depth = 0): Value {
  const inner = (part: Expression): Value => (depth < DEEPEST_TEST ? constantOf(world, part, depth + 1) : undefined);
  if (node.kind === "paren") return inner(node.inner);
  if (node.kind === "binary" && node.operator === "..") {
    const [left, right] = [node.left, node.right].map(inner);
    return typeof left === "string" && typeof right === "string" ? left + right : undefined;
  }
  if (node.kind === "method" && node.method.value === "rep" && node.args.length === 1) {
    const [text, count] = [node.object, node.args[0]].map(inner);
    const isShort = typeof text === "string" && typeof count === "number" && text.length * count <= LONGEST_KEY;
    return isShort && world.trusts("string.rep") ? text.repeat(Math.max(count, 0)) : undefined;
  }
  if (node.kind === "unary" && node.operator === "-" && node.operand.kind === "integer")
    return -Number(node.operand.value);
  return node.kind === "integer"
    ? Number(node.value)
    : node.kind === "string" || node.kind === "boolean"
      ? node.value
      : undefined;
}

/** What the expression, which has just been read, may give. */
export function valuesOf(scope: Scope, node: Expression): Flow {
  const { world } = scope;
  if (node.kind === "string") return world.solver.single(world.literal(node.value));
  const known = literalType(node);
  return known ? world.constant(known) : (world.flows.get(node)?.at(-1) ?? world.anything);
}

function typeNames(scope: Scope, subject: Expression): Flow {
  const { world } = scope;
  const [values, names] = [valuesOf(scope, subject), new Flow()];
  for (const [name, bits] of TYPE_NAMES)
    world.solver.when(values, bits, () => world.solver.addObject(names, world.literal(name)));
  return names;
}

/** `key:sub(1, 2)` and its like, for the keys that are known. */
export function searched(scope: Scope, node: Call | MethodCall, textsOf = valuesOf): Flow | undefined {
  const { world } = scope;
  const { solver } = world;
  const name = (node.kind === "call" ? world.names.libraryPathOf(node.callee) : `string.${node.method.value}`) ?? "";
  const [subject, ...rest] = argumentsOf(node);
  const search = SEARCHES.get(name);
  const args = rest.map((arg) => constantOf(world, arg));
  if (search === undefined || args.length === 0 || args.includes(undefined) || !world.trusts(name)) return undefined;
  const [texts, found] = [textsOf(scope, subject), new Flow()];
  const own = valuesOf(scope, node);
  const giveUp = (): void => solver.connect(own, found);
  solver.when(texts, EVERYTHING & ~STRING, giveUp);
  solver.forEach(texts, (text) => {
    if (text.kind !== "literal" || text.value.length > LONGEST_KEY) return giveUp();
    try {
      const result = first(search(text.value, ...args));
      if (typeof result === "string") solver.addObject(found, world.literal(result));
      else solver.addType(found, typeof result === "number" ? ranged(INT, result, result) : NIL_TYPE);
    } catch (error) {
      if (!(error instanceof LuaError)) throw error;
    }
  });
  return found;
}

/** The one value that the type has, if it is a string, an integer or nil. */
function soleValue({ bits, low, high, objects }: Type): unknown {
  if (bits === STRING) return objects.length === 1 ? objects[0] : undefined;
  return bits === NIL ? NIL_TYPE : bits === INT && low === high && Number.isSafeInteger(low) ? low : undefined;
}

function equality(a: Type, b: Type, [same, different]: readonly number[]): Type {
  if (a.bits === 0 || b.bits === 0) return NOTHING;
  const mayBeSameText =
    may(a, STRING) &&
    may(b, STRING) &&
    (may(a, UNLISTED) || may(b, UNLISTED) || objectsOf(a, "literal").some((text) => b.objects.includes(text)));
  const mayBeSameNumber = may(a, NUMBER) && may(b, NUMBER) && !(a.low > b.high || a.high < b.low);
  // Tables may have a `__eq`.
  const mayBeSame =
    mayBeSameText || mayBeSameNumber || may(a, b.bits & ~(TEXT | NUMBER)) || may(a, LOST) || may(b, LOST);
  const mayDiffer = soleValue(a) === undefined || soleValue(a) !== soleValue(b);
  return plain((mayBeSame ? same : 0) | (mayDiffer ? different : 0));
}

function combined(scope: Scope, node: Binary, depth: number): Flow | undefined {
  const { solver } = scope.world;
  const { operator, left, right } = node;
  const isEquality = operator === "==" || operator === "~=";
  if (!isEquality && operator !== "and" && operator !== "or") return undefined;
  const known = [left, right].map((side) => verdictOf(scope, side, depth + 1));
  const namesKey =
    isEquality && (left.kind === "string" || right.kind === "string" || (right.kind === "nil" && scope.isReflective));
  if (!namesKey && known.every((side) => side === undefined)) return undefined;
  const [a, b] = [left, right].map((side, index) => known[index] ?? valuesOf(scope, side));
  if (isEquality)
    return solver.derived([a, b], () => equality(a, b, operator === "==" ? [TRUE, FALSE] : [FALSE, TRUE]));
  const value = solver.filtered(a, operator === "and" ? FALSY : TRUTHY);
  solver.when(a, operator === "and" ? TRUTHY : FALSY, () => solver.connect(b, value));
  return value;
}

/** The values of an expression that has just been read, where this can tell them more closely than its own flow. */
export function verdictOf(scope: Scope, node: Expression, depth = 0): Flow | undefined {
  const { world } = scope;
  if (!scope.isParticular || depth > DEEPEST_TEST) return undefined;
  const variable = world.names.local(node);
  if (variable !== undefined)
    return scope.cellOf(variable).tested ?? (scope.isReflective ? valuesOf(scope, node) : undefined);
  if (node.kind === "binary") return combined(scope, node, depth);
  if (node.kind === "call" && node.args.length === 1 && world.isLibrary(node.callee, "type"))
    return typeNames(scope, node.args[0]);
  if (node.kind === "call" || node.kind === "method") return searched(scope, node);
  const operand =
    node.kind === "unary" && node.operator === "not" ? verdictOf(scope, node.operand, depth + 1) : undefined;
  return (
    operand &&
    world.solver.derived([operand], () => plain((may(operand, FALSY) ? TRUE : 0) | (may(operand, TRUTHY) ? FALSE : 0)))
  );
}
