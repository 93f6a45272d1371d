/** Library calls whose arguments are known well enough to do without the checks of the general function. */

import { COUNTLESS } from "../analysis/flow/packs.js";
import { roundedType } from "../analysis/numbers.js";
import {
  BOOLEAN,
  FLOAT,
  FUNCTION,
  INT,
  isSafeInteger,
  masked,
  may,
  NIL,
  NOTHING,
  NUMBER,
  objectsOf,
  only,
  onlyOrNil,
  PRESENT,
  SIZE_TYPE,
  STRING_TYPE,
  TABLE,
  TEXT,
  THREAD,
  TRUTHY,
  type Type,
  within,
} from "../analysis/types.js";
import { isCall, isMultiValued } from "../syntax/tree.js";
import { int, withoutNegativeZero } from "./arithmetic.js";
import { emitCall } from "./calls.js";
import {
  ASSIGN,
  after,
  applied,
  asserted,
  assignment,
  at,
  atom,
  type Code,
  dynamic,
  joinedUnion,
  POSTFIX,
  type Text,
  typed,
  unionText,
} from "./code.js";
import { emitConstructor } from "./constructors.js";
import { asFloat, fromSlot, rawFloat, toDynamic, toSlot } from "./convert.js";
import { asShape, readable } from "./indexing.js";
import type { LibraryCall } from "./library-calls.js";
import { quoted } from "./literals.js";
import { typeSyntax } from "./marks.js";
import { emitResults } from "./returns.js";
import { type Outcome, spread, valuesOf } from "./values.js";

/** Gives undefined, before it has emitted anything, where it does not apply. */
type Intrinsic = (call: LibraryCall) => Code | Outcome | undefined;

function nothing(text: Text): Outcome {
  return { code: typed(text, NOTHING, ["void"]), count: 0 };
}

function string(text: Text): Code {
  return typed(text, STRING_TYPE, ["string"]);
}

/** For a function of exactly `count` numbers. */
function onNumbers(
  count: number,
  emit: (call: LibraryCall, ...args: Code[]) => Code,
  accepts = (_types: Type[]): boolean => true,
): Intrinsic {
  return (call) => {
    const { types } = call;
    if (types?.length !== count || !types.every((type) => onlyOrNil(type, NUMBER)) || !accepts(types)) return undefined;
    return emit(call, ...types.map((_, position) => call.present(position, "number")));
  };
}

function floatFunction(name: string, count = 1, isReversed = false): Intrinsic {
  return onNumbers(count, ({ e }, ...args) => {
    const floats = args.map((arg) => asFloat(e, arg));
    if (!isReversed) return rawFloat(applied(name.startsWith("Math.") ? name : e.use(name), floats));
    const [step, first] = e.saved(floats[0]);
    return after([step], rawFloat(e.helper(name, floats[1], first)));
  });
}

function rounding(direction: "floor" | "ceil"): Intrinsic {
  return onNumbers(1, ({ e }, x) => {
    const type = roundedType(x.type);
    if (only(x.type, INT)) return x;
    if (!isSafeInteger(type)) return typed(e.helper(`${direction}Of`, asserted(x, ["Num"])), type, ["Num"]);
    return int(withoutNegativeZero(applied(`Math.${direction}`, [asFloat(e, x)]), type), type);
  });
}

const absolute = onNumbers(1, ({ e, resultType }, x) => {
  if (isSafeInteger(x.type) || only(x.type, FLOAT))
    return (may(x.type, INT) ? int : rawFloat)(applied("Math.abs", [asFloat(e, x)]), resultType);
  return {
    ...typed(e.helper("absOf", asserted(x, ["Num"])), resultType, ["Num"]),
    float: (isAbsolute) => (isAbsolute ? undefined : x.float?.(true)),
  };
});

const character = onNumbers(
  1,
  ({ e }, code) => string(applied("String.fromCharCode", [asFloat(e, code)])),
  ([type]) => onlyOrNil(type, INT) && within(type, 0, 255),
);

