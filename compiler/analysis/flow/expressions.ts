/** The constraints of expressions. */

import { cutsOf } from "../../syntax/chains.js";
import {
  type Binary,
  type BinaryOperator,
  type Call,
  type Expression,
  type Index,
  isMultiValued,
  type MethodCall,
  type Unary,
  type Vararg,
} from "../../syntax/tree.js";
import { GLOBALS, isStandIn } from "../source/names.js";
import { literalType } from "../values/literals.js";
import { arithmeticType, bitwiseType, complementType, negatedType } from "../values/numbers.js";
import { Closure, Flow, type Pack } from "../values/objects.js";
import {
  BOOLEAN_TYPE,
  FALSY,
  may,
  NIL,
  NOTHING,
  NUMBER,
  SIZE_TYPE,
  STRING,
  STRING_TYPE,
  TABLE,
  TRUTHY,
  type Type,
  UNKNOWN,
} from "../values/types.js";
import { invokeMethod, readField, readKey, siteField } from "./access.js";
import { invoke, triggerEvent } from "./calls.js";
import { expectAdoption, noteMetatable, readConstructor } from "./constructors.js";
import { listPack, shiftedPack } from "./packs.js";
import type { Scope, State } from "./scope.js";
import { spellingsOf } from "./spellings.js";
import { verdictOf } from "./verdicts.js";
import { type Actor, append } from "./world.js";

const STEPS_PER_EXPRESSION = 8;
/** The globals that lead to all others. */
const DOORS = ["_G", "package"];

export const EVENTS: Readonly<Record<Exclude<BinaryOperator, "and" | "or">, string>> = {
  "+": "__add",
  "-": "__sub",
  "*": "__mul",
  "/": "__div",
  "//": "__idiv",
  "%": "__mod",
  "^": "__pow",
  "&": "__band",
  "|": "__bor",
  "~": "__bxor",
  "<<": "__shl",
  ">>": "__shr",
  "..": "__concat",
  "==": "__eq",
  "~=": "__eq",
  "<": "__lt",
  ">": "__lt",
  "<=": "__le",
  ">=": "__le",
};

/** What an operator gives where no metamethod is involved. */
function binaryType(operator: keyof typeof EVENTS, left: Type, right: Type): Type {
  switch (operator) {
    case "+":
    case "-":
    case "*":
    case "/":
    case "//":
    case "%":
    case "^":
      return arithmeticType(operator, left, right);
    case "&":
    case "|":
    case "~":
    case "<<":
    case ">>":
      return bitwiseType(operator, left, right);
    case "..":
      return may(left, NUMBER | STRING) && may(right, NUMBER | STRING) ? STRING_TYPE : NOTHING;
    default:
      return BOOLEAN_TYPE;
  }
}

/** The operators of a chain that leans left, innermost first. */
export function leftSpine(node: Binary): Binary[] {
  const spine: Binary[] = [];
  for (let link: Expression = node; link.kind === "binary"; link = link.left) spine.push(link);
  return spine.reverse();
}

