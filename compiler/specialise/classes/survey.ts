/** Where the flow analysis of the rewritten cart finds the classes, their instances, and all that is done with them. */
import { libraryCallsOf } from "../../analysis/classes/library-calls.js";
import { testsOf } from "../../analysis/classes/survey.js";
import type { Findings } from "../../analysis/facts/findings.js";
import type { TableSite } from "../../analysis/values/objects.js";
import { may, objectsOf, type Type, UNLISTED } from "../../analysis/values/types.js";
import {
  type Call,
  type Expression,
  type FunctionExpression,
  type Index,
  isCall,
  type MethodCall,
  type SyntaxNode,
  type TableConstructor,
} from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { Closure } from "./exact/heap.js";
import type { Family, LuaClass, Side } from "./model.js";
import type { Rewriter } from "./rewriter.js";

export type AnyCall = Call | MethodCall;

/** The strings that a key may be. */
export interface Keys {
  readonly listed: readonly string[];
  /** What the others start with, if there are others. */
  readonly prefix: string | undefined;
}

export class Survey {
  readonly classes = new Map<TableSite, LuaClass>();
  readonly sites = new Map<LuaClass, TableSite>();
  readonly instances = new Map<TableSite, LuaClass[]>();
  readonly nodes: SyntaxNode[] = [];
  /** By the index that gives its callee. */
  readonly calls = new Map<Index, AnyCall>();
  /** The index that each expression is the object of. */
  readonly outer = new Map<Expression, Index>();
  readonly owners = new Map<AnyCall, FunctionExpression>();
  /** The expressions of which only the truth counts. */
  readonly tests = new Set<Expression>();
  /** By the node of the original cart, what has become of it. */
  readonly successors = new Map<SyntaxNode, SyntaxNode>();
  /** What stands in functions that no run calls. */
  private readonly unreached = new Set<SyntaxNode>();
  private readonly demanded = new Map<Family, ReadonlySet<string>>();
  /** Whether something has been learnt that calls for another attempt. */
  hasLearnt = false;

  constructor(
    readonly findings: Findings,
    readonly rewriter: Rewriter,
  ) {
    const { sites, cart } = findings.world;
    for (const site of sites) {
      const owner =
        typeof site.origin === "string" ? undefined : rewriter.tables.get(site.origin.node as TableConstructor);
      if (owner === undefined) continue;
      if (!site.isSingle || this.sites.has(owner)) this.refuse([owner], "it may be made more than once");
      this.classes.set(site, owner);
      this.sites.set(owner, site);
    }
    for (const owner of rewriter.tables.values()) if (!this.sites.has(owner)) this.refuse([owner], "it is never made");
    for (const family of new Set(Array.from(rewriter.tables.values(), (owner) => owner.family)))
      this.demanded.set(family, new Set(family.lesson.demands.keys()));
    for (const site of sites) {
      const owners = this.classes.has(site) ? [] : this.classesIn(site.meta);
      if (owners.length > 0) this.instances.set(site, owners);
    }
    for (const { chunk } of cart.modules) this.visit(chunk.main);
  }

  private visit(owner: FunctionExpression): void {
    const isReached = this.findings.instances.get(owner)?.some(({ reached }) => reached.bits !== 0);
    walk(owner.body, (node) => {
      if (!isReached) this.unreached.add(node);
      this.nodes.push(node);
      for (const test of testsOf(node, this.tests.has(node as Expression))) this.tests.add(test);
      this.successors.set(this.rewriter.speller.originalOf(node), node);
      if (node.kind === "index") this.outer.set(node.object, node);
      if (isCall(node)) {
        const callee = node.kind === "method" ? this.findings.world.names.asIndex(node) : node.callee;
        if (callee.kind === "index") this.calls.set(callee, node);
        this.owners.set(node, owner);
      }
      if (node.kind === "function") this.visit(node);
      return node.kind !== "function";
    });
  }

  isAdded(node: SyntaxNode): boolean {
    const call = node.kind === "index" ? this.calls.get(node) : undefined;
    const { speller, constructions } = this.rewriter;
    return speller.added.has(node) || (call?.kind === "method" && (speller.added.has(call) || constructions.has(call)));
  }

  classesIn(type: Type): LuaClass[] {
    return objectsOf(type, "table").flatMap((site) => this.classes.get(site) ?? []);
  }

  instancesIn(type: Type): LuaClass[] {
    return objectsOf(type, "table").flatMap((site) => this.instances.get(site) ?? []);
  }

