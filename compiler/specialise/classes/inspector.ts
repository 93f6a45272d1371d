/** Compares each helper's class with its plain twin whenever either has changed, and notes where they differ. */
import type { Scalar } from "../../analysis/setup/values.js";
import { ANY_KEY, Closure, isIdentical, isScalar, type Key, Table, type Trace, type Value } from "./exact/heap.js";
import { Constant, KIN_TEST, type LuaClass, lineOf, type Member, type Recipe, type Side, type Way } from "./model.js";
import { type Finding, isSameRecipe, type Probes, type View } from "./probes.js";

export const EVENTS: ReadonlySet<string> = new Set(
  "add sub mul div mod pow unm idiv band bor bxor shl shr bnot concat len eq lt le call close tostring pairs name"
    .split(" ")
    .map((name) => `__${name}`),
);
/** These take effect with no operation to show for it, or would apply to the subclasses of a plain class too. */
const UNRULY = ["__newindex", "__mode", "__gc", "__metatable"];

export type Views = ReadonlyMap<Side, ReadonlyMap<string, Value>>;

function areIdentical(a: readonly Value[], b: readonly Value[]): boolean {
  return a.length === b.length && a.every((value, at) => isIdentical(value, b[at]));
}

function keysOf(owner: LuaClass): string[] {
  return lineOf(owner).flatMap(({ own }) => [...own.keys()]);
}

export class Inspector {
  readonly classes = new Map<Value, LuaClass>();
  /** The helpers' functions of which classes have copies. */
  readonly copied = new Set<Value>();
  private readonly watchers = new Map<Table, Map<Key, Set<LuaClass>>>();
  private readonly changed = new Set<LuaClass>();

  constructor(readonly probes: Probes) {}

  add(owner: LuaClass): void {
    this.classes.set(owner.handle, owner);
    this.changed.add(owner);
  }

  define(owner: LuaClass, key: string, member: Member): void {
    owner.define(key, member);
    if (member instanceof Closure) this.probes.members.add(member);
    const subtree = [owner];
    for (const each of subtree) subtree.push(...each.children);
    for (const each of subtree) this.changed.add(each);
  }

  noteWrites({ writes }: Trace): void {
    for (const [table, key] of writes) {
      const watchers = this.watchers.get(table);
      for (const watched of [key, ANY_KEY] as const)
        for (const owner of watchers?.get(watched) ?? []) this.changed.add(owner);
    }
  }

  /** For wherever the cart's code may run. Says whether every recipe has stayed as it was. */
  checkpoint(): boolean {
    let isSteady = true;
    for (const owner of this.changed) {
      this.probes.watch = (trace) => this.watch(owner, trace);
      isSteady = this.learnRecipes(owner) && isSteady;
      this.compare(owner, this.viewsOf(owner));
      owner.isExposed = true;
    }
    this.probes.watch = () => {};
    this.changed.clear();
    return isSteady;
  }

  private watch(owner: LuaClass, { reads }: Trace): void {
    for (const [table, key] of reads) {
      if (table.variable?.writes.length === 0) continue;
      const byKey = this.watchers.get(table) ?? new Map<Key, Set<LuaClass>>();
      this.watchers.set(table, byKey.set(key, (byKey.get(key) ?? new Set<LuaClass>()).add(owner)));
    }
  }

  /** The ways in which a table may make instances. */
  waysOf(handle: Table): Way[] {
    const members = [...(this.probes.view(handle)?.value.values ?? [])];
    const keys = members.filter(
      ([key, value]) =>
        value instanceof Closure &&
        (!this.probes.members.has(value) || this.probes.basic.has(value)) &&
        !key.startsWith("__"),
    );
    return ["", ...keys.flatMap(([key]): Way[] => [`:${key}`, `.${key}`])];
  }

  private take(owner: LuaClass, { trace, metatable, fields, omitted }: Recipe): void {
    const { family } = owner;
    for (const key of omitted) owner.omitted.add(key);
    family.evidence.add(trace);
    metatable.isPrivate ||= metatable.maker === trace;
    // A table for each instance cannot move to the class.
    family.lesson.seesFields ||= [...fields.values()].some((value) => value instanceof Table && value.maker === trace);
  }

  learnRecipes(owner: LuaClass): boolean {
    const keyOf = (member: Closure): string | undefined => keysOf(owner).find((key) => owner.lookUp(key) === member);
    let isSteady = true;
    for (const way of owner.ways) {
      const [recipe, known] = [
        this.probes.recipe(owner.handle, way, keyOf, owner.family.lesson.demands),
        owner.recipes.get(way),
      ];
      if (recipe !== undefined) this.take(owner, recipe);
      if (recipe === undefined ? known === undefined : known && isSameRecipe(recipe, known.recipe)) continue;
      isSteady = false;
      if (recipe === undefined) owner.recipes.delete(way);
      else owner.recipes.set(way, { recipe, after: owner.family.lastStep, isLate: owner.isExposed });
    }
    return isSteady;
  }

  /** Takes a finding as a ground for the rewriting. */
  rely<T>(
    { family }: LuaClass,
    finding: Finding<T> | undefined,
    instance?: Table,
    reads: View["pillars"] | undefined = finding?.trace.reads,
  ): T | undefined {
    if (finding !== undefined) family.evidence.add(finding.trace);
    for (const [table, key] of reads ?? []) {
      if (typeof key === "string" && table.isPrivate)
        (table === instance ? family.pinnedInInstances : family.pinned).add(key);
    }
    return finding?.value;
  }

  private metatableOf({ sample, handle }: LuaClass): Table | undefined {
    return sample?.metatable ?? (handle.peek("__index") === undefined ? undefined : handle);
  }

