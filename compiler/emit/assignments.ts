/** Declarations and assignments. */
import { propertyOf } from "../../runtime/lua/keys.js";
import { isPop } from "../analysis/flow/statements.js";
import { GLOBALS } from "../analysis/names.js";
import type { Variable } from "../analysis/program.js";
import { may, NIL } from "../analysis/types.js";
import type { Assign, Expression, Index, Local, Name } from "../syntax/tree.js";
import { ASSIGN, annotation, applied, at, COMMA, type Code, isLiteral, isSimple, NIL_CODE, type Text } from "./code.js";
import type { Binding, Emitter } from "./context.js";
import { toSlot } from "./convert.js";
import { describe, nilMessage } from "./describe.js";
import { emitExpression, isReadLate } from "./expressions.js";
import { emitFunctionDeclaration } from "./functions.js";
import { readable } from "./indexing.js";
import { hasSite, typeSyntax } from "./marks.js";
import { storeInto, storeVariable, variableOf } from "./stores.js";
import { emitList, type Values } from "./values.js";

export function emitEffects(e: Emitter, effects: readonly Text[], mark = ""): void {
  for (const { text } of effects)
    if (!isSimple({ text, precedence: COMMA }))
      e.line(`${mark}${/^(?:\{|function\b)/.test(text) ? `(${text})` : text};`);
}

/** The items, once any surplus expressions after them have been evaluated. */
export function materialised(e: Emitter, { items, leftover }: Values): readonly Code[] {
  if (leftover.length === 0) return items;
  const constants = items.map((code) => e.constant(code));
  emitEffects(e, leftover);
  return constants;
}

export function bind(e: Emitter, variable: Variable, declared = e.types.ofSlot(e.facts.slotOf(variable))): Binding {
  const binding = { name: e.module.scopes.declare(variable.name), declared };
  e.module.bindings.set(variable, binding);
  return binding;
}

/** A variable that has no value yet. TypeScript cannot see that a call assigns it before it is read. */
export function emptyDeclaration({ name, declared }: Binding, isReadHere: boolean): string {
  const needsPromise = isReadHere && !declared.includes("undefined") && !declared.includes("Value");
  return `let ${name}${needsPromise ? typeSyntax("!") : ""}${annotation(declared)};`;
}

export function declareLocal(e: Emitter, name: Name, value: Code | undefined, mark = ""): void {
  const variable = e.facts.names.declared(name);
  const slot = e.facts.slotOf(variable);
  const converted =
    value && (value.text !== "undefined" || variable.writes.length === 0) ? toSlot(e, value, slot) : undefined;
  const binding = bind(e, variable);
  if (converted === undefined) e.line(mark + emptyDeclaration(binding, true));
  else
    e.line(
      `${mark}${variable.writes.length === 0 ? "const" : "let"} ${binding.name}${annotation(binding.declared)} = ${at(ASSIGN, converted)};`,
    );
}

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

export function emitLocal(e: Emitter, { names, values }: Local, mark: string): void {
  const items = materialised(
    e,
    emitList(
      e,
      values,
      names.length,
      names.map((name, position) => titleFor(name, values[position])),
    ),
  );
  names.forEach((name, position) => {
    declareLocal(e, name, items[position] ?? (values.length > 0 ? NIL_CODE : undefined), mark);
  });
}

/** `t[#t + 1] = value` and `t[#t] = nil` on a list with no holes. */
function emitAtEnd(e: Emitter, statement: Assign, target: Index): Text | undefined {
  const access = e.facts.writing(target);
  const { names } = e.facts;
  const pops = isPop(names, statement);
  if (
    access.kind !== "element" ||
    access.shape.form !== "list" ||
    access.shape.density !== "dense" ||
    !(pops || names.isAtEnd(target, 1))
  )
    return undefined;
  const table = emitExpression(e, target.object);
  const message = nilMessage("get length of", describe(e, target.object));
  if (pops) return applied(`${readable(e, table, access.shape, target.key.line, "", message)}.pop`, []);
  const [value, hasEffects] = e.watching(() => emitExpression(e, statement.values[0]));
  if (hasEffects) return storeInto(e, target, table, emitExpression(e, target.key), value, false);
  return applied(`${readable(e, table, access.shape, target.key.line, "", message)}.push`, [
    toSlot(e, value, access.shape.items),
  ]);
}

function emitSingle(e: Emitter, statement: Assign): Text {
  const [target] = statement.targets;
  const [source] = statement.values;
  const emitValue = (): Code => emitExpression(e, source, titleFor(target, source));
  const variable = target.kind === "name" ? variableOf(e, target) : undefined;
  if (variable !== undefined) return storeVariable(e, variable, emitValue());
  const index = e.facts.names.indexOf(target) as Index;
  const atEnd = emitAtEnd(e, statement, index);
  if (atEnd !== undefined) return atEnd;
  const parts = emitTargetParts(e, index);
  const [value, hasEffects] = e.watching(emitValue);
  const areLate = [
    isReadLate(e, index.object, source, index.key.kind === "string"),
    isReadLate(e, index.key, source),
  ].map((isLate) => hasEffects && isLate);
  if (!areLate.includes(true)) return storeInto(e, index, parts[0], parts[1], value, !hasEffects);
  const [table, key] = parts.map((part, side) => (areLate[side] || isLiteral(part) ? part : e.constant(part)));
  return storeInto(e, index, table, key, e.constant(value), true);
}