  keysOf(key: Expression): Keys {
    const type = this.findings.typeOf(key);
    const start = key.kind === "binary" && key.operator === ".." && key.left.kind === "string" ? key.left.value : "";
    return {
      listed: objectsOf(type, "literal").map(({ value }) => value),
      prefix: may(type, UNLISTED) ? start : undefined,
    };
  }

  libraryCallsOf(call: AnyCall): Map<string, Type[]> {
    return libraryCallsOf(this.findings, call);
  }

  /** The sites of the tables whose contents can make a difference. */
  examinedSites(): Set<TableSite> {
    const { findings } = this;
    const { reads, lengths, inspections, sites } = findings.world;
    const types = [
      ...Array.from(reads, ({ object }) => findings.typeOf(object)),
      ...Array.from(lengths, ({ operand }) => findings.typeOf(operand)),
      ...inspections.map(({ tables }) => tables),
      ...sites.map(({ meta }) => meta),
      ...[...this.owners.keys()].flatMap((call) => [...this.libraryCallsOf(call).values()].flat()),
    ];
    return new Set([
      ...types.flatMap((type) => objectsOf(type, "table")),
      ...sites.filter(({ servesOthers }) => servesOthers),
    ]);
  }

  refuse(owners: readonly LuaClass[], reason: string, node?: SyntaxNode): void {
    for (const { family } of owners) family.obstacle ??= node ? `${reason} (line ${node.line})` : reason;
  }

  /** For what the helper's own code would get right: the next attempt tries copies of that in place of the recipes. */
  refuseRecipes(owners: readonly LuaClass[], reason: string, node?: SyntaxNode): void {
    this.refuse(owners, reason, node);
    for (const { family } of owners) family.blamesRecipes ||= family.obstacle?.startsWith(reason) === true;
  }

  /** Asks that the next attempt give the class what the helper has under a key. */
  demand(owner: LuaClass, side: Side, key: string, node?: SyntaxNode): void {
    const { lesson, base, classes } = owner.family;
    const [{ handle }] = classes;
    const inherited = base?.table.peek(key);
    // A class that is made later cannot descend from a plain one either way.
    const isOfBase = inherited instanceof Closure && !handle.maker.ran.has(inherited.node);
    const isConstant = side === "instance" && classes.every(({ definitions }) => !definitions.has(key));
    if (base && owner.handle.peek(key) === base.table) {
      this.keepBase(owner);
    } else if (!this.wasDemanded(owner, key)) {
      if (!lesson.demands.has(key)) lesson.demands.set(key, side);
      this.hasLearnt = true;
    } else if (isOfBase) {
      this.keepBase(owner);
    } else if (isConstant && lesson.demands.get(key) === "class" && !lesson.aliases.has(key)) {
      this.alias(owner, key);
    } else if (!this.unreached.has(node as SyntaxNode)) {
      this.refuse([owner], `the helper has its own '${key}'`, node);
    }
  }

  /** Whether a run may come to the node. */
  isReached(node: SyntaxNode): boolean {
    return !this.unreached.has(node);
  }

  /** Whether this attempt has already tried to meet the demand. */
  wasDemanded({ family }: LuaClass, key: string): boolean {
    return this.demanded.get(family)?.has(key) === true;
  }

  /** Asks that the next attempt make a class of the table that the family descends from, if there is one. */
  keepBase({ family: { base } }: LuaClass): boolean {
    if (base) this.hasLearnt = this.rewriter.lessons.classBases.add(base.statement).size > 0;
    return base !== undefined;
  }

  /** Asks that the next attempt keep a constant of the classes under a key that nothing else uses. */
  alias({ family: { lesson } }: LuaClass, key: string): void {
    const word = key === "__tostring" ? "text" : key;
    let alias = `class_${word}`;
    while (this.findings.cart.modules.some(({ chunk }) => chunk.source.text.includes(alias))) alias += "_";
    lesson.aliases.set(key, alias);
    this.hasLearnt = true;
  }

  /** Notes that the cart can tell which fields the instances have themselves. */
  seeFields(owners: readonly LuaClass[]): void {
    for (const owner of owners) {
      const { family, sample, omitted } = owner;
      for (const key of omitted) this.demand(owner, "instance", key);
      if (family.lesson.seesFields || !sample?.fields.size) continue;
      family.lesson.seesFields = true;
      this.hasLearnt = true;
    }
  }
}
