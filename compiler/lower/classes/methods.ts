/** Turns lowered functions into methods and constructors. */

import { keysIn } from "../../analysis/classes/survey.js";
import {
  type Constructor,
  hasStaticFunctions,
  isBound,
  type LuaClass,
  type Member,
  type MethodPlan,
} from "../../analysis/facts/classes.js";
import type { Signature } from "../../analysis/facts/facts.js";
import { ANY, may, NIL, objectsOf, onlyOrNil, TABLE } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { isSameUnion, namedType } from "../../output/types.js";
import { contains, forEachPart, rewrittenAll } from "../../output/walk.js";
import type { FunctionExpression, TableConstructor } from "../../syntax/tree.js";
import { asserted, typed } from "../core/code.js";
import type { Context } from "../core/context.js";
import { isReserved, unused } from "../core/naming.js";
import { arrayOf, isAssignable, T } from "../core/unions.js";
import { declaredIn } from "../tables/members.js";

export const THIS = ts.name("this");

function isNamed(node: ts.Node, name: string): boolean {
  return node.kind === "name" && node.name === name;
}

/** Whether the variable is assigned, or is used in a function that has a `this` of its own. */
function needsAlias(node: ts.Node, name: string): boolean {
  const inner = node.kind === "declaration" ? node.value : node.kind === "function" ? node : undefined;
  const hasOwn = node.kind === "declaration" || inner?.isGenerator || inner?.params[0]?.name === THIS.name;
  if (hasOwn) return contains(node, (part) => isNamed(part, name));
  let isFound = node.kind === "assignment" && isNamed(node.target, name);
  forEachPart(node, (part) => (isFound ||= needsAlias(part, name)));
  return isFound;
}

function isSuperCall(statement: ts.Statement): boolean {
  return statement.kind === "evaluation" && statement.value.kind === "call" && isNamed(statement.value.callee, "super");
}

function isAssignedIn(body: readonly ts.Statement[], name: string): boolean {
  return body.some((statement) =>
    contains(statement, (node) => node.kind === "assignment" && isNamed(node.target, name)),
  );
}

function withThis(
  cx: Context,
  body: readonly ts.Statement[],
  name: string | undefined,
  owner: LuaClass,
): readonly ts.Statement[] {
  if (name === undefined) return body;
  const own = cx.types.classes.instanceOf(owner);
  const change = (node: ts.Node): ts.Node => {
    // TypeScript takes `this` for any subclass, and so for none that the cast names.
    const isNarrowed =
      node.kind === "assertion" &&
      node.operand === THIS &&
      node.type?.some((type) => cx.types.classes.behind(type, false));
    return isNarrowed ? { ...node, operand: ts.cast(THIS, own) } : isNamed(node, name) ? THIS : node;
  };
  if (!body.some((statement) => needsAlias(statement, name))) return rewrittenAll(body, change);
  const isCast = (node: ts.Node): boolean =>
    node.kind === "assertion" && node.type !== undefined && isNamed(node.operand, name);
  const value = body.some((statement) => contains(statement, isCast)) ? ts.cast(THIS, own) : THIS;
  const alias = ts.variable(isAssignedIn(body, name) ? "let" : "const", name, own, value);
  return body.toSpliced(body.findIndex(isSuperCall) + 1, 0, alias);
}

/** The first parameter keeps its name where it may be something that `this`, of the type `own`, is not. */
function withReceiver({ params, body }: ts.FunctionExpression, own: ts.Union): readonly ts.Statement[] {
  const [{ name, type = [] }] = params;
  if (!body.some((statement) => contains(statement, (node) => isNamed(node, name)))) return body;
  if (isSameUnion(type, own) && !body.some((statement) => needsAlias(statement, name)))
    return rewrittenAll(body, (node) => (isNamed(node, name) ? THIS : node));
  // A plain assignment would narrow the variable to the class.
  const self = isAssignable(own, type) ? ts.cast(THIS, type) : asserted(typed(THIS, ANY, own), type);
  return [ts.variable(isAssignedIn(body, name) ? "let" : "const", name, type, self), ...body];
}

/** The test that stands for a helper's, where all that it may be asked about are classes. */
function kinTest(cx: Context, { form }: Member, node: FunctionExpression): ts.FunctionExpression | undefined {
  const { facts } = cx;
  const { functions, params, resultCount } = facts.signatureOf(node);
  if (form !== "method" || resultCount !== 1 || !functions.every(({ isKinTest }) => isKinTest)) return undefined;
  const { type } = params[1];
  if (!onlyOrNil(type, TABLE) || !objectsOf(type, "table").every((site) => facts.classes.tables.has(site)))
    return undefined;
  const kind = ts.name("kind");
  const isOptional = may(type, NIL);
  const tests = [
    ...(isOptional ? [ts.binary(kind, "!==", ts.literal(undefined))] : []),
    ts.binary(THIS, "instanceof" as ts.BinaryOperator, kind),
  ];
  return {
    kind: "function",
    params: [{ name: kind.name, type: [namedType("builtin", "Function")], isOptional }],
    result: T.boolean,
    body: [ts.returning(ts.chain("&&", tests))],
  };
}

