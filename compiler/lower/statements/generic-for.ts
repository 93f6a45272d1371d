/** `for … in`. Plain `ipairs` and `pairs` become loops over the table's own form. */

import { type Shape, Slot } from "../../analysis/facts/facts.js";
import { walksOnly } from "../../analysis/layout/pins.js";
import { hasOneRound } from "../../analysis/source/rounds.js";
import { FALSY, FUNCTION, masked, may, NIL, only, PRESENT, SIZE_TYPE, type Type } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { contains } from "../../output/walk.js";
import type { Expression, GenericFor, Index, Name } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { argumentsTaken, callValue } from "../calls/calls.js";
import { type Code, dynamic, int, NIL_CODE, typed } from "../core/code.js";
import type { Context, Loop } from "../core/context.js";
import { fromSlot, narrowed, required, toSlot } from "../core/convert.js";
import { has, T, without } from "../core/unions.js";
import { lowerList, materialised, valuesOf } from "../core/values.js";
import { bind, declareLocal } from "../core/variables.js";
import { asShape, memberOf } from "../tables/access.js";
import { boxedFrom, meetsFloats } from "../tables/described.js";
import { readElement } from "../tables/indexing.js";
import { lowerStatements } from "./blocks.js";
import { guardClosing } from "./closing.js";
import { shortcutFor } from "./iterators.js";
import { lowerLibraryLoop } from "./library-loops.js";
import { advance, counterFor, isSteady, steppedHead } from "./numeric-for.js";
import { lowerOpenLoop } from "./open-loops.js";

type Walk = "ipairs" | "pairs";

const NIL_TABLE: Readonly<Record<Walk, string>> = {
  ipairs: "=attempt to index a nil value",
  pairs: "bad argument #1 to 'for iterator' (table expected, got nil)",
};

function isUsed(cx: Context, name: Name): boolean {
  const { reads, writes } = cx.facts.names.declared(name);
  return reads.length + writes.length > 0 || name.name === "_ENV" || cx.module.showsLocals;
}

/** Declares the loop's variables from `skipped` on, and lowers its body. */
function lowerRound(cx: Context, node: GenericFor, loop: Loop, values: readonly Code[], skipped = 0): void {
  node.names.forEach((name, position) => {
    if (position >= skipped && isUsed(cx, name)) declareLocal(cx, name, values[position] ?? NIL_CODE);
  });
  lowerStatements(cx, node.body, { loop });
}

function entryType(cx: Context, node: GenericFor, position: number): Type {
  return masked(cx.facts.resultType(node, position), PRESENT);
}

function whenNil(value: Code, kind: ts.Jump["kind"]): ts.Statement {
  return ts.when(ts.binary(value, "===", NIL_CODE), { kind });
}

function lowerIndexLoop(cx: Context, node: GenericFor, how: Walk, table: Code, shape: Shape): void {
  const [counter, isOwn] = counterFor(cx, node.names[0], false);
  const key = int(counter, SIZE_TYPE);
  const blame = { line: node.line, message: NIL_TABLE[how] };
  const isMeasured = shape.form === "list" && (how === "pairs" || shape.density === "dense");
  const start = ts.variable("let", counter.name, undefined, ts.literal(1));
  const test = isMeasured ? ts.binary(counter, "<=", memberOf(cx, table, shape, "length", blame)) : undefined;
  cx.loop({ kind: "for", start, test, advance: advance(counter) }, true, (loop) => {
    const type = entryType(cx, node, 1);
    let item: Code;
    if (shape.form === "object") {
      const present = required(cx, table, node.line, blame.message);
      item = dynamic(ts.call(cx.use("index"), [present, key], cx.site(node.line)), type);
    } else {
      const list = isMeasured ? { ...table, type: masked(table.type, PRESENT) } : table;
      item = readElement(cx, list, key, shape, type, blame);
    }
    if (shape.form !== "list" || shape.density !== "dense") {
      item = cx.constant(item, "item");
      cx.add(whenNil(item, how === "ipairs" ? "break" : "continue"));
    }
    lowerRound(cx, node, loop, [key, item], isOwn ? 1 : 0);
  });
}

