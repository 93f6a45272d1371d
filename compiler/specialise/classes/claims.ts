/** Checks what the evaluation took for granted: that no code which it passed over can change what it read. */

import { append } from "../../analysis/flow/world.js";
import type { Variable } from "../../analysis/source/program.js";
import type { TableSite } from "../../analysis/values/objects.js";
import { may, objectsOf, PRESENT, TABLE, TEXT, type Type } from "../../analysis/values/types.js";
import { type Expression, type Index, isCall, type SyntaxNode } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { ANY_KEY, type Key, META, type Table, type Trace } from "./exact/heap.js";
import { bearsOut, kindIn } from "./members.js";
import type { LuaClass, Step } from "./model.js";
import type { SetUp } from "./set-up.js";
import type { Survey } from "./survey.js";
import { type Sweep, withSources } from "./sweep.js";

const STORES = ["rawset", "table.insert", "table.remove", "table.move", "table.sort"];

/** The stores and calls that a step makes itself, and so just as the evaluation did. */
export function ownDeeds({ rewriter, findings }: Survey, steps: Iterable<Step | undefined>): Set<SyntaxNode> {
  const deeds = new Set<SyntaxNode>();
  for (const step of new Set(steps)) {
    for (const statement of (step && rewriter.output.get(step)) ?? []) {
      walk(statement, (node) => {
        if (step?.skipped.includes(rewriter.speller.originalOf(node) as Expression)) return false;
        for (const target of node.kind === "assign" ? node.targets : [])
          deeds.add(target).add(findings.world.names.indexOf(target) ?? target);
        if (isCall(node)) deeds.add(node);
        return node.kind !== "function";
      });
    }
  }
  return deeds;
}

export class Claims {
  private readonly sites = new Map<unknown, TableSite[]>();
  private readonly stores = new Map<TableSite, Index[]>();
  /** The calls of the library that may change each site's metatable, or any of its keys. */
  private readonly changes = new Map<TableSite, { readonly call: SyntaxNode; readonly isOfMetatable: boolean }[]>();
  private readonly verdicts = new Map<Trace, string | undefined>();
  private examined: ReadonlySet<TableSite> | undefined;
  private readonly chunks: ReadonlySet<SyntaxNode>;
  private readonly known: ReadonlySet<SyntaxNode>;

  constructor(
    private readonly setUp: SetUp,
    private readonly survey: Survey,
    private readonly sweep: Sweep,
    private readonly lateTypes: ReadonlyMap<Expression, Type>,
  ) {
    const { findings, rewriter } = survey;
    const { world } = findings;
    const { families } = setUp.declarations;
    this.chunks = new Set(setUp.cart.modules.map(({ chunk }) => chunk.main));
    const gone = withSources(setUp.steps.flatMap((step) => (sweep.live.has(step) ? [] : step.traces)));
    const grounds = families.map(({ evidence }) => withSources(evidence));
    this.known = ownDeeds(
      survey,
      [gone, ...grounds].flatMap((traces) => Array.from(traces, (trace) => setUp.stepOf.get(trace))),
    );
    for (const site of world.sites)
      append(
        this.sites,
        typeof site.origin === "string" ? site.origin : rewriter.speller.originalOf(site.origin.node),
        site,
      );
    for (const node of world.writes.keys())
      for (const site of objectsOf(findings.typeOf(node.object), "table")) append(this.stores, site, node);
    for (const call of survey.owners.keys()) {
      for (const [name, args] of survey.libraryCallsOf(call)) {
        const isOfMetatable = name.endsWith("setmetatable");
        const changed = name === "table.move" ? args : isOfMetatable || STORES.includes(name) ? args.slice(0, 1) : [];
        for (const site of changed.flatMap((type) => objectsOf(type, "table")))
          append(this.changes, site, { call, isOfMetatable });
      }
    }
    for (const [{ statement }, [{ origin }, key]] of sweep.entries) {
      if (
        !this.sites.get(origin)?.some(({ hasEscaped, cells, views }) => hasEscaped || cells.has(key) || views.size > 0)
      )
        continue;
      setUp.lessons.entries.add(statement);
      survey.hasLearnt = true;
    }
    const everyClass = [...survey.sites.keys()];
    this.check(gone, everyClass);
    for (const [at, { classes }] of families.entries()) this.check(grounds[at], classes);
    for (const [node, owner] of rewriter.speller.expectations) {
      const type = findings.typeOf(node);
      if (may(type, ~TABLE) || type.objects.some((site) => site !== survey.sites.get(owner)))
        survey.refuse([owner], "its name may come to mean something else", node);
    }
    for (const name of rewriter.speller.libraryNames) {
      const type = findings.typeOf(name);
      if (type.bits !== 0 && findings.libraryFunction(type) !== name.name)
        survey.refuse(everyClass, `'${name.name}' is not the library's`, name);
    }
    for (const { owner, traces } of setUp.steps)
      if (owner)
        this.checkState(
          owner,
          traces.filter((trace) => !setUp.bindings.has(trace)),
        );
    for (const owner of everyClass)
      this.checkState(
        owner,
        Array.from(owner.recipes.values(), ({ recipe }) => recipe.trace),
      );
  }

