/** Stores into tables. */

import { propertyOf } from "../../../runtime/lua/keys.js";
import type { Site } from "../../../runtime/lua/sites.js";
import type { Shape } from "../../analysis/facts/facts.js";
import { GLOBALS } from "../../analysis/source/names.js";
import {
  FLOAT,
  isSafeInteger,
  may,
  NIL,
  NOTHING,
  objectsOf,
  only,
  PRESENT,
  STRAY,
  STRING_TYPE,
  TABLE,
} from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import type { Index } from "../../syntax/tree.js";
import { asserted, type Code, dynamic, field, mayFail, reworded, typed } from "../core/code.js";
import type { Context } from "../core/context.js";
import { toDynamic, toSlot } from "../core/convert.js";
import { describe } from "../core/describe.js";
import { dynamicOperation } from "../core/runtime-calls.js";
import { orUndefined, T } from "../core/unions.js";
import { asShape, type Blame, isPropertyKey, listIndex, mapKey, memberOf } from "./access.js";
import { meetsFloats, sharedPlace } from "./described.js";
import { storeMember } from "./members.js";

function storeSite(cx: Context, table: Code, { line, description = "" }: Blame): Site | undefined {
  return may(table.type, NIL) ? cx.site(line, [description]) : undefined;
}

/** A store into a list or a map. */
export function storeElement(cx: Context, shape: Shape, table: Code, key: Code, value: Code, blame: Blame): ts.Operand {
  const checked = (helper: string, index: Code): ts.Operand => {
    const stored = toSlot(cx, value, shape.items, orUndefined(cx.types.ofSlot(shape.items)));
    const site = storeSite(cx, table, blame) ?? cx.site(blame.line);
    return ts.call(cx.use(helper), [asShape(cx, table, shape), index, stored], site);
  };
  if (shape.form === "map") {
    // Lua runs the key and the value before it finds that the table is nil.
    const failsEarly = may(table.type, NIL) && (mayFail(key) || mayFail(value));
    if (may(key.type, NIL) || may(value.type, NIL) || failsEarly)
      return checked("mapSet", asserted(key, orUndefined(cx.types.of(shape.keys, false))));
    return ts.call(memberOf(cx, table, shape, "set", blame), [mapKey(cx, key, shape), toSlot(cx, value, shape.items)]);
  }
  const isPlain =
    shape.density === "unmeasured" || (shape.density === "dense" && isSafeInteger(key.type) && !may(value.type, NIL));
  const isOwnKind = shape.density === "wide" || shape.density === "hashed";
  if (!isPlain) return checked(`${isOwnKind ? shape.density : "list"}Set`, asserted(key, orUndefined(T.Num)));
  const valid = may(key.type, NIL | FLOAT | STRAY)
    ? reworded(key, ts.call(cx.use("storable"), [key], cx.site(blame.line)))
    : key;
  const target = ts.element(asShape(cx, table, shape), listIndex(cx, valid, shape.base));
  return ts.assignment(target, toSlot(cx, value, shape.items), storeSite(cx, table, blame));
}

function storeDynamic(cx: Context, node: Index, table: Code, key: Code, value: Code): ts.Operand {
  const descriptions = [describe(cx, node.object)];
  const isPlainObject =
    only(table.type, TABLE) &&
    cx.facts.shapeOf(table.type)?.form === "object" &&
    !may(cx.facts.metamethod(table.type, "__newindex"), PRESENT);
  // A cleared key that is stored again goes last, which only a walk can see.
  const keepsOrder = !may(value.type, NIL) || cx.facts.shapeOf(table.type)?.isWalked === false;
  // A property that held nil would hide what an instance inherits.
  const mayHide =
    may(value.type, NIL) && objectsOf(table.type, "table").some((site) => cx.facts.classes.instances.has(site));
  if (node.key.kind !== "string" && isPlainObject && isPropertyKey(key) && keepsOrder && !mayHide)
    return ts.assignment(ts.element(cx.helper("fields", table), asserted(key, T.string)), toDynamic(cx, value));
  if (node.key.kind !== "string" || mayHide)
    return dynamicOperation(cx, node, "setIndex", [table, key, value], descriptions, NOTHING, T.void);
  const property = typed(ts.literal(propertyOf(node.key.value)), STRING_TYPE, T.string);
  return dynamicOperation(cx, node, "setField", [table, property, value], descriptions, NOTHING, T.void);
}

function storeGeneric(cx: Context, node: Index, table: Code, key: Code, value: Code): ts.Operand {
  if (node.key.kind === "string" || !meetsFloats(cx, table.type, value.type))
    return storeDynamic(cx, node, table, key, value);
  const [[first, firstKey], again] = sharedPlace(cx, table, key);
  const stored = dynamic(cx.helper("unboxedFor", ...again, toDynamic(cx, value)), value.type);
  return storeDynamic(cx, node, first, firstKey, stored);
}

export function storeInto(cx: Context, node: Index, table: Code, key: Code, value: Code): ts.Operand {
  const access = cx.facts.writing(node);
  const name = node.key.kind === "string" ? node.key.value : "";
  const blame = { line: node.line, description: describe(cx, node.object) };
  if (node.object === GLOBALS) cx.module.cart.globalFields.add(name);
  if (cx.facts.classes.computed.has(node))
    return cx.helper(
      "mixIn",
      asserted(table, cx.types.of(table.type, false)),
      asserted(key, T.string),
      toDynamic(cx, value),
    );
  const member = cx.facts.classes.accesses.get(node);
  if (member && (member.target !== "mixed" || access.kind === "field"))
    return storeMember(cx, node, table, member, value);
  if (access.kind === "element") return storeElement(cx, access.shape, table, key, value, blame);
  if (access.kind !== "field") return storeGeneric(cx, node, table, key, value);
  const stored = toSlot(cx, value, access.slot, cx.types.ofField(access.slot));
  return ts.assignment(field(asShape(cx, table, access.shape), name), stored, storeSite(cx, table, blame));
}