function applyBinary(
  scope: Scope,
  node: Binary,
  left: Flow,
  previous: Binary | undefined,
  assumed: State | undefined,
): [Flow, State | undefined] {
  const { solver } = scope.world;
  const { operator } = node;
  if (operator === "and" || operator === "or") {
    const before = scope.state;
    // In `a and b and c`, what `a` says is already in the state that `b` was read in.
    const isChained = previous?.operator === operator && assumed !== undefined;
    const verdict = verdictOf(scope, node.left) ?? left;
    if (isChained) scope.state = assumed;
    if (verdict !== left) scope.gateOn(verdict, operator === "and" ? TRUTHY : FALSY);
    scope.assume(isChained ? previous.right : node.left, operator === "and");
    const right = readExpression(scope, node.right);
    const inside = scope.state;
    scope.state = before;
    const value = new Flow();
    const decisive = operator === "and" ? FALSY : TRUTHY;
    solver.when(verdict, decisive, () => solver.connect(left, value, decisive));
    solver.when(verdict, operator === "and" ? TRUTHY : FALSY, () => solver.connect(right, value));
    return [value, inside];
  }
  const right = readExpression(scope, node.right);
  const value = solver.derived([left, right], () => binaryType(operator, left, right));
  if (operator === "..") {
    // A `__concat` may give any ending.
    const { endings } = scope.world;
    endings.set(value, solver.joined([endings.get(right) ?? right, solver.filtered(left, TABLE | UNKNOWN)]));
  }
  let handled = value;
  if (operator === ".." && node.left.kind === "string") {
    handled = new Flow();
    solver.connect(handled, value);
    scope.world.beginnings.set(value, { prefix: node.left.value, others: handled });
  }
  const actor = scope.actor(node);
  const event = EVENTS[operator];
  const sides = operator === ">" || operator === ">=" ? [right, left] : [left, right];
  const args = event === "__eq" ? sides.map((side) => solver.filtered(side, TABLE | UNKNOWN)) : sides;
  const trigger = (): void =>
    triggerEvent(
      actor,
      event,
      solver.joined(args),
      args,
      ["__eq", "__lt", "__le"].includes(event) ? undefined : handled,
    );
  if (event === "__eq") solver.when(left, TABLE | UNKNOWN, () => solver.when(right, TABLE | UNKNOWN, trigger));
  else trigger();
  if (event === "__le") triggerEvent(actor, "__lt", solver.joined(args), [args[1], args[0]]);
  return [value, undefined];
}

function readBinary(scope: Scope, node: Binary): Flow {
  const spine = leftSpine(node);
  let value = readExpression(scope, spine[0].left);
  let assumed: State | undefined;
  spine.forEach((link, index) => {
    [value, assumed] = applyBinary(scope, link, value, spine[index - 1], assumed);
    if (link !== node) append(scope.world.flows, link, value);
  });
  return value;
}

export function lengthOf(actor: Actor, operand: Flow): Flow {
  const { solver } = actor.world;
  const value = solver.derived([operand], () => (may(operand, STRING | TABLE) ? SIZE_TYPE : NOTHING));
  triggerEvent(actor, "__len", solver.filtered(operand, TABLE | UNKNOWN), [operand, operand], value);
  return value;
}

function readUnary(scope: Scope, node: Unary): Flow {
  const { world } = scope;
  const operand = readExpression(scope, node.operand);
  if (node.operator === "not") return world.constant(BOOLEAN_TYPE);
  if (node.operator === "#") {
    world.lengths.add(node);
    return lengthOf(scope.actor(node), operand);
  }
  const isMinus = node.operator === "-";
  const value = world.solver.derived([operand], () => (isMinus ? negatedType : complementType)(operand));
  triggerEvent(scope.actor(node), isMinus ? "__unm" : "__bnot", operand, [operand, operand], value);
  return value;
}

/** Code that never runs, such as a library's reloader, must not cost the cart all that it knows of its globals. */
function onceReached({ world, instance }: Scope, read: () => Flow): Flow {
  const value = new Flow();
  world.solver.when(instance.reached, NIL, () => world.solver.connect(read(), value));
  return value;
}

/** `self[self.state .. "_update"]` reaches only the fields that the known states spell. */
export function readComputedKey(scope: Scope, key: Expression): Flow {
  const value = readExpression(scope, key);
  if (key.kind !== "binary" || key.operator !== ".." || (key.right.kind === "string") === (key.left.kind === "string"))
    return value;
  const spelled = spellingsOf(scope, key);
  const beginning = scope.world.beginnings.get(value);
  if (beginning !== undefined) scope.world.beginnings.set(spelled, beginning);
  scope.world.flows.get(key)?.splice(-1, 1, spelled);
  return spelled;
}

function readIndex(scope: Scope, node: Index): Flow {
  const { world } = scope;
  const { object, key } = node;
  world.reads.add(node);
  if (object === GLOBALS && key.kind === "string") {
    const actor = scope.actor(node);
    const read = (): Flow => siteField(actor, world.libraryTable("_G"), key.value);
    return DOORS.includes(key.value) ? onceReached(scope, read) : read();
  }
  const base = readExpression(scope, object);
  const computed = key.kind === "string" ? key.value : readComputedKey(scope, key);
  scope.noteIndexed(object);
  const actor = scope.actor(node);
  return typeof computed === "string" ? readField(actor, base, computed) : readKey(actor, base, computed);
}