function extreme(pick: "max" | "min"): Intrinsic {
  return onNumbers(2, ({ e, resultType }, a, b) => {
    const helper = e.use(pick === "max" ? "larger" : "smaller");
    if (isSafeInteger(a.type) && isSafeInteger(b.type))
      return int(applied(`Math.${pick}`, [asserted(a, ["Int"]), asserted(b, ["Int"])]), resultType);
    if (only(a.type, FLOAT) && only(b.type, FLOAT))
      return rawFloat(applied(helper + typeSyntax("<Float>"), [asFloat(e, a), asFloat(e, b)]), resultType);
    return typed(
      applied(
        helper + typeSyntax("<Num>"),
        [a, b].map((code) => asserted(toDynamic(e, code), ["Num"])),
      ),
      resultType,
      ["Num"],
    );
  });
}

const random: Intrinsic = (call) => {
  const { e, types } = call;
  if (types?.length === 0) return rawFloat(e.helper("randomFloat"), call.resultType);
  if (types === undefined || types.length > 2 || !types.every(isSafeInteger)) return undefined;
  if ((types.length === 1 ? 1 : types[0].high) > types[types.length - 1].low) return undefined;
  const bounds = types.map((_, position) => asserted(call.argument(position), ["Int"]));
  return int(e.helper("randomInt", ...(types.length === 1 ? [atom("1")] : []), ...bounds), call.resultType);
};

/** For a function of a string and some integers. */
function onString(
  counts: readonly number[],
  emit: (call: LibraryCall, text: Code, positions: Code[]) => Code,
): Intrinsic {
  return (call) => {
    const [subject, ...positions] = call.types ?? [];
    if (
      subject === undefined ||
      !onlyOrNil(subject, TEXT) ||
      !counts.includes(positions.length) ||
      !positions.every(isSafeInteger)
    )
      return undefined;
    const text = asserted(call.present(0, "string"), ["string"]);
    return emit(
      call,
      text,
      positions.map((_, position) => asserted(call.argument(position + 1), ["Int"])),
    );
  };
}

const byteAt = onString([0, 1], ({ e, resultType }, text, [position = atom("1")]) =>
  typed(e.helper("byteAt", text, position), resultType, ["Int", "undefined"]),
);

const format: Intrinsic = (call) => {
  const { e, nodes } = call;
  if (nodes[0]?.kind !== "string") return undefined;
  const prepared = e.module.prepare(e.helper("formatter", atom(quoted(nodes[0].value))).text, "format");
  return string(applied(prepared, spread(e, call.rest(1)), call.site()));
};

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

const select: Intrinsic = ({ e, nodes: [selector, rest, ...others] }) => {
  const isCount =
    selector?.kind === "string" && selector.value === "#" && rest?.kind === "vararg" && others.length === 0;
  return isCount ? int(atom(`${e.varargs}.length`), SIZE_TYPE) : undefined;
};

const tostring: Intrinsic = (call) => {
  if (call.types?.length !== 1) return undefined;
  const value = call.argument(0);
  return string(applied(call.e.use("display"), [toDynamic(call.e, value)], call.site()));
};

/** Writing the position out spares a stack trace. */
function positionText({ e, node }: LibraryCall): Text {
  return atom(quoted(`${e.module.file}:${node.line}: `));
}

const error: Intrinsic = (call) => {
  const { e } = call;
  if (call.types?.length !== 1) return undefined;
  const position = positionText(call);
  return {
    code: dynamic(applied(e.use("raise"), [toDynamic(e, call.argument(0)), position], call.site())),
    count: "many",
  };
};

const yieldHere: Intrinsic = (call) => {
  if (!call.e.isGenerator) return undefined;
  return {
    code: dynamic({ text: `yield ${at(ASSIGN, emitResults(call.e, call.rest()))}`, precedence: ASSIGN }),
    count: "many",
  };
};

