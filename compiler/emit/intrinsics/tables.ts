import {
  BOOLEAN,
  FUNCTION,
  may,
  NIL,
  objectsOf,
  only,
  onlyOrNil,
  PRESENT,
  TABLE,
  type Type,
} from "../../analysis/types.js";
import { after, applied, asserted, assignment, atom, dynamic, joinedUnion, unionText } from "../code.js";
import { emitConstructor } from "../constructors.js";
import { fromSlot, toDynamic, toSlot } from "../convert.js";
import { asShape, readable } from "../indexing.js";
import { spread } from "../values.js";
import { type Intrinsic, nothing } from "./intrinsic.js";

const insert: Intrinsic = (call) => {
  const { e, node, nodes } = call;
  const shape = node.kind === "call" ? e.facts.listOf(node) : undefined;
  if (shape === undefined) return undefined;
  const table = call.argument(0);
  const position = nodes.length === 3 ? [toDynamic(e, call.argument(1))] : [];
  const [value, hasEffects] = e.watching(() => toSlot(e, call.argument(nodes.length - 1), shape.items));
  if (position.length > 0 || shape.density !== "dense" || (hasEffects && may(table.type, NIL))) {
    return nothing(applied(e.use("tableInsert"), [table, ...position, value], call.site()));
  }
  return nothing(applied(`${readable(e, table, shape, node.line, "", call.nilArgument(0, "table"))}.push`, [value]));
};

const remove: Intrinsic = (call) => {
  const { e, node, nodes, resultType } = call;
  const shape = node.kind === "call" ? e.facts.listOf(node) : undefined;
  if (shape === undefined) return undefined;
  if (nodes.length > 1 || shape.density !== "dense") {
    return {
      ...dynamic(applied(e.use("tableRemove"), spread(e, call.rest()), call.site()), resultType),
      isRaw: shape.items.isRaw,
    };
  }
  const list = readable(e, call.argument(0), shape, node.line, "", call.nilArgument(0, "table"));
  return fromSlot(
    e,
    atom(`${list}.pop()`),
    shape.items,
    resultType,
    joinedUnion(e.types.ofSlot(shape.items), ["undefined"]),
  );
};

const sort: Intrinsic = (call) => {
  const { e, types } = call;
  const shape = types?.length === 2 ? e.facts.shapeOf(types[0]) : undefined;
  if (types === undefined || shape?.form !== "list" || shape.density !== "dense" || !only(types[1], FUNCTION))
    return undefined;
  const givesBoolean = objectsOf(types[1], "closure").filter(({ node }) => {
    const { resultCount, results } = e.facts.signatureOf(node);
    return resultCount === 1 && only(results[0].type, BOOLEAN | NIL) && !e.facts.isGenerator(node);
  });
  if (givesBoolean.length < types[1].objects.length) return undefined;
  const item = unionText(e.types.ofSlot(shape.items));
  const args = [
    atom(asShape(e, call.present(0, "table"), shape)),
    asserted(call.argument(1), [`(a: ${item}, b: ${item}) => boolean`]),
  ];
  return nothing(applied(e.use("sortList"), args, call.site()));
};

const setmetatable: Intrinsic = (call) => {
  const { e, types, nodes } = call;
  const shape = types?.length === 2 && only(types[0], TABLE) ? e.facts.shapeOf(types[0]) : undefined;
  if (types === undefined || shape?.form !== "object" || shape.isUnknown || !onlyOrNil(types[1], TABLE))
    return undefined;
  if (nodes[0].kind === "table") return emitConstructor(e, nodes[0], () => call.argument(1));
  if (may(e.facts.metamethod(types[0], "__metatable"), PRESENT)) return undefined;
  const [first, table] =
    e.facts.names.local(nodes[0])?.writes.length === 0 ? e.shared(call.argument(0)) : e.saved(call.argument(0));
  return after(
    [assignment(`${asShape(e, first, shape)}.$meta`, asserted(call.argument(1), e.types.ofField(shape.meta)))],
    table,
  );
};

const unpack: Intrinsic = (call) => {
  const { e, types } = call;
  const shape = types?.length === 1 ? e.facts.shapeOf(types[0]) : undefined;
  if (shape?.form !== "list" || shape.density !== "dense" || may((types as Type[])[0], NIL)) return undefined;
  const array = atom(asShape(e, call.argument(0), shape));
  return { code: dynamic(e.helper("results", atom(`${array.text}.slice()`))), count: "many", array };
};

export const TABLES: readonly [name: string, Intrinsic][] = [
  ["table.insert", insert],
  ["table.remove", remove],
  ["table.sort", sort],
  ["setmetatable", setmetatable],
  ["table.unpack", unpack],
];
