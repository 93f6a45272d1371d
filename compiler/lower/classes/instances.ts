/** Makes instances: `new`, `super`, and the fields that a table constructor gives. */
import { propertyOf } from "../../../runtime/lua/keys.js";
import { keysIn } from "../../analysis/classes/survey.js";
import {
  type Allocation,
  type AnyCall,
  type Construction,
  type Conversion,
  commonBases,
  type LuaClass,
  nearestIn,
} from "../../analysis/facts/classes.js";
import { COUNTLESS } from "../../analysis/flow/packs.js";
import { union } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import type { Expression, TableConstructor } from "../../syntax/tree.js";
import { after, asserted, type Code, NIL_CODE, typed } from "../core/code.js";
import type { Context } from "../core/context.js";
import { required, toDynamic, toSlot } from "../core/convert.js";
import { describe, nilMessage } from "../core/describe.js";
import { callSite, type Taker, takingAny, typedArguments } from "../core/typed-calls.js";
import { T } from "../core/unions.js";
import { lowerList } from "../core/values.js";
import { declaredIn, orInherited, slotIn, storeOrClear } from "../tables/members.js";

/** What gives one of the classes, or else the name of the only one. */
export function classValue(cx: Context, node: Expression | undefined, classes: readonly LuaClass[]): Code {
  const declared = cx.types.of(union(classes.map(({ value }) => cx.facts.typeOf(value))), false);
  if (node === undefined)
    return typed(ts.name(cx.types.classes.nameOf(classes[0])), cx.facts.typeOf(classes[0].value), declared);
  return asserted(required(cx, cx.expression(node), node.line, nilMessage("index", describe(cx, node))), declared);
}

function instanceType(cx: Context, classes: readonly LuaClass[]): ts.Union {
  return commonBases(classes).flatMap((owner) => cx.types.classes.instanceOf(owner));
}

function takerOf(
  {
    facts: {
      classes: { constructors },
    },
    types,
  }: Context,
  { classes }: Construction,
): Taker {
  const nodes = [...new Set(classes.map((owner) => constructors.get(nearestIn(constructors, owner) ?? owner)?.node))];
  return nodes.length === 1 ? nodes[0] : nodes.some((node) => node && types.own.of(node)) ? "any" : undefined;
}

function argumentsOf(cx: Context, construction: Construction): ts.Operand[] {
  const { callee, args, count } = construction;
  if (callee === undefined) return typedArguments(cx, undefined, lowerList(cx, args, 0));
  const signature = cx.facts.signatureOf(callee.node);
  const most = signature.isVararg ? COUNTLESS : signature.params.length - callee.skipped;
  const values = lowerList(cx, args, Math.min(most, count ?? most));
  // A maker passes nil for what it is not given.
  const least = signature.isVararg && count !== undefined ? count : signature.leastArguments - callee.skipped;
  const missing = values.rest ? 0 : Math.max(Math.min(least, most) - values.items.length, 0);
  const items = [...values.items, ...Array.from({ length: missing }, () => NIL_CODE)];
  return typedArguments(cx, signature, { ...values, items }, callee.skipped, takerOf(cx, construction));
}

export function lowerConstruction(cx: Context, node: AnyCall, construction: Construction): Code {
  const { target, classes } = construction;
  const type = cx.facts.resultType(node, 0);
  if (target === undefined)
    return typed(ts.call(ts.name("super"), argumentsOf(cx, construction), cx.site(node.line)), type, T.void);
  const value = classValue(cx, target, classes);
  const callee =
    takerOf(cx, construction) === "any" ? ts.cast(value, takingAny(instanceType(cx, classes), true)) : value;
  const made = ts.construct(callee, argumentsOf(cx, construction), callSite(cx, node, false));
  return typed(made, type, instanceType(cx, classes));
}

/** Lowers each value as it is asked for, so that the caller can put comments between them. */
function fieldValue(
  cx: Context,
  table: TableConstructor,
  position: number,
  classes: readonly LuaClass[],
  object?: ts.Operand,
): [key: string, value: Code] {
  const { key: name, value } = table.fields[position];
  const key = name?.kind === "string" ? name.value : "";
  const [owner] = commonBases(classes);
  const declared = declaredIn(cx, owner, key, false)?.type ?? [];
  const code = cx.expression(value, `field '${key}'`);
  const stored = object ? orInherited(cx, object, classes, key, code) : code;
  return [key, toSlot(cx, stored, slotIn(cx, cx.facts.typeOf(table), key), declared)];
}

function fieldStore(
  cx: Context,
  object: ts.Operand,
  table: TableConstructor,
  position: number,
  classes: readonly LuaClass[],
): ts.Expression {
  const [key, value] = fieldValue(cx, table, position, classes, object);
  return storeOrClear(cx, object, classes, key, value) ?? ts.assignment(ts.member(object, propertyOf(key)), value);
}

/** Stores the fields of a table constructor, one statement for each. */
export function fillIn(cx: Context, object: ts.Operand, table: TableConstructor, classes: readonly LuaClass[]): void {
  const { comments } = cx.module;
  for (const [position, { key, value }] of table.fields.entries()) {
    for (const text of comments.before((key ?? value).start)) if (text !== undefined) cx.add({ kind: "comment", text });
    cx.add({ ...ts.evaluation(fieldStore(cx, object, table, position, classes)), remark: comments.after(value.end) });
  }
}

/** A new instance, and whether it has the fields of its table constructor already. */
export function allocate(cx: Context, { table, value, target, classes }: Allocation): [made: Code, isFilled: boolean] {
  const isRecord = cx.facts.classes.records.has(classes[0].family);
  const callee = classValue(cx, target, classes);
  const args = isRecord ? keysIn(table).map((_, position) => fieldValue(cx, table, position, classes)[1]) : [];
  return [
    typed(ts.construct(callee, args), cx.facts.typeOf(value), instanceType(cx, classes)),
    isRecord || table.fields.length === 0,
  ];
}

export function lowerAllocation(cx: Context, allocation: Allocation): Code {
  const { table, classes, late, call } = allocation;
  if (late !== undefined) return cx.expression(call.args[0]);
  const [made, isFilled] = allocate(cx, allocation);
  if (isFilled) return made;
  const [first, object] = cx.saved(made);
  const stores = table.fields.map((_, position) => fieldStore(cx, object, table, position, classes));
  return after([first, ...stores], object);
}

export function lowerConversion(cx: Context, { call, object, target, classes }: Conversion): Code {
  const table = toDynamic(cx, cx.expression(object));
  const type = target ? toDynamic(cx, cx.expression(target)) : classValue(cx, undefined, classes);
  const given = ts.call(cx.use("setClass"), [table, type], callSite(cx, call, false));
  return typed(given, cx.facts.resultType(call, 0), table.declared);
}
