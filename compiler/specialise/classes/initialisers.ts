/**
 * A constructor cannot touch `this` before `super`. So the fields that an initialiser sets before it calls its parent's
 * wait in locals, where nothing can tell.
 */
import { mayBeSeenHalfway } from "../../analysis/classes/interruptions.js";
import { reachOf } from "../../analysis/classes/reach.js";
import { Survey } from "../../analysis/classes/survey.js";
import type { Findings } from "../../analysis/facts/findings.js";
import type { Variable } from "../../analysis/source/program.js";
import { may, NIL, objectsOf, only, PRESENT, TABLE } from "../../analysis/values/types.js";
import type { Expression, FunctionExpression, Index, Name, Statement, SyntaxNode } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { definitionsIn } from "../trees/definitions.js";
import { rebuilt } from "../trees/rebuild.js";
import type { Edits } from "./edits.js";
import { isIdentifier } from "./spelling.js";

interface Prelude {
  readonly node: FunctionExpression;
  readonly self: Variable;
  /** Where the call of the parent's initialiser stands. */
  readonly at: number;
  /** By key, the store that is to wait. */
  readonly stores: Map<string, Expression>;
}

function nodesIn(roots: readonly SyntaxNode[]): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  for (const root of roots) walk(root, (node) => nodes.push(node) > 0);
  return nodes;
}

function ownKey({ names }: Findings, node: SyntaxNode, self: Variable): string | undefined {
  return node.kind === "index" && node.key.kind === "string" && names.local(node.object) === self
    ? node.key.value
    : undefined;
}

/** Whether all that comes before the call does no more with `self` than set fields once, and read those. */
function preludeOf(findings: Findings, key: string, node: FunctionExpression): Prelude | undefined {
  const self = findings.names.declared(node.params[0]);
  const { statements } = node.body;
  const parentCall = (step: Statement): readonly Expression[] | undefined => {
    const call = step.kind === "callStatement" && step.call.kind === "call" ? step.call : undefined;
    const isParents =
      call?.callee.kind === "index" && call.callee.key.kind === "string" && call.callee.key.value === key;
    return isParents && call.args.length > 0 && findings.names.local(call.args[0]) === self
      ? [call.callee, ...call.args.slice(1)]
      : undefined;
  };
  const at = statements.findIndex(parentCall);
  if (at < 1 || self.writes.length > 0) return undefined;
  const stores = new Map<string, Expression>();
  const isPlain = (roots: readonly SyntaxNode[]): boolean => {
    const nodes = nodesIn(roots);
    const known = nodes.filter(
      (each) => stores.has(ownKey(findings, each, self) ?? "") && findings.world.reads.has(each as Index),
    );
    const uses = nodes.filter((each) => each.kind === "name" && findings.names.local(each) === self);
    const isLate = uses.length > 0 && nodes.some(({ kind }) => kind === "function");
    return (
      uses.length === known.length && !isLate && nodes.every(({ kind }) => !["return", "goto", "label"].includes(kind))
    );
  };
  const taken = new Set(nodesIn([node]).flatMap((each) => (each.kind === "name" ? [each.name] : [])));
  for (const step of statements.slice(0, at)) {
    const targets = step.kind === "assign" ? step.targets : [];
    const keys = targets.flatMap((target) => ownKey(findings, target, self) ?? []);
    if (!isPlain(step.kind === "assign" && keys.length === targets.length ? step.values : [step])) return undefined;
    for (const [position, name] of keys.entries()) {
      if (stores.has(name) || !isIdentifier(name)) return undefined;
      stores.set(name, targets[position]);
    }
  }
  const isFree = [...stores.keys()].every((name) => !taken.has(localFor(name, node)));
  return stores.size > 0 && isFree && isPlain(parentCall(statements[at]) ?? [])
    ? { node, self, at, stores }
    : undefined;
}

function localFor(key: string, node: FunctionExpression): string {
  return nodesIn([node]).some((each) => each.kind === "name" && each.name === key) || key === "_ENV"
    ? `own_${key}`
    : key;
}