const resume: Intrinsic = (call) => {
  const { e, nodes } = call;
  if (nodes.length === 0 || isMultiValued(nodes[0]) || !only(e.facts.typeOf(nodes[0]), THREAD)) return undefined;
  const args = [asserted(call.argument(0), ["Coroutine"]), emitResults(e, call.rest(1))];
  return { code: dynamic(applied(e.use("resume"), args, call.site())), count: "many" };
};

const status: Intrinsic = (call) => {
  if (call.types?.length !== 1 || !only(call.types[0], THREAD)) return undefined;
  return string(call.e.helper("statusOf", asserted(call.argument(0), ["Coroutine"])));
};

/** `assert(f())` hands the results on as they are. */
const assert: Intrinsic = (call) => {
  const { e, nodes } = call;
  if (call.types?.length === 2 && call.wanted <= 1) {
    const value = call.argument(0);
    const args = [value, toDynamic(e, call.argument(1)), positionText(call)];
    return typed(
      applied(e.use("assertAt"), args, call.site()),
      masked(value.type, TRUTHY),
      value.declared,
      value.isRaw,
    );
  }
  if (nodes.length !== 1 || !isCall(nodes[0]) || call.types !== undefined) return undefined;
  const outcome = emitCall(e, nodes[0], COUNTLESS);
  const given = outcome.count === "many" ? outcome.code : emitResults(e, valuesOf(e, nodes[0], outcome, COUNTLESS));
  return { code: dynamic(applied(e.use("assertResults"), [given], call.site())), count: "many" };
};

const unpack: Intrinsic = (call) => {
  const { e, types } = call;
  const shape = types?.length === 1 ? e.facts.shapeOf(types[0]) : undefined;
  if (shape?.form !== "list" || shape.density !== "dense" || may((types as Type[])[0], NIL)) return undefined;
  const array = atom(asShape(e, call.argument(0), shape));
  return { code: dynamic(e.helper("results", atom(`${array.text}.slice()`))), count: "many", array };
};

export const INTRINSICS: ReadonlyMap<string, Intrinsic> = new Map<string, Intrinsic>([
  ...["math.", ""].flatMap((library): [string, Intrinsic][] => [
    [library === "" ? "flr" : "math.floor", rounding("floor")],
    [`${library}ceil`, rounding("ceil")],
    [`${library}abs`, absolute],
    [`${library}max`, extreme("max")],
    [`${library}min`, extreme("min")],
    [`${library}sqrt`, floatFunction("Math.sqrt")],
    [`${library}sin`, floatFunction("sine")],
    [`${library}cos`, floatFunction("cosine")],
  ]),
  ["atan2", floatFunction("arcTangent2", 2, true)],
  ["math.atan", floatFunction("arcTangent2", 2)],
  ["math.tan", floatFunction("tangent")],
  ["math.exp", floatFunction("exponential")],
  ["math.log", floatFunction("logarithm")],
  ["math.random", random],
  ["string.len", onString([0], (_, text) => int(atom(`${at(POSTFIX, text)}.length`), SIZE_TYPE))],
  ["string.sub", onString([1, 2], ({ e }, text, positions) => string(e.helper("substring", text, ...positions)))],
  // Beyond the end it gives no value, which differs from nil only where values are counted.
  ["string.byte", (call) => (call.wanted === COUNTLESS ? undefined : byteAt(call))],
  ["string.char", character],
  ["chr", character],
  ["string.format", format],
  ["table.insert", insert],
  ["table.remove", remove],
  ["table.sort", sort],
  ["setmetatable", setmetatable],
  ["select", select],
  ["type", (call) => (call.types?.length === 1 ? string(call.e.helper("typeOf", call.argument(0))) : undefined)],
  ["tostring", tostring],
  ["error", error],
  ["coroutine.yield", yieldHere],
  ["coroutine.resume", resume],
  ["coroutine.status", status],
  ["assert", assert],
  ["table.unpack", unpack],
  [
    "io.write",
    (call) =>
      call.wanted > 0
        ? undefined
        : nothing(applied(call.e.use("writeValues"), spread(call.e, call.rest()), call.site())),
  ],
]);