function readCall(scope: Scope, node: Call | MethodCall): Pack {
  const { world } = scope;
  const head = readExpression(scope, node.kind === "call" ? node.callee : node.object);
  const lookup = scope.actor(node);
  if (node.kind === "method") scope.noteIndexed(node.object);
  noteMetatable(world, node);
  const checkAdoption = node.kind === "method" ? expectAdoption(scope, node) : undefined;
  const given = readList(scope, node.args);
  const isRequire = node.kind === "call" && node.args.length > 0 && world.isLibrary(node.callee, "require");
  const args = isRequire ? listPack(world.solver, [spellingsOf(scope, node.args[0])]) : given;
  // A method is looked up before the arguments run, so the call must not count on what they assign.
  const { action } = node.kind === "method" ? lookup : scope.actor(node);
  const call = { world, args, action, how: "direct", depth: 0 } as const;
  scope.pass({ call: action });
  if (node.kind === "call") return invoke(scope.gated(head), call);
  const member = world.names.asIndex(node);
  const method = new Flow();
  world.reads.add(member);
  append(world.flows, member, method);
  checkAdoption?.(head, method, world.flows.get(node.args[0])?.at(-1) as Flow);
  return invokeMethod(scope.gated(head), node.method.value, method, call);
}

function readAhead(scope: Scope, node: Expression): void {
  for (const cut of cutsOf(node, (part) => scope.readAhead.has(part)))
    scope.readAhead.set(cut, readExpression(scope, cut));
}

export function readPack(scope: Scope, node: Call | MethodCall | Vararg): Pack {
  const { world, instance } = scope;
  readAhead(scope, node);
  const pack =
    node.kind === "vararg"
      ? shiftedPack(world.solver, instance.args, instance.closure?.node.params.length ?? 0)
      : readCall(scope, node);
  append(world.packs, node, pack);
  append(world.flows, node, pack.at(0));
  return pack;
}

export function readList(scope: Scope, nodes: readonly Expression[]): Pack {
  const last = nodes.at(-1);
  const isOpen = last !== undefined && isMultiValued(last);
  const items = (isOpen ? nodes.slice(0, -1) : nodes).map((node) => readExpression(scope, node));
  return listPack(scope.world.solver, items, isOpen ? readPack(scope, last) : undefined);
}

function readCompound(scope: Scope, node: Expression): Flow {
  const { world } = scope;
  switch (node.kind) {
    case "name": {
      const variable = world.names.local(node);
      if (variable !== undefined) return scope.read(variable, node);
      if (world.names.isGlobalsTable(node)) return onceReached(scope, () => world.tableFlow(world.libraryTable("_G")));
      return isStandIn(node) ? world.libraryValue(node.name) : readExpression(scope, world.names.asIndex(node));
    }
    case "index":
      return readIndex(scope, node);
    case "binary":
      return readBinary(scope, node);
    case "unary":
      return readUnary(scope, node);
    case "table":
      return readConstructor(scope, node);
    case "function": {
      const closure = new Closure(node, scope.module, scope.instance, scope.runsOnce, scope.frame);
      world.closures.push(closure);
      return world.solver.single(closure);
    }
    default:
      return readPack(scope, node.kind === "paren" ? node.inner : (node as Vararg)).at(0);
  }
}

/** The first value of an expression. */
export function readExpression(scope: Scope, node: Expression): Flow {
  const { world } = scope;
  world.solver.spend(STEPS_PER_EXPRESSION);
  const ahead = scope.readAhead.size > 0 ? scope.readAhead.get(node) : undefined;
  if (ahead !== undefined) return ahead;
  if (node.kind === "string") return world.solver.single(world.literal(node.value));
  const known = literalType(node);
  if (known !== undefined) return world.constant(known);
  if (isMultiValued(node)) return readPack(scope, node).at(0);
  readAhead(scope, node);
  const value = readCompound(scope, node);
  append(world.flows, node, value);
  return value;
}
