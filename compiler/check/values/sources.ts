/** Follows a value back to the expressions that it comes from. */
import type { Variable } from "../../analysis/source/program.js";
import { may, NUMBER, objectsOf, type Type, UNLISTED } from "../../analysis/values/types.js";
import {
  argumentsOf,
  type Expression,
  type FunctionExpression,
  isCall,
  isLogical,
  type Name,
} from "../../syntax/tree.js";
import { constantOf, listedStrings } from "./kinds.js";
import type { Knowledge } from "./knowledge.js";
import { type AnyCall, type Store, valueAt } from "./places.js";

/** Undefined stands for a source that no expression spells. */
export type Sources = readonly (Expression | undefined)[];

/** Keeps the work for one value small, however tangled the cart. */
const MOST_STEPS = 2000;

/** The function and position of a parameter. */
export function parameterOf(
  variable: Variable | undefined,
): { owner: FunctionExpression; position: number } | undefined {
  if (variable?.declaredBy.kind !== "function") return undefined;
  return { owner: variable.declaredBy, position: variable.declaredBy.params.indexOf(variable.declaration) };
}

function returned(review: Knowledge, call: AnyCall, result: number): Sources {
  const callees = review.places.luaCallees(call);
  if (callees.length === 0) return [undefined];
  const values = callees.flatMap((callee) => review.places.returns.get(callee) ?? []);
  if (values.length === 0) return [undefined];
  return values
    .map((statement) => valueAt(statement.values, result))
    .map((at) => (at.result === 0 ? at.value : undefined));
}

function stored(review: Knowledge, { value, result }: Pick<Store, "value" | "result">): Sources {
  if (value === undefined) return [];
  return result === 0 ? [value] : isCall(value) ? returned(review, value, result) : [undefined];
}

/** What the tables hold under a key, or under any key. */
export function contentsOf(review: Knowledge, tables: Type, key?: Type): Sources {
  const names = key && listedStrings(key);
  const isShifted = objectsOf(tables, "table").some(({ shifted }) => shifted.bits !== 0);
  const isReached = ({ key: name, position }: Store): boolean => {
    if (key === undefined) return true;
    if (name !== undefined) return names?.includes(name) ?? true;
    if (position === undefined) return !names?.length || may(key, NUMBER);
    return may(key, NUMBER) && (isShifted || (key.low <= position && position <= key.high));
  };
  const stores = objectsOf(tables, "table").flatMap((site) => review.places.storesBySite.get(site) ?? []);
  return [
    ...stores.filter(isReached).flatMap((store) => stored(review, store)),
    ...(stores.length > 0 ? [] : [undefined]),
  ];
}

function givenTo(review: Knowledge, variable: Variable, calls: ReadonlySet<AnyCall> | undefined): Sources {
  const { declaredBy, declaration } = variable;
  const parameter = parameterOf(variable);
  if (parameter !== undefined) {
    const all = review.places.callers.get(parameter.owner) ?? [];
    const entered = all.filter((call) => calls?.has(call));
    const given = (entered.length > 0 ? entered : all).map((call) => valueAt(argumentsOf(call), parameter.position));
    const isIndirect = all.length === 0 || review.facts.world.runtimeCalls.has(parameter.owner);
    return [
      ...given.flatMap((at) => (at.value ? stored(review, at) : [undefined])),
      ...(isIndirect ? [undefined] : []),
    ];
  }
  if (declaredBy.kind !== "genericFor") return declaredBy.kind === "numericFor" ? [undefined] : [];
  const source = review.facts.loopSource(declaredBy);
  if (source === undefined || declaredBy.names[1] !== declaration) return [undefined];
  const key =
    source.how === "ipairs" ? review.facts.variableType(review.names.declared(declaredBy.names[0])) : undefined;
  return contentsOf(review, review.facts.typeOf(source.table), key);
}

/**
 * One step back, or undefined for an expression that makes its value itself. `calls` gathers those whose results are
 * followed, so that their functions' parameters lead to their own arguments alone.
 */
