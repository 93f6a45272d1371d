import type { Shape } from "../../analysis/facts/facts.js";
import {
  BOOLEAN,
  FUNCTION,
  INT,
  isSafeInteger,
  may,
  NIL,
  objectsOf,
  only,
  onlyOrNil,
  PRESENT,
  TABLE,
  TEXT,
} from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { after, asserted, type Code, dynamic, typed } from "../core/code.js";
import { fromSlot, toDynamic, toSlot } from "../core/convert.js";
import { isAssignable, orUndefined, T } from "../core/unions.js";
import { spread } from "../core/values.js";
import { asShape, memberOf } from "../tables/access.js";
import { lowerConstructor } from "../tables/constructors.js";
import { boxedFrom, meetsFloats, sharedPlace } from "../tables/described.js";
import { type Intrinsic, nothing, results, string } from "./intrinsic.js";
import type { LibraryCall } from "./library-call.js";

function listMethod(call: LibraryCall, list: Code, shape: Shape, name: string): ts.Member {
  return memberOf(call.cx, list, shape, name, { line: call.node.line, message: call.nilArgument(0, "table") });
}

/** Whether the call has a list with no holes and a whole number for a position. */
function isPlainEdit({ types }: LibraryCall, shape: Shape, count: number): boolean {
  return types?.length === count && shape.density === "dense" && !may(types[0], NIL) && isSafeInteger(types[1]);
}

const insert: Intrinsic = (call) => {
  const { cx, node, nodes } = call;
  const shape = node.kind === "call" ? cx.facts.listOf(node) : undefined;
  if (shape === undefined) return undefined;
  const table = call.argument(0);
  if (isPlainEdit(call, shape, 3)) {
    const position = asserted(call.argument(1), T.Int);
    return nothing(
      call.through("listInsert", asShape(cx, table, shape), position, toSlot(cx, call.argument(2), shape.items)),
    );
  }
  const position = nodes.length === 3 ? [toDynamic(cx, call.argument(1))] : [];
  const [value, hasEffects] = cx.watching(() => toSlot(cx, call.argument(nodes.length - 1), shape.items));
  if (position.length > 0 || shape.density !== "dense" || (hasEffects && may(table.type, NIL)))
    return nothing(call.through("tableInsert", table, ...position, value));
  return nothing(ts.call(listMethod(call, table, shape, "push"), [value]));
};

const remove: Intrinsic = (call) => {
  const { cx, node, nodes, resultType } = call;
  const shape = node.kind === "call" ? cx.facts.listOf(node) : undefined;
  if (shape === undefined) return undefined;
  const item = (value: ts.Expression): Code =>
    fromSlot(cx, value, shape.items, resultType, orUndefined(cx.types.ofSlot(shape.items)));
  if (isPlainEdit(call, shape, 2))
    return item(call.through("listRemove", asShape(cx, call.argument(0), shape), asserted(call.argument(1), T.Int)));
  if (nodes.length > 1 || shape.density !== "dense") {
    const args = call.rest();
    const removal = call.through("tableRemove", ...spread(cx, args));
    const isTyped =
      shape.density !== "wide" && isAssignable(args.items[0].declared, orUndefined(cx.types.ofShape(shape)));
    return isTyped ? item(removal) : typed(removal, resultType, T.Value, shape.items.isRaw);
  }
  return item(ts.call(listMethod(call, call.argument(0), shape, "pop"), []));
};

const sort: Intrinsic = (call) => {
  const { cx, types } = call;
  const shape = types?.[0] && cx.facts.shapeOf(types[0]);
  if (types === undefined || shape?.form !== "list" || shape.density !== "dense") return undefined;
  // Equal strings cannot be told apart, so any algorithm will do.
  if (types.length === 1 && only(shape.items.type, TEXT))
    return nothing(ts.call(listMethod(call, call.argument(0), shape, "sort"), []));
  if (types.length !== 2 || !only(types[1], FUNCTION)) return undefined;
  const givesBoolean = objectsOf(types[1], "closure").filter(({ node }) => {
    const { resultCount, results } = cx.facts.signatureOf(node);
    return resultCount === 1 && only(results[0].type, BOOLEAN | NIL) && !cx.facts.isGenerator(node);
  });
  if (givesBoolean.length < types[1].objects.length) return undefined;
  const params = ["a", "b"].map((name) => ({ name, type: cx.types.ofSlot(shape.items) }));
  const list = asShape(cx, call.present(0, "table"), shape);
  const order = asserted(call.argument(1), [{ kind: "function", params, result: T.boolean }]);
  return nothing(call.through("sortList", list, order));
};

