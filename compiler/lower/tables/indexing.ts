/** Reads from tables. */

import { propertyOf } from "../../../runtime/lua/keys.js";
import type { Shape } from "../../analysis/facts/facts.js";
import { GLOBALS } from "../../analysis/source/names.js";
import { isSafeInteger, may, NIL, only, PRESENT, TABLE, type Type, UNKNOWN } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import type { Index } from "../../syntax/tree.js";
import { after, asserted, type Code, dynamic, field, typed } from "../core/code.js";
import type { Context } from "../core/context.js";
import { fromSlot, toDynamic } from "../core/convert.js";
import { describe } from "../core/describe.js";
import { isReadLate } from "../core/order.js";
import { dynamicOperation } from "../core/runtime-calls.js";
import { orUndefined, T } from "../core/unions.js";
import { asShape, type Blame, isPropertyKey, listIndex, mapKey, memberOf, nilSite } from "./access.js";
import { boxedFrom, meetsFloats, sharedPlace } from "./described.js";
import { readInherited } from "./inheritance.js";
import { isAtHand, readMember } from "./members.js";

type Shortcut = (table: ts.Operand, key: Code) => ts.Expression;

/** What to read first from a table in the general form, at this place in the code, before asking the runtime. */
function shortcut(cx: Context, node: Index, key: Code): Shortcut | undefined {
  const type = cx.facts.typeOf(node.object);
  if (!may(type, TABLE | UNKNOWN)) return undefined;
  const name = node.key.kind === "string" ? node.key.value : undefined;
  if (name !== undefined) return (table) => field(table, name);
  if (cx.facts.shapeOf(type)?.form !== "object") return undefined;
  if (isPropertyKey(key)) return (table, known) => ts.element(table, asserted(known, T.string));
  if (!isSafeInteger(key.type)) return undefined;
  return (table, known) => ({ ...ts.element(ts.member(table, "$array"), listIndex(cx, known, 1)), isOptional: true });
}

function readDynamic(cx: Context, node: Index, table: Code, key: Code): Code {
  const type = cx.facts.typeOf(node);
  const helper = node.key.kind === "string" ? "beyond" : "index";
  const read = (from: Code, by: Code): Code =>
    dynamicOperation(cx, node, helper, [from, by], [describe(cx, node.object)], type);
  const readOwn = shortcut(cx, node, key);
  if (readOwn === undefined) return read(table, key);
  const isFinal =
    isPropertyKey(key) && only(table.type, TABLE) && !may(cx.facts.metamethod(table.type, "__index"), PRESENT);
  if (isFinal && node.key.kind !== "string") return dynamic(readOwn(cx.helper("fields", table), key), type);
  const [firstKey, keyAgain] = node.key.kind === "string" ? [key, key] : cx.shared(key);
  const [first, again] = firstKey === keyAgain ? cx.shared(toDynamic(cx, table)) : cx.saved(toDynamic(cx, table));
  // An optional chain would skip the key, so that is evaluated beforehand.
  const steps = firstKey === keyAgain ? [] : [first, firstKey];
  const isGlobals = node.object === GLOBALS && !cx.facts.isInferred;
  const holder = isGlobals ? first : cx.helper("fields", steps.length === 0 ? first : again);
  return after(steps, dynamic(ts.chain("??", [readOwn(holder, keyAgain), read(again, keyAgain)]), type));
}

/** A computed key of a record whose fields are all of one type. */
function readDictionary(cx: Context, node: Index, table: Code, key: Code): Code | undefined {
  const type = cx.facts.typeOf(node);
  const shape = node.key.kind === "string" || cx.facts.mayYield(node) ? undefined : cx.facts.shapeOf(table.type);
  const values = shape && cx.types.asDictionary(shape, cx.types.of(type, false));
  if (shape === undefined || values === undefined) return undefined;
  if (!isPropertyKey(key)) {
    const known = asserted(table, orUndefined(cx.types.ofShape(shape)));
    return dynamicOperation(cx, node, "index", [known, key], [describe(cx, node.object)], type, values);
  }
  const site = nilSite(cx, table, { line: node.line, description: describe(cx, node.object) });
  return typed(ts.element(asShape(cx, table, shape), asserted(key, T.string), site), type, values);
}

function readGeneric(cx: Context, node: Index, table: Code, key: Code): Code {
  if (node.key.kind === "string" || !meetsFloats(cx, table.type, cx.facts.typeOf(node)))
    return readDictionary(cx, node, table, key) ?? readDynamic(cx, node, table, key);
  const [[first, firstKey], [again, keyAgain]] = sharedPlace(cx, table, key);
  return boxedFrom(cx, first, firstKey, readDynamic(cx, node, again, keyAgain));
}

/** Reads an item of a list or a map. */
export function readElement(cx: Context, table: Code, key: Code, shape: Shape, type: Type, blame: Blame): Code {
  const orNil = (read: ts.Operand): Code =>
    fromSlot(cx, read, shape.items, type, orUndefined(cx.types.ofSlot(shape.items)));
  if (shape.form === "map") return orNil(ts.call(memberOf(cx, table, shape, "get", blame), [mapKey(cx, key, shape)]));
  const list = asShape(cx, table, shape);
  if (shape.density !== "wide" && shape.density !== "hashed")
    return fromSlot(cx, ts.element(list, listIndex(cx, key, shape.base), nilSite(cx, table, blame)), shape.items, type);
  const site = may(table.type, NIL) ? cx.site(blame.line, [blame.description ?? "", blame.message ?? ""]) : undefined;
  return orNil(ts.call(cx.use(`${shape.density}Get`), [list, key], site));
}

/** Reads from a table that has been lowered. */
export function readFrom(cx: Context, node: Index, table: Code): Code {
  const access = cx.facts.reading(node);
  const type = cx.facts.typeOf(node);
  const name = node.key.kind === "string" ? node.key.value : "";
  const blame = { line: node.line, description: describe(cx, node.object) };
  if (node.object === GLOBALS) cx.module.cart.globalFields.add(name);
  const member = cx.facts.classes.accesses.get(node);
  if (member && (member.target !== "mixed" || access.kind === "field" || isAtHand(cx, node, member)))
    return readMember(cx, node, table, member);
  // The instances of a `class` have what they inherit as if it were their own.
  if (access.kind === "inherited")
    return readInherited(cx, node, table, member ? { ...access, mayBeOwn: true, mayBeFurther: true } : access, name);
  if (access.kind === "field") {
    const read = memberOf(cx, table, access.shape, propertyOf(name), blame);
    return fromSlot(cx, read, access.slot, type, cx.types.ofField(access.slot));
  }
  const [lowered, hasEffects] = cx.watching(() => cx.expression(node.key));
  const [step, key] =
    hasEffects && isReadLate(cx, node.object, node.key, true) ? cx.saved(lowered) : [undefined, lowered];
  const value = cx.facts.classes.computed.has(node)
    ? dynamic(cx.helper("classMember", asserted(table, cx.types.of(table.type, false)), toDynamic(cx, key)), type)
    : access.kind === "element"
      ? readElement(cx, table, key, access.shape, type, blame)
      : readGeneric(cx, node, table, key);
  return after(step ? [step] : [], value);
}
