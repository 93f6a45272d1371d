/** Declarations and assignments. */
import { propertyOf } from "../../../runtime/lua/keys.js";
import { isPop } from "../../analysis/flow/statements.js";
import { GLOBALS } from "../../analysis/source/names.js";
import type { Variable } from "../../analysis/source/program.js";
import { may, NIL, NUMBER, only } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { contains } from "../../output/walk.js";
import type { Assign, Expression, Index, Local, Name } from "../../syntax/tree.js";
import { type Code, isLiteral, mayFail, NIL_CODE } from "../core/code.js";
import type { Context } from "../core/context.js";
import { toSlot } from "../core/convert.js";
import { describe, nilMessage } from "../core/describe.js";
import { isReadLate } from "../core/order.js";
import { evaluateAll, lowerList, materialised } from "../core/values.js";
import { declareLocal, type Storage, storageOf, storeVariable } from "../core/variables.js";
import { declareFunction } from "../expressions/definitions.js";
import { memberOf } from "../tables/access.js";
import { storeInto } from "../tables/stores.js";

/** How a traceback names a function that is stored in the target. */
function titleFor(target: Expression, value: Expression | undefined): string | undefined {
  const path = (node: Expression, separator = "."): string =>
    node.kind === "name"
      ? node.name
      : node.kind === "index" && node.key.kind === "string"
        ? `${path(node.object)}${separator}${node.key.value}`
        : "?";
  return value?.kind === "function"
    ? `function '${path(target, value.isMethod ? ":" : ".")}'`.replaceAll("\n", " ")
    : undefined;
}

export function lowerLocal(cx: Context, { names, values }: Local): void {
  const titles = names.map((name, position) => titleFor(name, values[position]));
  const items = materialised(cx, lowerList(cx, values, names.length, titles));
  names.forEach((name, position) => {
    declareLocal(cx, name, items[position] ?? (values.length > 0 ? NIL_CODE : undefined));
  });
}

/** `t[#t + 1] = value` and `t[#t] = nil` on a list with no holes. */
function lowerAtEnd(cx: Context, statement: Assign, target: Index): ts.Operand | undefined {
  const access = cx.facts.writing(target);
  const { names } = cx.facts;
  const pops = isPop(names, statement);
  if (access.kind !== "element" || access.shape.form !== "list" || access.shape.density !== "dense") return undefined;
  if (!pops && !names.isAtEnd(target, 1)) return undefined;
  const table = cx.expression(target.object);
  const message = nilMessage("get length of", describe(cx, target.object));
  const method = (name: string): ts.Member =>
    memberOf(cx, table, access.shape, name, { line: target.key.line, message });
  if (pops) return ts.call(method("pop"), []);
  const [value, hasEffects] = cx.watching(() => cx.expression(statement.values[0]));
  if (hasEffects) return storeInto(cx, target, table, cx.expression(target.key), value);
  return ts.call(method("push"), [toSlot(cx, value, access.shape.items)]);
}

function lowerSingle(cx: Context, statement: Assign): ts.Operand {
  const [target] = statement.targets;
  const [source] = statement.values;
  const lowerValue = (): Code => cx.expression(source, titleFor(target, source));
  const variable = target.kind === "name" ? storageOf(cx, target) : undefined;
  if (variable !== undefined) return storeVariable(cx, variable, lowerValue());
  const index = cx.facts.names.indexOf(target) as Index;
  const atEnd = lowerAtEnd(cx, statement, index);
  if (atEnd !== undefined) return atEnd;
  const parts = lowerTargetParts(cx, index);
  const [value, hasEffects] = cx.watching(lowerValue);
  const areLate = [
    isReadLate(cx, index.object, source, index.key.kind === "string"),
    isReadLate(cx, index.key, source),
  ].map((isLate) => hasEffects && isLate);
  if (!areLate.includes(true)) return storeInto(cx, index, parts[0], parts[1], value);
  const [table, key] = parts.map((part, side) => (areLate[side] || isLiteral(part) ? part : cx.constant(part)));
  return storeInto(cx, index, table, key, cx.constant(value));
}

interface Place {
  readonly store: (value: Code) => ts.Operand;
  /** The variable or, with a dot, the property that it is, if a store changes nothing else. */
  readonly word: string | undefined;
}

/** A target's table and key. Lua reads an upvalue that holds the table after it has evaluated the key. */
function lowerTargetParts(cx: Context, index: Index): [table: Code, key: Code] {
  const table = cx.expression(index.object);
  const [key, hasEffects] = cx.watching(() => cx.expression(index.key));
  return [table, hasEffects && isReadLate(cx, index.object, index.key, true) ? cx.constant(key) : key];
}

/** Evaluates a target's table and key, unless nothing in the statement can change them or Lua reads them at the store. */
function placeOf(
  cx: Context,
  targets: readonly (Name | Index)[],
  position: number,
  sources: readonly Expression[],
  isShared: boolean,
): Place {
  const { names } = cx.facts;
  const target = targets[position];
  const variable = target.kind === "name" ? storageOf(cx, target) : undefined;
  if (variable !== undefined)
    return { store: (value) => storeVariable(cx, variable, value), word: variable.binding.name };
  const index = names.indexOf(target) as Index;
  const later = targets.slice(position + 1);
  const isAmong = (nodes: readonly Expression[], local: Variable): boolean =>
    nodes.some((node) => names.local(node) === local);
  const parts = [index.object, index.key];
  const areLate = parts.map((part, side) => {
    const local = names.local(part);
    // Lua copies a variable that a target further right assigns.
    if (local === undefined || isAmong(later, local)) return false;
    return [...later, ...sources].some((node) => isReadLate(cx, part, node, side === 0 && index.key.kind === "string"));
  });
  const [table, key] = lowerTargetParts(cx, index).map((code, side) => {
    const part = parts[side];
    const local = names.local(part);
    const isSteady =
      isShared ||
      part === GLOBALS ||
      isLiteral(code) ||
      part.kind === "string" ||
      (local !== undefined && !isAmong(targets, local) && (local.owner === cx.node || local.writes.length === 0));
    return isSteady || areLate[side] ? code : cx.constant(code);
  });
  const access = cx.facts.writing(index);
  const member = cx.facts.classes.accesses.get(index);
  const isUnordered =
    member?.target === "instance"
      ? !member.classes.some(({ family }) => cx.facts.classes.walked.has(family))
      : access.kind === "field" && !access.shape.isWalked;
  const isPlain =
    isUnordered && !areLate.includes(true) && (isShared || !may(table.type, NIL)) && index.key.kind === "string";
  return {
    store: (value) => storeInto(cx, index, table, key, value),
    word: isPlain ? `.${propertyOf(index.key.value)}` : undefined,
  };
}

