/** Checks that every member which the cart reads or stores is alike in the helper's classes and the plain ones. */
import { lookUpsThrough } from "../../analysis/classes/reach.js";
import type { TableSite } from "../../analysis/values/objects.js";
import {
  EVERYTHING,
  FALSE,
  masked,
  may,
  NIL,
  objectsOf,
  only,
  PRESENT,
  TABLE,
  TEXT,
  TYPE_NAMES,
  type Type,
  UNKNOWN,
  union,
} from "../../analysis/values/types.js";
import type { Expression, Index, SyntaxNode } from "../../syntax/tree.js";
import { checkAliases } from "./aliases.js";
import { Closure, Opaque, Trace, type Value } from "./exact/heap.js";
import { EVENTS } from "./inspector.js";
import { KIN_TEST, type LuaClass, lineOf, type Side } from "./model.js";
import type { SetUp } from "./set-up.js";
import type { AnyCall, Survey } from "./survey.js";

const FUEL = 50_000;

/** What `type` gives for all of its values but nil. */
export function kindIn(type: Type): string | undefined {
  return may(type, UNKNOWN)
    ? undefined
    : [...TYPE_NAMES].find(([name, bits]) => name !== "nil" && may(type, bits) && only(type, bits | NIL))?.[0];
}

/** Whether the values are as the evaluation took them to be. */
export function bearsOut(type: Type, excluded: string): boolean {
  if (excluded.startsWith("not "))
    return !may(type, EVERYTHING & ~(TYPE_NAMES.get(excluded.slice(4)) ?? 0)) && !may(type, UNKNOWN);
  return !may(type, excluded === "false" ? FALSE : (TYPE_NAMES.get(excluded) ?? 0));
}

interface LateStore {
  readonly owner: LuaClass;
  readonly key: string;
  readonly facet: string | undefined;
  readonly node: Index;
  readonly type: Type;
}

export class Members {
  /** What the late stores give besides nil, which is tried by itself, by their targets. */
  readonly types = new Map<Expression, Type>();

  constructor(
    private readonly setUp: SetUp,
    private readonly survey: Survey,
    /** The stores that the evaluation has made. */
    private readonly known: ReadonlySet<SyntaxNode>,
  ) {
    const { world } = survey.findings;
    checkAliases(survey);
    for (const node of world.reads)
      this.forEachRead(node, (owner, side, key) => this.checkTest(node, owner, side, key));
    this.tryLateStores([...world.writes].flatMap(([node, values]) => this.checkStore(node, union(values))));
    for (const node of world.reads)
      this.forEachRead(node, (owner, side, key) => this.checkRead(node, owner, side, key));
    checkAliases(survey);
    for (const [site, key] of lookUpsThrough(world.sites, (each) => survey.instances.has(each)))
      for (const owner of survey.instances.get(site) ?? []) this.checkKey(owner, "instance", key);
    for (const [site, owners] of survey.instances)
      for (const event of site.queries.keys())
        for (const owner of EVENTS.has(event) ? owners : []) this.checkKey(owner, "event", event);
  }

  private facetOf(node: Index): string | undefined {
    return this.setUp.lessons.unwrapped.get(this.survey.rewriter.speller.originalOf(node));
  }

  private forEachRead(node: Index, visit: (owner: LuaClass, side: Side, key: string) => void): void {
    const { survey } = this;
    const type = survey.findings.typeOf(node.object);
    const sites = objectsOf(type, "table");
    const facet = this.facetOf(node);
    const ours = sites.filter((site) => survey.classes.has(site) || survey.instances.has(site));
    if (facet !== undefined) this.checkFacet(node, type, facet);
    if (ours.length === 0 || survey.isAdded(node)) return;
    const { listed, prefix } = survey.keysOf(node.key);
    for (const site of ours) {
      const owner = survey.classes.get(site);
      for (const each of owner ? [owner] : (survey.instances.get(site) ?? [])) {
        const side = owner ? (facet === undefined ? "class" : (`.${facet}` as const)) : "instance";
        if (prefix === "" || (each.darkSides.has(side) && listed.length === 0))
          survey.refuse([each], "it is read under a key that is not known", node);
        const guessed = prefix ? this.oddKeys(each, side).filter((key) => key.startsWith(prefix)) : [];
        for (const key of [...listed, ...guessed]) if (owner || this.mayLack(site, key)) visit(each, side, key);
      }
    }
  }

