/** Sorts the calls of each generic helper by the kinds of table that they give it. */
import { Conduct } from "../../analysis/flow/generic.js";
import { append, type World } from "../../analysis/flow/world.js";
import { Groups } from "../../analysis/layout/groups.js";
import type { TableSite } from "../../analysis/values/objects.js";
import {
  FLOAT,
  FUNCTION,
  INT,
  may,
  objectsOf,
  only,
  PRESENT,
  STRING,
  TABLE,
  type Type,
  union,
} from "../../analysis/values/types.js";
import type { Call, Expression, FunctionExpression, SyntaxNode } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";

const DEEPEST_SKETCH = 2;

export function valuesOf(world: World, node: Expression): Type {
  return union(world.flows.get(node) ?? []);
}

/** Describes values as far as they decide the form of a table. Tables that meet anywhere in the calls count as one kind. */
class Sketches {
  private readonly kin = new Groups<TableSite>();
  private readonly numbers = new Map<TableSite, number>();

  constructor(
    private readonly world: World,
    private readonly crowds: Groups<TableSite>,
  ) {}

  of(type: Type, depth = 0): string {
    const sites = objectsOf(type, "table");
    const parts = [type.bits & (INT | FLOAT | STRING | FUNCTION)].map(String);
    const records = sites.filter(({ cells }) => [...cells.values()].some(({ stored }) => may(stored, PRESENT)));
    const kinds = depth === 0 ? records.map((site) => this.crowds.leader(site)) : records;
    this.kin.merge(kinds);
    if (kinds.length > 0) parts.push(`record ${this.numberOf(this.kin.leader(kinds[0]))}`);
    if (depth === DEEPEST_SKETCH) return parts.join();
    for (const part of ["items", "unnamed", "others"] as const) {
      const inner = union(sites.map((site) => site[part]));
      if (may(inner, PRESENT)) parts.push(`${part}(${this.of(inner, depth + 1)})`);
    }
    const results = objectsOf(type, "closure").flatMap(({ instances }) =>
      Array.from(instances.values(), (instance) => instance.results.at(0)),
    );
    this.world.solver.run();
    return [...parts, ...(results.length > 0 ? [this.of(union(results), DEEPEST_SKETCH)] : [])].join();
  }

  private numberOf(site: TableSite): number {
    if (!this.numbers.has(site)) this.numbers.set(site, this.numbers.size);
    return this.numbers.get(site) as number;
  }
}

/** The items of one list meet whatever a helper does, so a `spawn` that takes each of them needs no copies. */
function crowdsIn({ sites }: World): Groups<TableSite> {
  const crowds = new Groups<TableSite>();
  for (const { laterItems } of sites) crowds.merge(objectsOf(laterItems, "table"));
  return crowds;
}

function grouped(world: World, sketches: Sketches, helper: FunctionExpression, calls: readonly Call[]): Call[][] {
  const sketch = ({ args }: Call): string =>
    args
      .slice(0, helper.isVararg ? undefined : helper.params.length)
      .map((arg) => valuesOf(world, arg))
      .map((type) => (may(type, TABLE | FUNCTION) ? sketches.of(type) : ""))
      .join(";")
      .replace(/;+$/, "");
  // The first round finds which tables meet.
  calls.forEach(sketch);
  const groups = new Map<string, Call[]>();
  for (const call of calls) append(groups, sketch(call), call);
  return [...groups.values()];
}

/** The helpers that serve more than one kind of table, with the calls for each kind. */
export function helperCalls(world: World): Map<FunctionExpression, Call[][]> {
  const calls = new Map<FunctionExpression, Call[]>();
  for (const node of world.packs.keys()) {
    if (node.kind !== "call" || !node.args.some((arg) => may(valuesOf(world, arg), TABLE))) continue;
    const callee = valuesOf(world, node.callee);
    const [target, other] = callee.objects;
    if (!only(callee, FUNCTION) || other !== undefined || target?.kind !== "closure" || !target.isSingle) continue;
    // A copy of a parent's method or initialiser could not be `super`.
    const holders = node.callee.kind === "index" ? objectsOf(valuesOf(world, node.callee.object), "table") : [];
    if (target.node.params[0]?.name !== "self" || !holders.some(({ servesOthers }) => servesOthers))
      append(calls, target.node, node);
  }
  const helpers = new Map<FunctionExpression, Call[][]>();
  const crowds = crowdsIn(world);
  for (const [helper, all] of calls) {
    if (all.length < 2 || !new Conduct(world.names, helper).searchesTables) continue;
    const inner = new Set<SyntaxNode>();
    walk(helper, (node) => inner.add(node).size > 0);
    // One that calls itself meets every kind of table that is in those it is given.
    const groups = all.some((call) => inner.has(call)) ? [] : grouped(world, new Sketches(world, crowds), helper, all);
    if (groups.length > 1) helpers.set(helper, groups);
  }
  return helpers;
}