/** A loop over a list that has no use for the keys. */
function lowerItemLoop(cx: Context, node: GenericFor, how: Walk, list: Code, { items, density }: Shape): void {
  const variable = cx.facts.names.declared(node.names[1]);
  const isOwn = variable.writes.length === 0 && cx.facts.slotOf(variable).isRaw === items.isRaw;
  // In the head of a loop, tables that are written out would have no declared type.
  const hasTables =
    list.expression.kind === "array" &&
    list.expression.items.some((item) => contains(item, ({ kind }) => kind === "object" || kind === "array"));
  const source = hasTables ? cx.constant(list, "list") : list;
  cx.module.scopes.within(() => {
    const name = isOwn ? bind(cx, variable, cx.types.ofSlot(items)).name : cx.fresh("item");
    const values = [NIL_CODE, fromSlot(cx, ts.name(name), items, entryType(cx, node, 1))];
    cx.loop({ kind: "forOf", name, items: source.expression }, true, (loop) => {
      if (density !== "dense") cx.add(whenNil(values[1], how === "ipairs" ? "break" : "continue"));
      lowerRound(cx, node, loop, values, isOwn ? 2 : 1);
    });
  });
}

function losesKeys({ unnamed, others, cells }: Shape["sites"][number]): boolean {
  return [unnamed, others, ...Array.from(cells.values(), ({ stored }) => stored)].some((values) => may(values, NIL));
}

/** Whether the body may add a key to the table, or clear one and store it again, which a Map would visit anew. */
function mayAddKeys(cx: Context, node: GenericFor, table: Expression, shape: Shape): boolean {
  const { names } = cx.facts;
  const stores: Index[] = [];
  let runsCartCode = false;
  walk(node.body, (inner) => {
    if (inner.kind === "call" || inner.kind === "method") runsCartCode ||= cx.facts.callee(inner).kind !== "library";
    if (inner.kind !== "assign") return true;
    for (const target of inner.targets)
      if (target.kind === "index" && names.isSamePath(target.object, table)) stores.push(target);
    return true;
  });
  if (runsCartCode && shape.sites.some(losesKeys)) return true;
  return stores.length > 1 || stores.some(({ key }) => names.local(key) !== names.declared(node.names[0]));
}

function lowerEntryLoop(cx: Context, node: GenericFor, source: Expression, table: Code, shape: Shape): void {
  const present = asShape(cx, required(cx, table, node.line, NIL_TABLE.pairs), shape);
  const [keyType, valueType] = [0, 1].map((position) => entryType(cx, node, position));
  const entry = ts.name(cx.fresh("entry"));
  const isOwnMap = shape.form === "map" && !mayAddKeys(cx, node, source, shape);
  const typeArgs = [cx.types.of(isOwnMap ? shape.keys : keyType, false), cx.types.of(valueType, shape.items.isRaw)];
  const [usesKey, usesValue] = [0, 1].map(
    (position) => position < node.names.length && isUsed(cx, node.names[position]),
  );
  if (usesValue && shape.form === "object" && meetsFloats(cx, table.type, valueType)) {
    const key = typed(ts.member(entry, "key"), keyType, typeArgs[0]);
    const found = typed(ts.member(entry, "value"), valueType, typeArgs[1], shape.items.isRaw);
    const value = boxedFrom(cx, ts.member(entry, "table"), key, found);
    const head = steppedHead(entry, { ...ts.construct(cx.use("Pairs"), [present]), typeArgs });
    cx.loop(head, true, (loop) => lowerRound(cx, node, loop, [key, value]));
    return;
  }
  const part = !usesValue ? "keys" : usesKey ? "entries" : "values";
  const [key, value] = [0, 1].map((position) => (part === "entries" ? ts.element(entry, ts.literal(position)) : entry));
  const ownItems = part === "entries" ? present.expression : ts.call(ts.member(present, part), []);
  const walked = (): ts.Call => {
    const call = ts.call(cx.use(`${part}Of`), [present]);
    const given = part === "entries" ? typeArgs : [typeArgs[usesValue ? 1 : 0]];
    return given.every((union) => has(union, T.Value)) ? call : { ...call, typeArgs: given };
  };
  const item = isOwnMap
    ? fromSlot(cx, value, shape.items, valueType)
    : typed(value, valueType, typeArgs[1], shape.items.isRaw);
  const head = { kind: "forOf", name: entry.name, items: isOwnMap ? ownItems : walked() } as const;
  cx.loop(head, true, (loop) => lowerRound(cx, node, loop, [typed(key, keyType, typeArgs[0]), item]));
}

