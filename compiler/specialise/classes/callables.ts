/**
 * Rewrites a class that the cart makes callable by hand, with `setmetatable(C, { __call = ... })`. Its calls become
 * calls of a maker, and its metatable is left to lead to its parent.
 */

import { isQuiet, reachOf } from "../../analysis/classes/reach.js";
import type { Findings } from "../../analysis/facts/findings.js";
import { append } from "../../analysis/flow/world.js";
import type { Module } from "../../analysis/source/program.js";
import type { Action, Routine, TableSite } from "../../analysis/values/objects.js";
import { FUNCTION, may, NIL, objectsOf, only, onlyOrNil, TABLE } from "../../analysis/values/types.js";
import type { Call, Expression, Index, Statement, SyntaxNode, TableConstructor } from "../../syntax/tree.js";
import { type MakerKey, makerCall } from "./constructions.js";
import { type Edits, onlySite } from "./edits.js";
import { isPath } from "./loading.js";
import { MAKER_KEYS } from "./makers.js";
import { placeAfter, type Speller } from "./spelling.js";

interface Link {
  readonly statement: Statement;
  readonly call: Call;
  /** What names the class after the statement. */
  readonly holder: Expression;
  readonly meta: TableConstructor;
  readonly handler: Expression;
}

interface Callable extends Link {
  readonly module: Module;
  readonly site: TableSite;
  /** The member that the handler only passes its call on to. */
  forward: MakerKey | undefined;
}

function linkIn(statement: Statement): Link | undefined {
  const values = statement.kind === "callStatement" ? [statement.call] : "values" in statement ? statement.values : [];
  const [call] = values;
  if (values.length !== 1 || call.kind !== "call" || call.args.length !== 2) return undefined;
  const [object, meta] = call.args;
  const holders = statement.kind === "local" ? statement.names : statement.kind === "assign" ? statement.targets : [];
  const keys = meta.kind === "table" ? meta.fields.map(({ key }) => (key?.kind === "string" ? key.value : "")) : [];
  if (meta.kind !== "table" || !/^__call(,__index)?$/.test(keys.toSorted().join()) || holders.length > 1) return;
  if (statement.kind === "genericFor" || (holders.length === 1) !== (object.kind === "table")) return undefined;
  return { statement, call, holder: holders[0] ?? object, meta, handler: meta.fields[keys.indexOf("__call")].value };
}

export class Callables {
  private readonly all = new Map<TableSite, Callable>();
  /** The places that may call each. */
  private readonly callers = new Map<Callable, Action[]>();

  constructor(private readonly findings: Findings) {
    const { world } = findings;
    for (const module of world.cart.modules) {
      for (const link of module.chunk.main.body.statements.flatMap((statement) => linkIn(statement) ?? [])) {
        const site = onlySite(findings, link.call);
        if (site && this.isPlain(link, site, module))
          this.all.set(site, { ...link, module, site, forward: this.forwardOf(link.handler, site) });
      }
    }
    if (this.all.size === 0) return;
    const queries = new Map<Routine | undefined, Callable>(
      Array.from(this.all.values(), (each) => [each.site.queries.get("__call"), each]),
    );
    const routines = [...world.instances, ...world.sites.flatMap((site) => [...site.queries.values()])];
    for (const action of routines.flatMap(({ actions }) => actions))
      for (const target of action.links?.keys() ?? []) {
        const callable = queries.get(target);
        if (callable) append(this.callers, callable, action);
      }
    const metatables = new Map(Array.from(this.all.values(), (each) => [onlySite(findings, each.meta), each]));
    for (const node of world.flows.keys())
      for (const site of objectsOf(findings.typeOf(node), "table")) {
        const seen = metatables.get(site);
        if (seen && node !== seen.meta) this.all.delete(seen.site);
      }
    while (this.settle());
  }

  private isPlain({ call, holder, meta, handler }: Link, site: TableSite, module: Module): boolean {
    const { findings } = this;
    const { origin } = site;
    const isClass = site.servesOthers || site.cells.has("__index");
    const isOnlyMetatable = site.meta.objects.length === 1 && only(findings.typeOf(handler), FUNCTION);
    if (!isClass || !isOnlyMetatable || !site.isSingle || site.hasEscaped || typeof origin === "string") return false;
    const parts = [call.callee, call.args[0], ...meta.fields.map(({ value }) => value)];
    const before = (findings.instances.get(module.chunk.main) ?? [])
      .flatMap(({ actions }) => actions)
      .filter(({ node }) => node && node.start > origin.node.start && node.end <= call.start);
    return (
      origin.module === module &&
      findings.libraryFunction(findings.typeOf(call.callee)) === "setmetatable" &&
      isPath(findings.cart, holder) &&
      parts.every((part) => part === origin.node || part.kind === "function" || findings.isInert(part)) &&
      !reachOf(before).has(site.queries.get("__call") as Routine)
    );
  }

