/** Fast paths for reads, stores and `#`. Each reads its properties on the spot, where an engine sees few kinds of table. */

import { propertyOf } from "../../runtime/lua/keys.js";
import { HIDDEN_SITE } from "../../runtime/lua/sites.js";
import * as ts from "../output/build.js";
import { LIST_PATHS } from "./lists.js";
import {
  all,
  areNumbers,
  arePositive,
  areSmall,
  constantOf,
  type FastPath,
  guarded,
  hasType,
  NIL,
  type Surroundings,
  type Tests,
} from "./operation.js";

/** What JavaScript's strings, numbers and functions have, apart from the names that `propertyOf` avoids. */
const BUILT_IN: ReadonlySet<string> = new Set(
  `anchor apply arguments at big bind blink bold call caller charAt charCodeAt codePointAt concat endsWith fixed fontcolor
  fontsize includes indexOf isWellFormed italics lastIndexOf length link localeCompare match matchAll name normalize padEnd
  padStart prototype repeat replace replaceAll search slice small split startsWith strike sub substr substring sup
  toExponential toFixed toLocaleLowerCase toLocaleUpperCase toLowerCase toPrecision toUpperCase toWellFormed trim trimEnd
  trimLeft trimRight trimStart`.split(/\s+/),
);

const STRING_METHODS: readonly string[] = "byte find format gmatch gsub len lower match rep sub upper".split(" ");

/** Past this many steps the chain may be a loop, and the runtime takes over. */
const LONGEST_QUICK_CHAIN = 8;

/** Whether any value but a table gives undefined for the property. */
export function isOnlyInTables(property: string): boolean {
  return !BUILT_IN.has(property);
}

/** For such a property. `value?.property` would join a float with undefined, and the engine would box it for that. */
export function propertyOfAny(value: ts.Expression, property: string): ts.Member {
  return ts.member(ts.chain("??", [value, ts.literal(0)]), property);
}

function ownField(module: Surroundings, value: ts.Expression, property: string): ts.Expression {
  return isOnlyInTables(property)
    ? propertyOfAny(value, property)
    : ts.member(ts.call(module.use("fields"), [value]), property);
}

function isPresent(value: ts.Expression): ts.Expression {
  return ts.binary(value, "!==", NIL);
}

function handlerOf(value: ts.Expression, event: string): ts.Expression {
  return ts.optionalMember(ts.optionalMember(value, "$meta"), event);
}

/** Follows `__index` for one key, so that what the engine learns of one key is not mixed with the others. */
function finder(module: Surroundings, key: string, own: ts.Name): ts.FunctionExpression {
  const [holder, depth, parent] = ["holder", "depth", "parent"].map(ts.name);
  const ofStrings = ts.optionalMember(ts.member(module.use("strings"), "metatable"), "__index");
  const ofObjects = handlerOf(holder, "__index");
  const handler = STRING_METHODS.includes(key)
    ? ts.conditional(hasType(holder, "string"), ofStrings, ofObjects)
    : ofObjects;
  const further = ts.call(own, [parent, ts.binary(depth, "+", ts.literal(1))], HIDDEN_SITE);
  const slow = ts.call(module.use("beyondHandler"), [holder, parent, ts.literal(key), depth], HIDDEN_SITE);
  const called = ts.call(
    module.use("handlerResult"),
    [ts.call(parent, [holder, ts.literal(key)], HIDDEN_SITE)],
    HIDDEN_SITE,
  );
  const found = guarded(
    [hasType(parent, "object"), ts.binary(depth, "<", ts.literal(LONGEST_QUICK_CHAIN))],
    ts.chain("??", [ts.member(parent, propertyOf(key)), further]),
    ts.conditional(ts.call(module.use("isCalledAtOnce"), [parent]), called, slow),
  );
  return {
    kind: "function",
    params: [holder, depth].map(({ name }) => ({ name, type: [] })),
    body: [ts.variable("const", parent.name, undefined, handler), ts.returning(found)],
  };
}