  instanceOf(owner: LuaClass, fields: Recipe["fields"] | undefined = owner.sample?.fields): Table | undefined {
    const metatable = this.metatableOf(owner);
    return metatable && this.probes.instance(metatable, fields);
  }

  callerOf(owner: LuaClass): Closure | undefined {
    const handler = this.rely(owner, this.probes.handler(owner.handle, "__call"));
    return handler instanceof Closure ? handler : undefined;
  }

  /** The values of the keys that have an alias, by that. `__tostring` stands for what it gives. */
  constantsOf(owner: LuaClass): Map<string, Scalar> {
    const { handle, family } = owner;
    const constants = new Map<string, Scalar>();
    for (const [key, alias] of family.lesson.aliases) {
      const value = this.rely(owner, key === "__tostring" ? this.probes.text(handle) : this.probes.member(handle, key));
      if (value === undefined || !isScalar(value)) family.obstacle = `the helper has its own '${key}'`;
      else constants.set(alias, value);
    }
    return constants;
  }

  viewsOf(owner: LuaClass): Views {
    const { probes } = this;
    const { demands, seesFields } = owner.family.lesson;
    const views = new Map<Side, ReadonlyMap<string, Value>>();
    const look = (side: Side, finding: Finding<View> | undefined, instance?: Table): void => {
      const view = this.rely(owner, finding, instance, finding?.value.pillars ?? []);
      if (view === undefined) owner.darkSides.add(side);
      else views.set(side, view.values);
    };
    look("class", probes.view(owner.handle));
    const instance = this.instanceOf(owner, seesFields ? new Map() : undefined);
    if (instance !== undefined) {
      look("instance", probes.view(instance), instance);
      look("event", probes.rawView(instance.meta as Table));
    }
    for (const [key, value] of views.get("class") ?? []) {
      if (!(value instanceof Table) || !value.isPrivate || this.classes.has(value) || owner.lookUp(key) === value)
        continue;
      if (value.meta === undefined && value.keys().length > 0) continue;
      owner.facets.add(key);
      if (demands.has(key)) look(`.${key}`, probes.view(value));
    }
    return views;
  }

  /** What the plain class can have in place of a function of the helper's. */
  standInFor(owner: LuaClass, closure: Closure, side: Side): Member {
    const meaning = this.probes.meaning(closure)?.value;
    if (meaning !== undefined) return meaning instanceof Closure ? undefined : new Constant(meaning, false);
    const instance = side === "class" ? undefined : this.instanceOf(owner);
    const results = instance && this.probes.answer(closure, instance, owner.sample)?.value;
    if (results !== undefined) return new Constant(results, true);
    return this.looksLikeTest(owner, closure) ? KIN_TEST : undefined;
  }

  /** Only a guess: each pair of classes that the cart may ask about is tried later. */
  looksLikeTest(owner: LuaClass, closure: Closure): boolean {
    if (closure.node.params.length !== 2 || closure.node.isVararg || owner.family.lesson.keepsTests) return false;
    const instance = this.instanceOf(owner);
    const ask = (receiver: Table | undefined, recipe?: Recipe): unknown =>
      receiver && this.probes.answer(closure, receiver, recipe, [owner.handle])?.value.join();
    return ask(instance, owner.sample) === "true" || ask(owner.handle) === "false";
  }

  /** Whether the helper's value behaves as the plain class's member does. */
  agrees(owner: LuaClass, side: Side, key: string, actual: Value): boolean {
    const { calledOnly, tests } = owner.family;
    const expected = side === "event" ? owner.own.get(key) : owner.lookUp(key);
    if (isIdentical(actual, expected)) return true;
    if (!(actual instanceof Closure) || this.probes.members.has(actual)) return false;
    if (expected === KIN_TEST) return tests.add(key) !== undefined;
    if (expected instanceof Constant && expected.needsReceiver) {
      const instance = side === "instance" || side === "event" ? this.instanceOf(owner) : undefined;
      const finding = instance && this.probes.answer(actual, instance, owner.sample);
      if (finding === undefined || !areIdentical(finding.value, expected.results)) return false;
      this.rely(owner, finding, instance);
      return calledOnly.set(key, "method") !== undefined;
    }
    const finding =
      expected instanceof Constant || expected instanceof Closure ? this.probes.meaning(actual) : undefined;
    const meaning = finding?.value;
    const isAlike =
      expected instanceof Constant
        ? Array.isArray(meaning) && areIdentical(meaning, expected.results)
        : meaning === expected;
    if (finding === undefined || !isAlike) return false;
    this.rely(owner, finding);
    if (!calledOnly.has(key)) calledOnly.set(key, "call");
    return true;
  }

  private compare(owner: LuaClass, views: Views): void {
    const members = new Set(keysOf(owner));
    if (UNRULY.some((key) => members.has(key) || views.get("event")?.has(key)) || members.has("__index"))
      owner.family.obstacle = "its metatable does more than hold members and operators";
    for (const [side, view] of views) {
      for (const key of new Set([...view.keys(), ...members]))
        if ((side !== "event" || EVENTS.has(key)) && !this.agrees(owner, side, key, view.get(key)))
          owner.doubt(side, key);
    }
    if (owner.caller && owner.caller !== this.callerOf(owner)) owner.family.obstacle = "what a call of it runs changes";
    if (!areIdentical([...this.constantsOf(owner).values()], [...owner.constants.values()]))
      owner.family.obstacle = "a constant of the helper's changes";
    const toParent = [...(views.get("class") ?? [])].filter(
      ([key, value]) => !isScalar(value) && value === owner.parent?.handle && owner.parentKeys?.has(key) !== false,
    );
    owner.parentKeys = new Set(toParent.map(([key]) => key));
  }
}