/** With those that only other functions of its signature use, since a call is checked against this one. */
function allParameters(cx: Context, signature: Signature, own: readonly ts.Parameter[]): ts.Parameter[] {
  const [caller, named] = [
    own.filter(({ name }) => name === THIS.name),
    own.filter(({ name, isRest }) => name !== THIS.name && !isRest),
  ];
  const fullest = signature.functions.find(
    ({ params }) => params.length === signature.params.length,
  ) as FunctionExpression;
  const rest = own.find(({ isRest }) => isRest);
  const names = new Set(own.map(({ name }) => name));
  // The rest parameter takes those too.
  const others = (rest ? [] : fullest.params.slice(named.length)).map(({ name }, at) => {
    const free = unused(`_${name}`, (candidate) => names.has(candidate));
    names.add(free);
    return cx.types.parameter(signature, named.length + at, free);
  });
  const last =
    rest ??
    (signature.isVararg
      ? { name: unused("_rest", (name) => names.has(name)), type: arrayOf(T.Value), isRest: true }
      : undefined);
  return [...caller, ...named, ...others, ...(last ? [last] : [])];
}

export function lowerMethod(
  cx: Context,
  owner: LuaClass,
  member: Member,
  node: FunctionExpression,
  title: string,
): ts.Method {
  const signature = cx.facts.signatureOf(node);
  const name = cx.types.classes.functionName(member, node);
  const test = kinTest(cx, member, node);
  if (test !== undefined) return { kind: "method", name, value: test };
  const value = cx.function(node, title);
  const params = allParameters(cx, signature, value.params);
  let { body } = value;
  const { classes } = cx.types;
  const self = isBound(member) && node.params.length > 0 ? cx.facts.names.declared(node.params[0]) : undefined;
  if (self && cx.facts.classes.selves.has(self)) body = withThis(cx, body, params[0].name, owner);
  else if (self)
    body = withReceiver(value, member.form === "method" ? classes.instanceOf(owner) : classes.valueOf(owner));
  return {
    kind: "method",
    name,
    isStatic: hasStaticFunctions(member),
    value: {
      ...value,
      params: params.slice(isBound(member) && !params[0]?.isRest ? 1 : 0),
      result: cx.types.ofOutcome(signature),
      body,
    },
  };
}

export function promisedMethod(cx: Context, { member, node, isAbstract }: MethodPlan): ts.Method {
  const signature = cx.facts.signatureOf(node);
  const params = allParameters(cx, signature, []).map((param) => ({
    ...param,
    name: isReserved(param.name.slice(1)) ? param.name : param.name.slice(1),
  }));
  const value = {
    kind: "function",
    params: params.slice(+(member.form === "method")),
    result: cx.types.ofOutcome(signature),
    body: [],
  } as const;
  return {
    kind: "method",
    name: cx.types.classes.functionName(member, node),
    value,
    promise: isAbstract ? "abstract" : "optional",
  };
}

export const SUPER_CALL: ts.Statement = ts.evaluation(ts.call(ts.name("super"), []));

export function lowerConstructor(
  cx: Context,
  { owner, node, self, skipped, needsSuper }: Constructor,
  title: string,
): ts.Method {
  const value = cx.function(node, title);
  const params = allParameters(cx, cx.facts.signatureOf(node), value.params).slice(skipped);
  const name = self && cx.module.bindings.get(self)?.name;
  const body = withThis(cx, needsSuper ? [SUPER_CALL, ...value.body] : value.body, name, owner);
  return { kind: "method", name: "constructor", value: { kind: "function", params, body } };
}

/** For a class whose instances all start with the same fields. */
export function recordConstructor(cx: Context, owner: LuaClass, table: TableConstructor): ts.Method {
  const names = new Set<string>();
  const fields = keysIn(table).map((key) => {
    const { property = key, type = [] } = declaredIn(cx, owner, key, false) ?? {};
    const word = key.replace(/\W/g, "_");
    const name = unused(isReserved(word) || !/^[A-Za-z_]/.test(word) ? `_${word}` : word, (candidate) =>
      names.has(candidate),
    );
    names.add(name);
    return { property, name, type };
  });
  const body = fields.map(({ property, name }) =>
    ts.evaluation(ts.assignment(ts.member(THIS, property), ts.name(name))),
  );
  return {
    kind: "method",
    name: "constructor",
    value: { kind: "function", params: fields.map(({ name, type }) => ({ name, type })), body },
  };
}

/** The properties that TypeScript can see a constructor assign before it reads them. */
export function assignedBy({ value }: ts.Method): Set<string> {
  const [assigned, seen] = [new Set<string>(), new Set<string>()];
  const propertyIn = (node: ts.Node): string | undefined =>
    node.kind === "member" && isNamed(node.object, THIS.name) ? node.property : undefined;
  const note = (root: ts.Node): boolean =>
    contains(root, (node) => {
      seen.add(propertyIn(node) ?? "");
      return node.kind === "return" && node.value === undefined;
    });
  for (const statement of value.body) {
    const store =
      statement.kind === "evaluation" && statement.value.kind === "assignment" ? statement.value : undefined;
    const property = store && propertyIn(store.target);
    if (note(store && property ? store.value : statement)) break;
    if (property !== undefined && !seen.has(property)) assigned.add(property);
  }
  return assigned;
}