const beyond: FastPath = ({ operands: [table, key], indexed, slow, module }) => {
  const name = constantOf(key) as string;
  if (table.kind === "name" && table.name === "_G") return slow();
  return slow(
    module.declare(`find ${name}`, (own) => finder(module, name, own)),
    [indexed, ts.literal(0)],
  );
};

/** An engine is slow to find that an array has nothing under any other number. */
function isPosition(key: ts.Expression): Tests {
  return [...areNumbers(key), ...areSmall(key), ...arePositive(key)];
}

function itemOf(array: ts.Expression, key: ts.Expression): ts.Element {
  return ts.element(array, ts.binary(key, "-", ts.literal(1)));
}

/** The array of a general table, or a typed list that has strayed into generic code. */
function itemsOf(table: ts.Expression): ts.Expression {
  const list = ts.conditional(ts.call(ts.member(ts.name("Array"), "isArray"), [table]), table, NIL);
  return ts.chain("??", [ts.optionalMember(table, "$array"), list]);
}

/** `array?.[index] ?? slow`, in steps that keep an array's floats out of the heap. */
export function itemOr(
  tests: Tests,
  { object, index }: ts.Element,
  slow: ts.Expression,
  spare: ts.Name,
): ts.Expression {
  const steps = [object, ts.element(spare, index)].map((step) => isPresent(ts.assignment(spare, step)));
  return guarded([...tests, ...steps], spare, slow);
}

const index: FastPath = ({ operands: [table, key], slow, spare }) =>
  typeof constantOf(key) === "string" ? slow() : itemOr(isPosition(key), itemOf(itemsOf(table), key), slow(), spare());

/** No metamethod sees a store to a key that holds a value. The runtime must see one in 256 of those that append. */
const setIndex: FastPath = ({ operands: [table, key, value], slow, spare }) => {
  if (value.kind === "literal" && value.value === undefined) return slow();
  const array = spare();
  const appends = all([
    ts.binary(ts.member(array, "length"), "===", ts.binary(key, "-", ts.literal(1))),
    ts.unary("!", ts.chain("||", [ts.member(table, "$hash"), ts.member(table, "$meta")])),
    ts.binary(key, "&", ts.literal(255)),
  ]);
  const isPlain = ts.chain("||", [isPresent(itemOf(array, key)), appends]);
  const tests = [
    ...isPosition(key),
    ...(value.kind === "literal" ? [] : [isPresent(value)]),
    isPresent(ts.assignment(array, itemsOf(table))),
    isPlain,
  ];
  return guarded(tests, ts.assignment(itemOf(array, key), value), slow());
};

const setField: FastPath = ({ operands: [table, key, value], slow, module }) => {
  const property = constantOf(key) as string;
  const isPlain = ts.chain("||", [
    isPresent(ownField(module, table, property)),
    ts.chain("&&", [ts.binary(handlerOf(table, "__newindex"), "===", NIL), ts.call(module.use("isTable"), [table])]),
  ]);
  return ts.conditional(isPlain, ts.assignment(ts.member(table, property), value), slow());
};

const length: FastPath = ({ operands: [table], slow }) => {
  const count = ts.optionalMember(ts.optionalMember(table, "$array"), "length");
  return ts.chain("??", [ts.conditional(isPresent(handlerOf(table, "__len")), NIL, count), slow()]);
};

const boxedFrom: FastPath = ({ operands: [, , value], slow, module }) =>
  ts.conditional(ts.call(module.use("isInt"), [value]), slow(), value);

const unboxedFor: FastPath = ({ operands: [, , value], slow }) =>
  ts.conditional(hasType(value, "object"), slow(), value);

export const TABLE_PATHS: Readonly<Record<string, FastPath>> = {
  ...LIST_PATHS,
  beyond,
  index,
  setIndex,
  setField,
  length,
  boxedFrom,
  unboxedFor,
};