  /** All keys that `checkRead` has something to say about. */
  private oddKeys({ family, doubts, awaited, omitted, sample }: LuaClass, side: Side): string[] {
    const keys = [
      doubts.get(side) ?? [],
      awaited,
      omitted,
      family.spent.keys(),
      family.calledOnly.keys(),
      family.tests,
      sample?.fields.keys() ?? [],
    ];
    return [...keys.flatMap((some) => [...some]), "__index", family.maker?.key ?? ""];
  }

  private mayLack(site: TableSite, key: string): boolean {
    const cell = site.cells.get(key);
    return cell === undefined || !(cell.isGiven || cell.isRead) || may(cell.value, NIL);
  }

  /** `Class.static.key` has become `Class.key`, so the object must be nothing but such classes. */
  private checkFacet(node: Index, type: Type, facet: string): void {
    const owners = this.survey.classesIn(type);
    const areAll =
      !may(type, PRESENT & ~TABLE) &&
      owners.length === type.objects.length &&
      owners.every(({ facets }) => facets.has(facet));
    if (!areAll)
      this.survey.refuse(
        [...this.survey.sites.keys()].filter(({ facets }) => facets.has(facet)),
        `'${facet}' may be read from another table`,
        node,
      );
    for (const owner of owners) {
      owner.family.pinned.add(facet);
      if (!owner.family.lesson.demands.has(facet)) this.survey.demand(owner, "class", facet);
    }
  }

  private isTest(owner: LuaClass, key: string): boolean {
    const member = owner.lookUp(key);
    return owner.family.tests.has(key) && (member === KIN_TEST || member === owner.family.classes[0].own.get(key));
  }

  /** A test of kinship has been replaced, so the helper's must give the same for all that it may be asked. */
  private checkTest(node: Index, owner: LuaClass, side: Side, key: string): void {
    if (!this.isTest(owner, key)) return;
    const { survey } = this;
    const call = survey.calls.get(node);
    const type = call?.kind === "method" && call.args.length > 0 ? survey.findings.typeOf(call.args[0]) : undefined;
    const others = type && survey.classesIn(type);
    const isPlain = type && others?.length === type.objects.length && !may(type, PRESENT & ~TABLE);
    if (
      isPlain &&
      [...others, ...(may(type, NIL) ? [undefined] : [])].every((other) => this.answersAlike(owner, side, key, other))
    )
      return;
    if (survey.keepBase(owner)) return;
    survey.hasLearnt ||= !owner.family.lesson.keepsTests;
    owner.family.lesson.keepsTests = true;
    survey.refuse([owner], `'${key}' is more than a test of kinship`, node);
  }

  private answersAlike(owner: LuaClass, side: Side, key: string, other: LuaClass | undefined): boolean {
    const { inspector, lua } = this.setUp;
    const isInstance = side === "instance";
    const receiver = isInstance ? inspector.instanceOf(owner) : owner.handle;
    if (receiver === undefined) return false;
    const closure = lua.attempt(new Trace(), FUEL, () => lua.index(receiver, key))?.value;
    const recipe = isInstance ? owner.sample : undefined;
    const finding =
      closure instanceof Closure ? inspector.probes.answer(closure, receiver, recipe, [other?.handle]) : undefined;
    const results = inspector.rely(owner, finding, receiver === owner.handle ? undefined : receiver);
    return results?.length === 1 && results[0] === ((isInstance ? owner : owner.parent)?.descendsFrom(other) ?? false);
  }

  private checkKey(owner: LuaClass, side: Side, key: string, node?: Index): void {
    const { survey } = this;
    const isEarly = lineOf(owner).some(
      (each) => each.awaited.has(key) && survey.sites.get(each)?.cells.get(key)?.isReadEarly,
    );
    if (key === "__index" || isEarly) survey.refuse([owner], `the helper has its own '${key}'`, node);
    else if (owner.isInDoubt(side, key)) survey.demand(owner, side, key, node);
  }