  /** For `function(class, ...) return class.new(...) end`, or for `Class.new` itself. */
  private forwardOf(handler: Expression, site: TableSite): MakerKey | undefined {
    const { findings } = this;
    const keyOf = (index: Expression, isMethod: boolean): MakerKey | undefined =>
      index.kind === "index" &&
      index.key.kind === "string" &&
      /^[A-Za-z_]\w*$/.test(index.key.value) &&
      findings.isInert(index) &&
      findings.typeOf(index.object).objects.every((each) => each === site) &&
      !may(findings.typeOf(index), ~FUNCTION)
        ? { key: index.key.value, isMethod }
        : undefined;
    if (handler.kind !== "function") {
      const maker = keyOf(handler, true);
      const stored = maker && site.cells.get(maker.key)?.stored;
      return stored && only(stored, FUNCTION) && stored.objects.length === 1 ? maker : undefined;
    }
    const [step, other] = handler.body.statements;
    const call = step?.kind === "return" && step.values.length === 1 && !other ? step.values[0] : undefined;
    if ((call?.kind !== "call" && call?.kind !== "method") || handler.params.length === 0) return undefined;
    const { names } = findings;
    const params = handler.params.slice(1).map((name) => names.declared(name));
    const isMethod = call.kind === "method";
    const isPassedOn =
      call.args.length === params.length + +handler.isVararg &&
      call.args.every((arg, at) => (at < params.length ? names.local(arg) === params[at] : arg.kind === "vararg"));
    const takesNoMore = findings
      .luaFunctions(findings.calleeType(call))
      ?.every((maker) => !maker.isVararg && maker.params.length <= params.length + +isMethod);
    const index: Index | Expression = call.kind === "method" ? names.asIndex(call) : call.callee;
    return isPassedOn && (takesNoMore || (handler.isVararg && params.length === 0))
      ? keyOf(index, isMethod)
      : undefined;
  }

  /** All that one call may reach must be rewritten, and alike. Says whether that has changed anything. */
  private settle(): boolean {
    const spell = (each: Callable | undefined): string => JSON.stringify(each?.forward);
    for (const callable of this.all.values()) {
      const { site, forward } = callable;
      const groups = (this.callers.get(callable) ?? []).map(({ node }) => {
        const type = node?.kind === "call" ? this.findings.calleeType(node) : undefined;
        return type && onlyOrNil(type, TABLE)
          ? objectsOf(type, "table").map((each) => this.all.get(each))
          : [undefined];
      });
      const showsKeys = site.views.has("names") || site.views.get("named")?.has("");
      if (groups.some((group) => group.includes(undefined) || !group.includes(callable)) || (showsKeys && !forward))
        return this.all.delete(site);
      if (forward && groups.flat().some((other) => spell(other) !== spell(callable))) {
        callable.forward = undefined;
        return true;
      }
    }
    return false;
  }

  private statementsFor(
    speller: Speller,
    callable: Callable,
    key: string,
    changed: (node: Expression) => Expression,
  ): Statement[] {
    const { statement, call, holder, meta, handler, forward } = callable;
    const fields = meta.fields.filter(({ value }) => value !== handler);
    const object = changed(call.args[0]);
    const link: Call = { ...call, args: [object, { ...meta, fields }] };
    const { start, end, line } = statement;
    const place = { ...placeAfter(statement), offset: handler.start - 0.5 };
    const holes = { __Class: [holder] as const, __Maker: changed(handler) };
    const maker = forward
      ? []
      : [Object.assign(speller.statement(`__Class.${key} = __Maker`, place, holes), { end: handler.end })];
    if (statement.kind === "local" || statement.kind === "assign")
      return [{ ...statement, end: forward ? end : object.end, values: [fields.length > 0 ? link : object] }, ...maker];
    const linking: Statement[] =
      fields.length > 0 ? [{ kind: "callStatement", call: link, start, end: object.end, line }] : [];
    const result =
      statement.kind === "return" ? [speller.statement("return __Class", placeAfter(statement), holes)] : [];
    return [...linking, ...maker, ...result];
  }

  addTo(edits: Edits): void {
    const { findings } = this;
    const { sites } = findings.world;
    const isFree = (key: string): boolean =>
      sites.every(
        ({ cells, views }) =>
          !cells.has(key) && ![...(views.get("named")?.keys() ?? [])].some((start) => start && key.startsWith(start)),
      );
    const key = this.all.size > 0 ? MAKER_KEYS.find(isFree) : undefined;
    if (key === undefined) return;
    for (const callable of this.all.values()) {
      edits.statements.set(callable.statement, (changed) => this.statementsFor(edits.speller, callable, key, changed));
      for (const call of new Set<SyntaxNode | undefined>(this.callers.get(callable)?.map(({ node }) => node))) {
        const original = call as Call;
        const isDelayed =
          may(findings.calleeType(original), NIL) && !original.args.every((arg) => isQuiet(findings, arg));
        const maker = callable.forward ?? { key, isMethod: true };
        edits.expressions.set(
          original,
          (node, module) =>
            makerCall(edits.speller, module, [node as Call, original], maker, isDelayed ? "nil" : "nothing")[0],
        );
      }
    }
  }
}