  /** What the helper would have stored outside its classes must be out of every reach. */
  private checkState(owner: LuaClass, traces: readonly Trace[]): void {
    const { survey, setUp } = this;
    const { registers } = setUp.lessons;
    for (const write of traces.flatMap(({ writes }) => writes)) {
      const [table] = write;
      const step = setUp.stepOf.get(table.maker);
      if (table.isPrivate || survey.rewriter.registers.spelled.has(write)) continue;
      if (step !== undefined && (!this.sweep.live.has(step) || this.isIgnored(table))) continue;
      const isNew = step !== undefined && !table.variable && !registers.has(table.origin);
      if (isNew) survey.hasLearnt = registers.add(table.origin).size > 0;
      else survey.refuse([owner], "the helper keeps records that the cart may read", step?.statement);
    }
  }

  /** Whether the cart may hold the table, but never looks into it. */
  private isIgnored({ origin, variable }: Table): boolean {
    if (variable !== undefined || typeof origin !== "object") return false;
    this.examined ??= this.survey.examinedSites();
    return (this.sites.get(origin) ?? []).every((site) => !site.hasEscaped && !this.examined?.has(site));
  }

  private check(traces: ReadonlySet<Trace>, owners: readonly LuaClass[]): void {
    for (const trace of traces) {
      if (!this.verdicts.has(trace)) this.verdicts.set(trace, this.faultOf(trace));
      const fault = this.verdicts.get(trace);
      if (fault !== undefined) this.survey.refuse(owners, fault, this.setUp.stepOf.get(trace)?.statement);
    }
  }

  private faultOf({ reads, assumptions }: Trace): string | undefined {
    const { survey } = this;
    const { kinds } = this.setUp.lessons;
    let fault: string | undefined;
    for (const [node, excluded] of assumptions) {
      const successor = survey.successors.get(node) as Expression | undefined;
      const type = this.lateTypes.get(node) ?? (successor && survey.findings.typeOf(successor));
      if (type !== undefined && bearsOut(type, excluded)) continue;
      const kind = type && !this.lateTypes.has(node) && !kinds.has(node) ? kindIn(type) : undefined;
      if (kind !== undefined) survey.hasLearnt = kinds.set(node, kind).size > 0;
      fault = "the helper looks into a value that is computed";
    }
    const changed = reads.find(([table, key]) => !this.isSteady(table, key));
    const name = changed && (changed[0].variable?.name ?? changed[1]);
    return changed ? `${typeof name === "string" ? `'${name}'` : "a table"} may not be what the set-up left` : fault;
  }

  private isSteadyVariable(original: Variable): boolean {
    const { declaration, owner, writes } = original;
    if (writes.length === 0 || this.setUp.lessons.shared.has(original)) return writes.length === 0;
    const variable = this.survey.findings.world.names.local(declaration);
    if (variable === undefined) return true;
    const isOfChunk = this.chunks.has(owner);
    return isOfChunk ? variable.writes.every((write) => this.known.has(write)) : !variable.isWrittenByInnerFunction;
  }

  private isSteady(table: Table, key: Key): boolean {
    if (table.variable !== undefined) return this.isSteadyVariable(table.variable);
    if (table.isPrivate) return true;
    const { survey, known } = this;
    const hits = (node: Index): boolean => {
      if (known.has(node) || key === META) return false;
      if (typeof key !== "string") return key === ANY_KEY || may(survey.findings.typeOf(node.key), PRESENT & ~TEXT);
      const { listed, prefix } = survey.keysOf(node.key);
      return listed.includes(key) || (prefix !== undefined && key.startsWith(prefix));
    };
    return (this.sites.get(table.origin) ?? []).every(
      (site) =>
        !site.hasEscaped &&
        !this.storesOf(site, key).some(hits) &&
        !this.changes
          .get(site)
          ?.some(({ call, isOfMetatable }) => !known.has(call) && isOfMetatable === (key === META)),
    );
  }

  private storesOf(site: TableSite, key: Key): readonly Index[] {
    return typeof key === "string" && !site.cells.has(key) && site.unnamed.bits === 0
      ? []
      : (this.stores.get(site) ?? []);
  }
}