  private checkRead(node: Index, owner: LuaClass, side: Side, key: string): void {
    const { survey } = this;
    const { maker, calledOnly, lesson, spent } = owner.family;
    const call: AnyCall | undefined = survey.calls.get(node);
    const limit = calledOnly.get(key);
    const outer = survey.outer.get(node);
    if (owner.family.forwarded.has(key) && call === undefined && !survey.tests.has(node)) {
      lesson.sharesMixins = true;
      survey.hasLearnt = true;
    } else if (key === maker?.key && owner.lookUp(key) === spent.get(key)) {
      const isCalled = side === "class" && maker.way !== "" && (!maker.isMethod || call?.kind === "method");
      if (isCalled && owner.making !== undefined) return;
      if (spent.has(key)) survey.demand(owner, side, key, node);
      else survey.refuseRecipes([owner], `'${key}' is not used as a plain maker`, node);
    } else if (
      side === "class" &&
      owner.facets.has(key) &&
      outer?.key.kind === "string" &&
      owner.lookUp(key) === undefined
    ) {
      this.setUp.lessons.unwrapped.set(survey.rewriter.speller.originalOf(outer), key);
      if (!lesson.demands.has(key)) survey.demand(owner, "class", key);
      survey.hasLearnt = true;
    } else if (owner.family.relays.values().next().value?.key === key) {
      survey.refuse([owner], `'${key}' is called outside the helper's chain`, node);
    } else if (limit !== undefined && (call === undefined || (limit === "method" && call.kind !== "method"))) {
      survey.refuse([owner], `the helper's '${key}' is used as a value`, node);
    } else {
      if (
        side === "instance" &&
        owner.sample?.fields.has(key) &&
        survey.wasDemanded(owner, key) &&
        owner.isInDoubt(side, key)
      )
        survey.seeFields([owner]);
      this.checkKey(owner, side, key, node);
    }
  }

  private checkStore(node: Index, type: Type): LateStore[] {
    const { survey } = this;
    const object = survey.findings.typeOf(node.object);
    const facet = this.facetOf(node);
    if (facet !== undefined) this.checkFacet(node, object, facet);
    const [classes, instances] = [survey.classesIn(object), survey.instancesIn(object)];
    if (classes.length + instances.length === 0 || survey.isAdded(node)) return [];
    const { listed, prefix } = survey.keysOf(node.key);
    const mayBe = (keys: Iterable<string>): boolean =>
      [...keys].some((key) => listed.includes(key) || (prefix !== undefined && key.startsWith(prefix)));
    for (const owner of instances) {
      if (mayBe(owner.family.pinnedInInstances))
        survey.refuse([owner], "an instance hides what the helper reads", node);
      if (mayBe(owner.sample?.fields.keys() ?? [])) survey.seeFields([owner]);
    }
    if (this.known.has(node)) return [];
    if (prefix !== undefined || may(survey.findings.typeOf(node.key), PRESENT & ~TEXT))
      survey.refuse(classes, "it is stored into under a key that is not known", node);
    return classes.flatMap((owner) => listed.map((key) => ({ owner, key, facet, node, type })));
  }

  /** Makes each store that the set-up has not, with a value that stands for any, and sees who is affected. */
  private tryLateStores(stores: readonly LateStore[]): void {
    const byDepth = stores.toSorted((a, b) => lineOf(a.owner).length - lineOf(b.owner).length);
    const ordered = [...byDepth, ...byDepth.toReversed()];
    for (const store of stores) {
      const { owner, key, node } = store;
      const { pinned, maker, tests } = owner.family;
      const isFixed = key.startsWith("__") || pinned.has(key) || tests.has(key) || key === maker?.key;
      if (isFixed) this.survey.refuseRecipes([owner], `its '${key}' is changed later`, node);
      // The store may come before a subclass is made, or before the class's own definition of the key.
      if (owner.family.spent.has(key) || owner.awaited.has(key)) this.survey.demand(owner, "class", key, node);
      // So an heir may be read in between, where only the plain one is sure to see the store.
      for (const [heir, { cells }] of this.survey.sites) {
        const isHeir = heir !== owner && heir.descendsFrom(owner);
        if (isHeir && heir.definitions.has(key) && cells.get(key)?.isReadEarly)
          this.survey.demand(heir, "class", key, node);
      }
    }
    for (const store of ordered)
      this.tryStore(store, may(store.type, PRESENT) ? new Opaque(store.node, kindIn(store.type)) : undefined);
    for (const store of ordered) if (may(store.type, NIL)) this.tryStore(store, undefined);
  }

  private tryStore({ owner, key, facet, node, type }: LateStore, value: Value): void {
    const { lua, inspector } = this.setUp;
    const { family } = owner;
    if (family.obstacle !== undefined) return;
    const trace = new Trace();
    lua.hooks = {};
    const isStored = lua.attempt(trace, FUEL, () =>
      lua.store(facet ? lua.index(owner.handle, facet) : owner.handle, key, value),
    );
    inspector.noteWrites(trace);
    inspector.define(owner, key, value);
    family.evidence.add(trace);
    const isSteady = inspector.checkpoint();
    if (!isStored || !isSteady || trace.writes.some(([{ isPrivate }]) => !isPrivate))
      this.survey.refuseRecipes([owner], `the helper does more than store its '${key}'`, node);
    this.types.set(node, masked(type, PRESENT));
  }
}
