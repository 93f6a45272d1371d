/** Locals, the globals that are variables, and what the library starts with. */
import type { Slot } from "../../analysis/facts/facts.js";
import { FUNCTIONS, runtimeNameOf, VALUES } from "../../analysis/library/catalogue.js";
import { GLOBALS } from "../../analysis/source/names.js";
import type { Variable } from "../../analysis/source/program.js";
import { FLOAT, NUMBER, only, TEXT } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { isSameUnion } from "../../output/types.js";
import type { Expression, Name } from "../../syntax/tree.js";
import { type Code, isNilLiteral, typed } from "./code.js";
import type { Binding, Context, Unit } from "./context.js";
import { fromSlot, toSlot } from "./convert.js";
import { admitsUndefined, T } from "./unions.js";

export interface Storage {
  readonly slot: Slot;
  readonly binding: Binding;
}

/** A function or a constant of the library. */
export function libraryExpression(unit: Unit, name: string): ts.Expression {
  const constant = VALUES.get(name);
  if (constant?.value === Math.PI) return ts.member(ts.name("Math"), "PI");
  if (constant?.value !== undefined) return ts.literal(constant.value);
  const exported = unit.use(runtimeNameOf(name));
  return constant?.isMade ? ts.call(exported, []) : exported;
}

export function lowerLibraryValue(cx: Context, node: Expression, name: string): Code {
  const type = cx.facts.typeOf(node);
  const declared = FUNCTIONS.has(name) ? T.AnyFunction : cx.types.of(type, true);
  return typed(libraryExpression(cx.module, name), type, declared, only(type, FLOAT));
}

export function lowerGlobalsTable(cx: Context, node: Expression): Code {
  const shape = cx.facts.libraryShape("_G");
  cx.module.usesGlobalsTable = true;
  return typed(ts.name("_G"), cx.facts.typeOf(node), shape === undefined ? T.Table : cx.types.ofShape(shape));
}

/** The variable that a name stands for, if it is not a field of a table. */
export function storageOf(cx: Context, name: Name): Storage | undefined {
  const { names, globalVariables } = cx.facts;
  const variable = names.local(name);
  const slot = variable
    ? cx.facts.slotOf(variable)
    : names.indexOf(name)?.object === GLOBALS
      ? globalVariables.get(name.name)
      : undefined;
  return slot && { slot, binding: cx.module.bindings.get(variable ?? name.name) as Binding };
}

export function readVariable(cx: Context, { slot, binding }: Storage, node: Expression): Code {
  const variable = slot.type.bits === 0 ? cx.facts.names.local(node) : undefined;
  const type = (variable && cx.module.guessed.get(variable)) ?? cx.facts.typeOf(node);
  return fromSlot(cx, ts.name(binding.name), slot, type, binding.declared);
}

export function storeVariable(cx: Context, { slot, binding }: Storage, value: Code): ts.Expression {
  const stored = toSlot(cx, value, slot, binding.declared);
  // TypeScript would take the variable for nil from here on, and refuse to see anything else in it.
  const isOnlyNil = isSameUnion(stored.declared, T.undefined) && !isSameUnion(binding.declared, T.undefined);
  return ts.assignment(
    ts.name(binding.name),
    isOnlyNil && !isNilLiteral(stored) ? ts.cast(stored, binding.declared) : stored,
  );
}

export function bind(cx: Context, variable: Variable, declared = cx.types.ofSlot(cx.facts.slotOf(variable))): Binding {
  const owner = cx.facts.classes.selves.get(variable);
  const binding = {
    name: cx.module.nameFor(variable, cx.outer !== undefined),
    declared: owner ? cx.types.classes.instanceOf(owner) : declared,
  };
  cx.module.bindings.set(variable, binding);
  return binding;
}

/** A variable that has no value yet. TypeScript cannot see that a call assigns it before it is read. */
export function emptyDeclaration({ name, declared }: Binding, isReadHere: boolean): ts.Statement {
  return ts.variables("let", {
    ...ts.declarator(name, declared),
    isPromised: isReadHere && !admitsUndefined(declared),
  });
}

export function declareLocal(cx: Context, name: Name, value: Code | undefined): void {
  const variable = cx.facts.names.declared(name);
  const isConstant = variable.writes.length === 0;
  const first =
    value && (isConstant || !isNilLiteral(value)) ? toSlot(cx, value, cx.facts.slotOf(variable)) : undefined;
  const isGuessed = isConstant && first && cx.facts.slotOf(variable).type.bits === 0 && only(first.type, NUMBER | TEXT);
  if (isGuessed) cx.module.guessed.set(variable, first.type);
  const binding = bind(cx, variable, isGuessed ? first.declared : undefined);
  if (first === undefined) cx.add(emptyDeclaration(binding, true));
  else cx.add(ts.variable(isConstant ? "const" : "let", binding.name, binding.declared, first));
}