const setmetatable: Intrinsic = (call) => {
  const { cx, types, nodes } = call;
  const shape = types?.length === 2 && only(types[0], TABLE) ? cx.facts.shapeOf(types[0]) : undefined;
  if (types === undefined || shape?.form !== "object" || shape.isUnknown || !onlyOrNil(types[1], TABLE))
    return undefined;
  if (nodes[0].kind === "table") return lowerConstructor(cx, nodes[0], () => call.argument(1));
  if (may(cx.facts.metamethod(types[0], "__metatable"), PRESENT)) return undefined;
  const [first, table] =
    cx.facts.names.local(nodes[0])?.writes.length === 0 ? cx.shared(call.argument(0)) : cx.saved(call.argument(0));
  const metatable = asserted(call.argument(1), cx.types.ofField(shape.meta));
  return after([ts.assignment(ts.member(asShape(cx, first, shape), "$meta"), metatable)], table);
};

/** The list of a function that only reads it, as a copy in the dynamic form, if it holds floats without boxes. */
function boxedList({ cx, node, nodes }: LibraryCall): ts.Operand | undefined {
  const isRaw = node.kind === "call" && cx.facts.listOf(node)?.items.isRaw;
  return isRaw ? cx.helper("boxedItems", cx.expression(nodes[0])) : undefined;
}

/** For a list of strings and integers, which JavaScript prints as Lua does. */
function joined(call: LibraryCall): Code | undefined {
  const { cx, types } = call;
  const shape = types?.[0] && cx.facts.shapeOf(types[0]);
  if (types === undefined || shape?.form !== "list" || shape.density !== "dense") return undefined;
  const isPlain =
    types.length === 1 ||
    (types.length === 2 && only(types[1], TEXT) && (call.nodes[1].kind === "string" || !may(types[0], NIL)));
  if (!isPlain || !only(shape.items.type, TEXT | INT)) return undefined;
  const join = listMethod(call, call.argument(0), shape, "join");
  return string(ts.call(join, [types.length === 1 ? ts.literal("") : asserted(call.argument(1), T.string)]));
}

const concat: Intrinsic = (call) => {
  const list = boxedList(call);
  return list && string(call.through("tableConcat", list, ...spread(call.cx, call.rest(1))));
};

const rawget: Intrinsic = (call) => {
  const { cx, types, resultType } = call;
  if (types?.length !== 2 || !meetsFloats(cx, types[0], resultType)) return undefined;
  const [[table, key], again] = sharedPlace(cx, toDynamic(cx, call.argument(0)), call.argument(1));
  return boxedFrom(cx, table, key, dynamic(call.through("rawget", ...again), resultType));
};

const unpack: Intrinsic = (call) => {
  const { cx, types } = call;
  const boxed = boxedList(call);
  if (boxed !== undefined) return results(call.through("tableUnpack", boxed));
  const shape = types?.length === 1 && !may(types[0], NIL) ? cx.facts.shapeOf(types[0]) : undefined;
  if (shape?.form !== "list" || shape.density !== "dense") return undefined;
  const array = asShape(cx, call.argument(0), shape);
  return { ...results(cx.helper("results", ts.call(ts.member(array, "slice"), []))), array };
};

export const TABLES: readonly [name: string, Intrinsic][] = [
  ["table.insert", insert],
  ["table.remove", remove],
  ["table.sort", sort],
  ["setmetatable", setmetatable],
  ["table.unpack", unpack],
  ["table.concat", (call) => joined(call) ?? concat(call)],
  ["rawget", rawget],
];