interface Place {
  readonly store: (value: Code) => Text;
  /** Matches emitted code that may read it. */
  readonly word: string | undefined;
}

/** A target's table and key. Lua reads an upvalue that holds the table after it has evaluated the key. */
function emitTargetParts(e: Emitter, index: Index): [table: Code, key: Code] {
  const table = emitExpression(e, index.object);
  const [key, hasEffects] = e.watching(() => emitExpression(e, index.key));
  return [table, hasEffects && isReadLate(e, index.object, index.key, true) ? e.constant(key) : key];
}

/** Evaluates a target's table and key, unless nothing in the statement can change them or Lua reads them at the store. */
function placeOf(
  e: Emitter,
  targets: readonly (Name | Index)[],
  position: number,
  sources: readonly Expression[],
): Place {
  const { names } = e.facts;
  const target = targets[position];
  const variable = target.kind === "name" ? variableOf(e, target) : undefined;
  if (variable !== undefined)
    return { store: (value) => storeVariable(e, variable, value), word: variable.binding.name };
  const index = names.indexOf(target) as Index;
  const later = targets.slice(position + 1);
  const isAmong = (nodes: readonly Expression[], local: Variable): boolean =>
    nodes.some((node) => names.local(node) === local);
  const parts = [index.object, index.key];
  const areLate = parts.map((part, side) => {
    const local = names.local(part);
    // Lua copies a variable that a target further right assigns.
    if (local === undefined || isAmong(later, local)) return false;
    return [...later, ...sources].some((node) => isReadLate(e, part, node, side === 0 && index.key.kind === "string"));
  });
  const [table, key] = emitTargetParts(e, index).map((code, side) => {
    const part = parts[side];
    const local = names.local(part);
    const isSteady =
      part === GLOBALS ||
      isLiteral(code) ||
      part.kind === "string" ||
      (local !== undefined && !isAmong(targets, local) && (local.owner === e.node || local.writes.length === 0));
    return isSteady || areLate[side] ? code : e.constant(code);
  });
  const access = e.facts.writing(index);
  const isPlain =
    access.kind === "field" &&
    !access.shape.isWalked &&
    !areLate.includes(true) &&
    !may(table.type, NIL) &&
    index.key.kind === "string" &&
    /^\w+$/.test(index.key.value);
  return {
    store: (value) => storeInto(e, index, table, key, value, true),
    word: isPlain ? propertyOf(index.key.value) : undefined,
  };
}

/** Lua evaluates everything first, and then stores from right to left. */
export function assignAll(
  e: Emitter,
  targets: readonly (Name | Index)[],
  sources: readonly Expression[],
  mark = "",
): void {
  const places = targets.map((_, position) => placeOf(e, targets, position, sources));
  const [values, hasEffects] = e.watching(() => emitList(e, sources, targets.length));
  const items = targets.map((_, position) => values.items[position] ?? NIL_CODE);
  // One store after another reads better, and does the same where no value can tell.
  const isIndependent = places.every(({ word }, position) => {
    const later = [
      ...items.slice(position + 1).map(({ text }) => text),
      ...places.slice(position + 1).map((place) => place.word ?? ""),
    ];
    return word !== undefined && later.every((text) => !hasSite(text) && !text.split(/[^\w$]+/).includes(word));
  });
  if (isIndependent && !hasEffects && values.leftover.length === 0) {
    emitEffects(
      e,
      places.map(({ store }, position) => store(items[position])),
      mark,
    );
    return;
  }
  const held = items.map((code) => (isLiteral(code) ? code : e.constant(code)));
  emitEffects(e, values.leftover);
  emitEffects(e, places.map(({ store }, position) => store(held[position])).reverse(), mark);
}

/** Whether the targets are globals that only this statement assigns, before any read, so that it can declare them. */
export function isDeclaration(e: Emitter, { targets }: Assign): boolean {
  return targets.every((target) => {
    if (target.kind !== "name" || e.facts.names.indexOf(target)?.object !== GLOBALS) return false;
    const slot = e.facts.globalVariables.get(target.name);
    return (
      slot !== undefined && !may(slot.type, NIL) && e.module.module.scopes.globals.get(target.name)?.writes.length === 1
    );
  });
}

function declareGlobals(e: Emitter, targets: readonly Name[], values: readonly Expression[], mark: string): void {
  const variables = targets.map((target) => variableOf(e, target) as NonNullable<ReturnType<typeof variableOf>>);
  const [value] = values;
  if (values.length === 1 && value.kind === "function") {
    emitFunctionDeclaration(e, value, variables[0].binding.name, `function '${targets[0].name}'`, mark);
    return;
  }
  const items = materialised(e, emitList(e, values, targets.length));
  variables.forEach(({ slot, binding }, position) => {
    const converted = toSlot(e, items[position] ?? NIL_CODE, slot);
    e.line(`${mark}const ${binding.name}${annotation(binding.declared)} = ${at(ASSIGN, converted)};`);
  });
}

export function emitAssign(e: Emitter, statement: Assign, mark: string): void {
  const { targets, values } = statement;
  if (e.module.declarations.has(statement)) {
    declareGlobals(e, targets as Name[], values, mark);
  } else if (targets.length === 1 && values.length === 1) {
    emitEffects(e, [emitSingle(e, statement)], mark);
  } else {
    assignAll(e, targets, values, mark);
  }
}