/** A `gmatch` iterator keeps its own state, and so do most that a cart writes. */
function iteratorArguments(cx: Context, node: GenericFor, iterator: Type): number {
  const isMatcher =
    only(iterator, FUNCTION) &&
    iterator.objects.every((target) => target.kind === "builtin" && target.name === "<gmatch>");
  return isMatcher ? 0 : Math.min(argumentsTaken(cx, node), 2);
}

function lowerIteratorLoop(cx: Context, node: GenericFor): void {
  const types = cx.facts.loopTypes(node);
  const items = materialised(cx, lowerList(cx, node.values, 4));
  const taken = iteratorArguments(cx, node, types[0]);
  const slot = new Slot(types[2]);
  const [iterator, state, control, closing] = ["iterator", "state", "control", "closing"].map((stem, position) => {
    const code = items[position] ?? NIL_CODE;
    if (position !== 2 || taken < 2) return code === NIL_CODE ? code : cx.constant(code, stem);
    const name = cx.fresh(stem);
    cx.add(ts.variable("let", name, cx.types.ofSlot(slot), toSlot(cx, code, slot)));
    return fromSlot(cx, ts.name(name), slot, types[2]);
  });
  const shortcut = taken === 2 ? shortcutFor(cx, node, iterator, state, control) : undefined;
  const lowerCall = (): readonly Code[] => {
    const outcome = callValue(cx, node, iterator, { items: [state, control].slice(0, taken), leftover: [] });
    return valuesOf(cx, node, outcome, node.names.length).items;
  };
  const lowerLoop = (): void =>
    cx.loop({ kind: "for" }, true, (loop) => {
      const [result, ...others] = shortcut === undefined ? lowerCall() : shortcut(lowerCall);
      const key = cx.constant(narrowed(cx, result), "key");
      cx.add(whenNil(key, "break"));
      const declared = key.declared.length > 1 ? without(key.declared, T.undefined) : key.declared;
      const present = typed(key, masked(key.type, PRESENT), declared, key.isRaw);
      if (taken === 2) cx.add(ts.evaluation(ts.assignment(control, toSlot(cx, present, slot))));
      const isDescribed = others.length > 0 && meetsFloats(cx, state.type, others[0].type) && walksOnly(types[0]);
      if (isDescribed) others[0] = boxedFrom(cx, state, present, others[0]);
      lowerRound(cx, node, loop, [present, ...others]);
    });
  if (closing === NIL_CODE || only(types[3], FALSY)) lowerLoop();
  else guardClosing(cx, node, closing, "(for state)", lowerLoop);
}

export function lowerGenericFor(cx: Context, node: GenericFor): void {
  const source = cx.facts.loopSource(node);
  const shape = source && cx.facts.shapeOf(cx.facts.typeOf(source.table));
  // A walk lists all the keys first, which `next` has no need to.
  const takesFirst = source?.how === "pairs" && shape?.form === "object" && hasOneRound(node);
  const round = (loop: Loop, values: readonly Code[], skipped = 0): void => lowerRound(cx, node, loop, values, skipped);
  if (source === undefined && lowerLibraryLoop(cx, node, round)) return;
  if (source === undefined || shape === undefined || takesFirst) {
    if (!lowerOpenLoop(cx, node, round)) lowerIteratorLoop(cx, node);
    return;
  }
  const lowered = cx.expression(source.table);
  const isArray = shape.form === "list" && shape.density !== "wide" && shape.base === 1;
  if (source.how === "pairs" && (shape.form !== "list" || shape.density === "hashed")) {
    lowerEntryLoop(cx, node, source.table, lowered, shape);
  } else if (isArray && node.names.length === 2 && !isUsed(cx, node.names[0])) {
    lowerItemLoop(
      cx,
      node,
      source.how,
      asShape(cx, required(cx, lowered, node.line, NIL_TABLE[source.how]), shape),
      shape,
    );
  } else {
    const table = isSteady(cx, source.table, lowered) ? lowered : cx.constant(lowered, "list");
    cx.module.scopes.within(() => lowerIndexLoop(cx, node, source.how, table, shape));
  }
}