/** Whether the targets are fields of one table, whose path gives the same, or fails the same, at each of the stores. */
function shareTable(cx: Context, targets: readonly (Name | Index)[], sources: readonly Expression[]): boolean {
  const { facts } = cx;
  const [first] = targets;
  const keys = targets.flatMap((target) =>
    target.kind === "index" &&
    first.kind === "index" &&
    target.key.kind === "string" &&
    facts.names.isSamePath(target.object, first.object) &&
    target.line === first.line &&
    facts.writing(target).kind === "field"
      ? [target.key.value]
      : [],
  );
  if (first?.kind !== "index" || keys.length < targets.length || !facts.isInert(first.object)) return false;
  for (let part = facts.names.indexOf(first.object); part; part = facts.names.indexOf(part.object))
    if (part.key.kind === "string" && keys.includes(part.key.value)) return false;
  return sources.every((source) => isQuiet(cx, source));
}

/** Whether it runs none of the cart's code. */
function isQuiet(cx: Context, node: Expression): boolean {
  const isNumber = (part: Expression): boolean => only(cx.facts.typeOf(part), NUMBER) && isQuiet(cx, part);
  if (node.kind === "binary") return node.left.kind !== "binary" && isNumber(node.left) && isNumber(node.right);
  if (node.kind === "unary") return isNumber(node.operand);
  if (node.kind === "table") return node.fields.length === 0;
  return ["nil", "boolean", "integer", "float", "string"].includes(node.kind) || cx.facts.isInert(node);
}

function mayRead({ expression }: Code, word: string): boolean {
  return contains(
    expression,
    (node) => (node.kind === "name" ? node.name : node.kind === "member" && `.${node.property}`) === word,
  );
}

/** Lua evaluates everything first, and then stores from right to left. */
export function assignAll(cx: Context, targets: readonly (Name | Index)[], sources: readonly Expression[]): void {
  const isShared = shareTable(cx, targets, sources);
  const places = targets.map((_, position) => placeOf(cx, targets, position, sources, isShared));
  const [values, hasEffects] = cx.watching(() => lowerList(cx, sources, targets.length));
  const items = targets.map((_, position) => values.items[position] ?? NIL_CODE);
  // One store after another reads better, and does the same where no value can tell.
  const isIndependent = places.every(
    ({ word }, position) =>
      word !== undefined &&
      items.slice(position + 1).every((item) => !mayFail(item) && !mayRead(item, word)) &&
      places.slice(position + 1).every((place) => place.word !== word),
  );
  if (isIndependent && !hasEffects && values.leftover.length === 0) {
    const stores = places.map(({ store }, position) => store(items[position]));
    evaluateAll(cx, stores);
    return;
  }
  const { names } = cx.facts;
  // A jump back to the start of a function assigns its parameters, with no write of the cart's.
  const isFixed = (position: number): boolean => {
    const local = sources[position] && names.local(sources[position]);
    return local?.writes.length === 0 && targets.every((target) => target !== local.declaration);
  };
  const held = items.map((code, position) => (isLiteral(code) || isFixed(position) ? code : cx.constant(code)));
  evaluateAll(cx, values.leftover);
  evaluateAll(cx, places.map(({ store }, position) => store(held[position])).reverse());
}

/** Whether the targets are globals that only this statement assigns, before any read, so that it can declare them. */
export function isDeclaration(cx: Context, { targets }: Assign): boolean {
  return targets.every((target) => {
    if (target.kind !== "name" || cx.facts.names.indexOf(target)?.object !== GLOBALS) return false;
    const slot = cx.facts.globalVariables.get(target.name);
    const writes = cx.module.module.scopes.globals.get(target.name)?.writes;
    return slot !== undefined && !may(slot.type, NIL) && writes?.length === 1;
  });
}

function declareGlobals(cx: Context, targets: readonly Name[], values: readonly Expression[]): void {
  const variables = targets.map((target) => storageOf(cx, target) as Storage);
  const [value] = values;
  if (values.length === 1 && value.kind === "function") {
    declareFunction(cx, value, variables[0].binding.name, `function '${targets[0].name}'`);
    return;
  }
  const items = materialised(cx, lowerList(cx, values, targets.length));
  variables.forEach(({ slot, binding }, position) => {
    cx.add(ts.variable("const", binding.name, binding.declared, toSlot(cx, items[position] ?? NIL_CODE, slot)));
  });
}

export function lowerAssign(cx: Context, statement: Assign): void {
  const { targets, values } = statement;
  if (cx.module.declarations.has(statement)) declareGlobals(cx, targets as Name[], values);
  else if (targets.length === 1 && values.length === 1) evaluateAll(cx, [lowerSingle(cx, statement)]);
  else assignAll(cx, targets, values);
}