/** Whether no code that runs up to the end of the call reads or stores those fields, or lists the object's. */
function isUnseen(survey: Survey, { node, self, at, stores }: Prelude): boolean {
  const { findings } = survey;
  const { world } = findings;
  const type = findings.variableType(self);
  const sites = objectsOf(type, "table");
  const meets = (other: Expression): boolean => survey.sitesOf(other).some((site) => sites.includes(site));
  const isListed = world.inspections.some(({ tables }) =>
    objectsOf(tables, "table").some((site) => sites.includes(site)),
  );
  if (!only(type, TABLE) || isListed || sites.some(({ hasEscaped }) => hasEscaped) || mayBeSeenHalfway(survey, node))
    return false;
  if (may(findings.metamethod(type, "__newindex"), PRESENT)) return false;
  const reach = reachOf(
    nodesIn(node.body.statements.slice(0, at + 1)).flatMap((each) => findings.actions.get(each) ?? []),
  );
  const touches = (index: Index): boolean =>
    (index.key.kind !== "string" || stores.has(index.key.value)) &&
    meets(index.object) &&
    (findings.instances.get(survey.ownerOf(index) ?? survey.ownerOf(survey.calls.get(index) ?? index)) ?? []).some(
      (each) => reach.has(each),
    );
  // A field that is nil shows the class's value.
  const mayInherit = ([key, target]: [string, Expression]): boolean =>
    world.writes.get(target as Index)?.some((value) => may(value, NIL)) === true &&
    world.sites.some(
      ({ servesOthers, cells, unnamed }) => servesOthers && may(cells.get(key)?.stored ?? unnamed, PRESENT),
    );
  const isComputed = objectsOf(findings.metamethod(type, "__index"), "closure").length > 0;
  return !isComputed && ![...stores].some(mayInherit) && ![...world.reads, ...world.writes.keys()].some(touches);
}

function reordered(findings: Findings, edits: Edits, { node, self, at, stores }: Prelude): void {
  const named = (key: string, { start, end, line }: SyntaxNode): Name => ({
    kind: "name",
    name: localFor(key, node),
    start,
    end,
    line,
  });
  for (const each of nodesIn(node.body.statements.slice(0, at + 1))) {
    const key = ownKey(findings, each, self);
    if (key !== undefined) edits.expressions.set(each, () => ({ ...named(key, each), stoodFor: `field '${key}'` }));
  }
  edits.expressions.set(node, (changed) => {
    const { body } = changed as FunctionExpression;
    const { end, line } = body.statements[at];
    const place = { start: end - 0.5, end: end - 0.5, line };
    const before = body.statements.slice(0, at).map((step, position): Statement => {
      const original = node.body.statements[position];
      if (
        step.kind !== "assign" ||
        original.kind !== "assign" ||
        ownKey(findings, original.targets[0], self) === undefined
      )
        return step;
      const { targets, ...rest } = step;
      return { ...rest, kind: "local", names: targets as Name[], attributes: targets.map(() => undefined) };
    });
    const after = Array.from(stores, ([key, target]): Statement => {
      const moved = rebuilt(target as Index, (part) => ({ ...part, ...place }));
      return { ...place, kind: "assign", targets: [moved], values: [named(key, moved)] };
    });
    return {
      ...(changed as FunctionExpression),
      body: { ...body, statements: [...before, body.statements[at], ...after, ...body.statements.slice(at + 1)] },
    };
  });
}

export function addInitialisers(findings: Findings, edits: Edits): void {
  const { names, cart, packs } = findings.world;
  const isNew = (object: Expression): boolean => {
    const declaration = names.local(object)?.declaredBy;
    const [value] = declaration?.kind === "local" ? declaration.values : [];
    return value?.kind === "call" && findings.libraryName(value.callee) === "setmetatable";
  };
  const keys = new Set(
    [...packs.keys()].flatMap((call) => (call.kind === "method" && isNew(call.object) ? [call.method.value] : [])),
  );
  let survey: Survey | undefined;
  for (const [target, value] of cart.modules.flatMap(({ chunk }) =>
    chunk.main.body.statements.flatMap(definitionsIn),
  )) {
    const key = target.kind === "index" && target.key.kind === "string" ? target.key.value : "";
    const prelude =
      keys.has(key) && value?.kind === "function" && value.params.length > 0 && preludeOf(findings, key, value);
    if (!prelude) continue;
    survey ??= new Survey(findings);
    if (isUnseen(survey, prelude)) reordered(findings, edits, prelude);
  }
}
