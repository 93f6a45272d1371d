import type { Variable } from "../analysis/source/program.js";
import { tailCallsOf } from "../analysis/source/tail-positions.js";
import { ANY, objectsOf, only, TABLE, union } from "../analysis/values/types.js";
import * as ts from "../output/build.js";
import { rewrittenAll } from "../output/walk.js";
import type { Block, FunctionExpression, Name } from "../syntax/tree.js";
import { walk } from "../syntax/walk.js";
import { asserted, typed } from "./core/code.js";
import type { Context } from "./core/context.js";
import { isAssignable, joined, SCALARS, T, without } from "./core/unions.js";
import { bind } from "./core/variables.js";
import { lowerStatements } from "./statements/blocks.js";
import { returnValues } from "./statements/returns.js";

function mayBreak(body: Block): boolean {
  let isFound = false;
  walk(body, ({ kind }) => {
    isFound ||= kind === "break" || kind === "goto";
    return kind !== "function";
  });
  return isFound;
}

/** Whether TypeScript can see that control never reaches the end. */
function alwaysLeaves({ statements }: Block): boolean {
  const last = statements.at(-1);
  if (last?.kind === "do") return alwaysLeaves(last.body);
  if (last?.kind === "while") return last.condition.kind === "boolean" && last.condition.value && !mayBreak(last.body);
  if (last?.kind !== "if") return last?.kind === "return";
  return (
    last.otherwise !== undefined && alwaysLeaves(last.otherwise) && last.clauses.every(({ body }) => alwaysLeaves(body))
  );
}

export function lowerBody(cx: Context, body: Block): void {
  const { node, signature } = cx;
  if (cx.handOvers.get(body)?.()) return;
  const isLoop = tailCallsOf(node).some((call) => cx.facts.tailCall(call) === "loop");
  const lowerAll = (): void => {
    lowerStatements(cx, body);
    cx.position = undefined;
    if (!alwaysLeaves(body) && (isLoop || signature.resultCount !== 0)) returnValues(cx, { items: [], leftover: [] });
  };
  if (isLoop) cx.loop({ kind: "for" }, false, lowerAll);
  else lowerAll();
}

export function usesVarargs({ body }: FunctionExpression): boolean {
  let isFound = false;
  walk(body, (node) => {
    isFound ||= node.kind === "vararg";
    return node.kind !== "function";
  });
  return isFound;
}

/** The one class that a parameter's reads see, where the functions that share its signature take others too. */
function ownType(cx: Context, variable: Variable, shared: ts.Union): ts.Union | undefined {
  const { facts, types } = cx;
  if (variable.reads.length < 2 || variable.writes.length > 0 || facts.classes.selves.has(variable)) return undefined;
  if (tailCallsOf(cx.node).some((call) => facts.tailCall(call) === "loop")) return undefined;
  const type = union(variable.reads.map((read) => facts.typeOf(read)));
  const sites = objectsOf(type, "table");
  if (sites.length === 0 || !only(type, TABLE) || !sites.every((site) => facts.classes.instances.has(site)))
    return undefined;
  const own = types.of(type, false);
  return own.length > 1 || isAssignable(without(shared, T.undefined), own) ? undefined : own;
}

/** Gives the parameter's name. One cast at the top spares one at each use. */
function bindParameter(cx: Context, name: Name, position: number): string {
  const variable = cx.facts.names.declared(name);
  const shared = cx.types.ofParam(cx.signature, position, cx.node);
  const guess = cx.types.guesses.of(cx.node, position);
  if (guess !== undefined) cx.module.guessed.set(variable, guess);
  const own = ownType(cx, variable, shared);
  const binding = bind(cx, variable, own ?? shared);
  if (own === undefined) return binding.name;
  const given = cx.fresh("given");
  cx.add(ts.variable("const", binding.name, own, asserted(typed(ts.name(given), ANY, shared), own)));
  return given;
}

/** TypeScript takes a type parameter for any subtype of its bound, and so for none that a cast names. */
function castingFromBound(body: readonly ts.Statement[], { name, type }: ts.Parameter): readonly ts.Statement[] {
  return rewrittenAll(body, (node) =>
    node.kind === "assertion" && node.type && node.operand.kind === "name" && node.operand.name === name
      ? { ...node, operand: ts.cast(node.operand, type) }
      : node,
  );
}

/** What a function that nothing calls returns, where the analysis knows of no value. */
function guessedResult({ signature, returned, types, isGenerator }: Context): ts.Union | undefined {
  const isUnread = signature.resultCount === 1 && signature.results[0].type.bits === 0 && !isGenerator;
  const isFree = isUnread && signature.functions.length === 1 && types.own.callsOf(signature).length === 0;
  return isFree && returned.length > 0 && returned.every((union) => isAssignable(union, SCALARS))
    ? joined(...returned)
    : undefined;
}

export function lowerWhole(cx: Context, lowerPrologue?: () => void, lowerLast?: () => void): ts.FunctionExpression {
  const { node, signature, types, module } = cx;
  const params: ts.Parameter[] = [];
  const statements = cx.block(() => {
    for (const [position, name] of node.params.entries()) {
      params.push(types.parameter(signature, position, bindParameter(cx, name, position), node));
    }
    if (node.isVararg && (node !== module.module.chunk.main || usesVarargs(node))) {
      cx.varargs = module.scopes.declare(module.cart.freeName("args"));
      params.push({ name: cx.varargs, type: types.ofRest(signature), isRest: true });
    }
    lowerPrologue?.();
    module.scopes.within(() => lowerBody(cx, node.body));
    lowerLast?.();
  });
  const passed = params.find(({ generic }) => generic !== undefined);
  const body = [...cx.temporaryDeclarations(), ...(passed ? castingFromBound(statements, passed) : statements)];
  const result = guessedResult(cx) ?? types.ofOutcome(signature, [node]);
  return {
    kind: "function",
    params,
    result,
    body,
    isGenerator: cx.isGenerator,
    origin: node.start,
    isShort: cx.isOneLine(node.start, node.end),
  };
}