export function sourcesOf(review: Knowledge, node: Expression, calls?: Set<AnyCall>): Sources | undefined {
  const { facts, names, places } = review;
  if (node.kind === "paren") return [node.inner];
  if (isLogical(node)) return node.operator === "and" ? [node.right] : [node.left, node.right];
  if (isCall(node)) {
    calls?.add(node);
    if (places.luaCallees(node).length > 0) return returned(review, node, 0);
    const name = places.libraryCallee(node);
    if (name === "table.remove" && node.args.length > 0) return contentsOf(review, facts.typeOf(node.args[0]));
    return name === "setmetatable" || name === "assert" ? [node.args[0]] : undefined;
  }
  if (node.kind === "index" && node.key.kind !== "string") {
    const [tables, key] = [facts.typeOf(node.object), facts.typeOf(node.key)];
    // A name that is put together picks from a few of the fields, and nothing tells which.
    return may(key, UNLISTED) ? [undefined] : contentsOf(review, tables, key);
  }
  if (node.kind !== "name" && node.kind !== "index") return undefined;
  const variable = names.local(node);
  const values = places.storesTo(node).flatMap((store) => stored(review, store));
  if (variable !== undefined) return [...givenTo(review, variable, calls), ...values];
  if (values.length === 0) return undefined;
  if (calls && node.kind === "index" && values.some((value) => value && parameterOf(names.local(value))))
    noteMakers(review, node.object, calls);
  return places.hasUnnamedStores(facts.typeOf(names.indexOf(node)?.object ?? node)) ? [...values, undefined] : values;
}

/** Notes the calls that may have made a table, as its fields then hold their arguments and no others. */
function noteMakers(review: Knowledge, table: Expression, calls: Set<AnyCall>): void {
  const seen = new Set<Expression | undefined>([table]);
  for (const node of seen) {
    if (node === undefined || seen.size > MOST_STEPS) continue;
    if (isCall(node)) calls.add(node);
    for (const source of sourcesOf(review, node) ?? []) seen.add(source);
  }
}

/**
 * The expressions that make a value, as far back as can be seen. `through` may lead on from any expression in its own
 * way, and gives undefined to leave that to the usual steps.
 */
export function originsOf(
  review: Knowledge,
  start: Expression,
  through?: (node: Expression) => Sources | undefined,
): Sources {
  const origins: (Expression | undefined)[] = [];
  const calls = new Set<AnyCall>();
  const seen = new Set<Expression | undefined>([start]);
  for (const node of seen) {
    if (seen.size > MOST_STEPS) return [...origins, undefined];
    const sources = node && (through?.(node) ?? sourcesOf(review, node, calls));
    if (sources === undefined) origins.push(node);
    for (const source of sources ?? []) seen.add(source);
  }
  return origins;
}

/** Whether the expression is a number written out, or a name that only ever holds one. */
export function isFixed(review: Knowledge, node: Expression, depth = 0): boolean {
  if (node.kind === "integer" || node.kind === "float") return true;
  if (depth > 8) return false;
  if (node.kind === "unary") return isFixed(review, node.operand, depth + 1);
  if (node.kind === "binary") return isFixed(review, node.left, depth + 1) && isFixed(review, node.right, depth + 1);
  if (review.facts.libraryName(node) !== undefined) return true;
  if (parameterOf(review.names.local(node)) !== undefined) return false;
  const [store, ...others] = review.places.storesTo(node);
  return store?.value !== undefined && others.length === 0 && isFixed(review, store.value, depth + 1);
}

/** Whether the value passes through something that has been reported, so that its trouble is no news. */
export function followsFromReported(review: Knowledge, node: Expression): boolean {
  let isFound = false;
  originsOf(review, node, (step) => {
    isFound ||= review.isSettled(step);
    return isFound ? [] : undefined;
  });
  return isFound;
}

/** Whether it is a parameter, other than `self`, of the function that a use stands in, and no run calls that. */
function isOfIdleCall({ facts, names, outline }: Knowledge, node: Expression, use: Expression): boolean {
  const parameter = parameterOf(names.local(node));
  if (parameter?.owner !== outline.ownerOf(use) || (node as Name).name === "self") return false;
  return facts.instances.get(parameter.owner)?.every(({ reached }) => reached.bits === 0) ?? false;
}

/** Whether it may come from `pcall`, from a module that is not in sight or from idle code, where the analysis only guesses. */
function isGuessed(review: Knowledge, node: Expression): boolean {
  const { facts, places } = review;
  let isFound = false;
  originsOf(review, node, (step) => {
    isFound ||= places.storesTo(step).some(({ value }) => places.isCallOf(value, /^(?:x?pcall|coroutine\.resume)$/));
    isFound ||= step.kind === "call" && places.isCallOf(step, /^(?:require|dofile)$/) && !facts.cart.imports.has(step);
    isFound ||= isOfIdleCall(review, step, node);
    return isFound ? [] : undefined;
  });
  return isFound;
}

/** Whether what the analysis says of a value can carry a finding of its own. */
export function isTrusted(review: Knowledge, node: Expression): boolean {
  return !followsFromReported(review, node) && !isGuessed(review, node);
}

export function fixedValue(review: Knowledge, node: Expression): number | undefined {
  return isFixed(review, node) ? constantOf(review.facts.typeOf(node)) : undefined;
}
