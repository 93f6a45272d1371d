/** What reads and stores share: a table in its shape, and a key as that shape takes it. */
import { propertyOf } from "../../../runtime/lua/keys.js";
import type { Site } from "../../../runtime/lua/sites.js";
import type { Shape } from "../../analysis/facts/facts.js";
import { FALSE, isSafeInteger, masked, may, NIL, objectsOf, only, STRING, TABLE } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { asserted, type Code, literalOf, typed } from "../core/code.js";
import type { Context } from "../core/context.js";
import { T, without } from "../core/unions.js";

/** How a nil table is reported. `message` stands in for Lua's usual one, which has the description. */
export interface Blame {
  readonly line: number;
  readonly description?: string;
  readonly message?: string;
}

export function asShape(cx: Context, table: Code, shape: Shape): Code {
  return asserted(table, cx.types.ofShape(shape));
}

export function nilSite(cx: Context, table: Code, { line, description = "", message }: Blame): Site | undefined {
  return may(table.type, NIL) ? cx.readSite(line, description, message) : undefined;
}

/** JavaScript would read a property of `false`, and give undefined. */
function unlessFalse(cx: Context, table: Code, { line, description = "" }: Blame): Code {
  if (!may(table.type, FALSE)) return table;
  const call = ts.call(cx.use("indexed"), [table], cx.site(line, [description]));
  return typed(call, masked(table.type, TABLE), without(table.declared, [...T.boolean, ...T.undefined]));
}

/** A read of a JavaScript property, which reports a table that is nil or false. */
export function memberOf(cx: Context, given: Code, shape: Shape, property: string, blame: Blame): ts.Member {
  const table = unlessFalse(cx, given, blame);
  return ts.member(asShape(cx, table, shape), property, nilSite(cx, table, blame));
}

/** The handler that a table has for an event, if any. */
export function handlerOf(cx: Context, value: Code, event: string): ts.Expression {
  return ts.optionalMember(ts.member(cx.helper("fields", value), "$meta"), event);
}

function constantIn(node: ts.Expression): number | undefined {
  const value = literalOf(node)?.value;
  return typeof value === "number" && Number.isSafeInteger(value) ? value : undefined;
}

/** The array index for a key. */
export function listIndex(cx: Context, key: Code, base: number): ts.Operand {
  if (!isSafeInteger(key.type))
    return base === 1 ? cx.helper("slot", key) : cx.helper("slotFrom", key, ts.literal(base));
  const { expression: index } = asserted(key, T.Int);
  if (base === 0) return index;
  const whole = constantIn(index);
  if (whole !== undefined) return ts.literal(whole - base);
  const sum = index.kind === "binary" && (index.operator === "+" || index.operator === "-") ? index : undefined;
  const term = sum && constantIn(sum.right);
  const [stem, offset] =
    sum === undefined || term === undefined ? [index, -base] : [sum.left, (sum.operator === "+" ? term : -term) - base];
  return offset === 0 ? stem : ts.binary(stem, offset < 0 ? "-" : "+", ts.literal(Math.abs(offset)));
}

export function mapKey(cx: Context, key: Code, shape: Shape): Code {
  return asserted(key, cx.types.of(shape.keys, false));
}

/** Whether the key is surely a string that is its own property name. */
export function isPropertyKey({ type }: Code): boolean {
  return only(type, STRING) && objectsOf(type, "literal").every(({ value }) => propertyOf(value) === value);
}
