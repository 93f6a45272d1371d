/** Decides what each key of a family is: a method, a static, or a value on the prototype. */
import { type FunctionExpression, type Index, isMultiValued } from "../../syntax/tree.js";
import {
  type AnyCall,
  type ClassAccess,
  type Classes,
  type Conversion,
  commonBases,
  type Definition,
  descends,
  type Family,
  FUNCTION_PROPERTIES,
  hasStaticFunctions,
  isEvent,
  isMetaKey,
  type LuaClass,
  lineOf,
  type Member,
  memberIn,
  nearestIn,
  obstruct,
  subtreeOf,
} from "../facts/classes.js";
import { append } from "../flow/world.js";
import type { Effects } from "../layout/effects.js";
import { Groups } from "../layout/groups.js";
import type { TableSite } from "../values/objects.js";
import {
  BOOLEAN,
  FLOAT,
  may,
  NIL,
  NUMBER,
  objectsOf,
  only,
  onlyOrNil,
  PRESENT,
  STRAY,
  STRING,
  TABLE,
  type Type,
  UNLISTED,
} from "../values/types.js";
import type { Families } from "./families.js";
import { isSoleFunction } from "./makers.js";
import { lookUpsThrough } from "./reach.js";
import { KeyScopes } from "./scopes.js";
import type { Survey } from "./survey.js";

/** Read through an instance. */
const INHERITED = 1;
/** Called as a method, or only tested, where it is not taken as a value. */
const TAKEN = 2;
/** Stored by something other than the plain definition of a function. */
const ASSIGNED = 4;
/** Called on an object that has just been made. */
const INITIALISES = 8;
/** Given a class for its first argument, or something else that is no instance. */
const ON_CLASS = 16;
/** Its first parameter may hold something other than a class. */
const ON_OTHERS = 32;
/** Its first parameter is meant as a receiver: it is named `self`, or is given with a colon. */
const RECEIVES = 64;
/** Read through a class under a computed key, so that it must keep its name. */
const LOOKED_UP = 128;

/** What the passes before this one have settled. */
export interface Ground {
  readonly survey: Survey;
  readonly families: Families;
  readonly effects: Effects;
  readonly live: readonly Family[];
  readonly instances: ReadonlyMap<TableSite, readonly LuaClass[]>;
  readonly absorbed: ReadonlySet<FunctionExpression>;
  /** The calls that become `new` or `super`, or nothing. */
  readonly planned: ReadonlySet<AnyCall>;
  readonly conversions: readonly Conversion[];
  readonly reflections: Classes["reflections"];
}

export class Members {
  readonly accesses = new Map<Index, ClassAccess>();
  /** The functions that must share a signature, as one may override another. */
  readonly kin: FunctionExpression[][] = [];
  /** The metamethods that a class only copies from its parent. */
  readonly copies = new Set<Definition>();
  readonly computed = new Set<Index>();
  readonly members = new Map<LuaClass, Map<string, Member>>();
  /** The families whose instances show the cart their keys. */
  readonly walked = new Set<Family>();
  private readonly scopes: KeyScopes;
  /** For each key, the classes that have it or have a descendant that does. */
  private readonly heldBelow = new Map<string, Set<LuaClass>>();
  /** The members that may change once they are defined, or that generic code may store. */
  private readonly unsettled = new Set<Member>();
  /** The members that are used through a class. */
  private readonly named = new Set<Member>();
  private readonly groups = new Groups<Member>();
  private readonly defining = new Set<Index>();
  private readonly sites = new Map<LuaClass, TableSite[]>();

  constructor(private readonly ground: Ground) {
    const { world } = ground.survey.findings;
    this.scopes = new KeyScopes(ground.survey, ground.live, ground.instances);
    for (const [site, classes] of ground.instances)
      for (const owner of new Set(classes.flatMap(lineOf))) append(this.sites, owner, site);
    for (const { what, tables } of world.inspections)
      for (const site of ["walks", "resumes", "dumps"].includes(what) ? objectsOf(tables, "table") : [])
        for (const { family } of ground.instances.get(site) ?? []) this.walked.add(family);
    for (const [{ args }, what] of ground.reflections)
      for (const site of what === "rawget" ? ground.survey.sitesOf(args[0]) : [])
        for (const { family } of ground.instances.get(site) ?? []) this.walked.add(family);
    for (const family of ground.live) for (const owner of family.classes) this.members.set(owner, new Map());
    for (const owner of this.members.keys()) this.define(owner);
    for (const owner of this.members.keys()) this.notePrefixes(owner);
    for (const [site, key] of lookUpsThrough(world.sites, (each) => ground.instances.has(each)))
      for (const owner of ground.instances.get(site) ?? [])
        if (this.isHeld(owner, key)) this.groups.flag([this.ensure(owner, key)], INHERITED | TAKEN);
    for (const node of world.writes.keys()) this.noteIndex(node, true);
    for (const node of world.reads) this.noteIndex(node, false);
    for (const member of this.all) this.weigh(member);
    for (const member of this.all) this.settle(member);
  }

  get all(): Member[] {
    return [...this.members.values()].flatMap((members) => [...members.values()]);
  }

  /** Those of the instances of the class and of its subclasses. */
  sitesOf(owner: LuaClass): readonly TableSite[] {
    return this.sites.get(owner) ?? [];
  }

  /** For each class that has a number under the key, the tables that may read it there. */
  sharersOf({ key, form, top }: Member): TableSite[][] {
    return subtreeOf(top)
      .filter(({ site }) => may(site.cells.get(key)?.stored ?? site.unnamed, NUMBER))
      .map((owner) => [...subtreeOf(owner).map(({ site }) => site), ...(form === "shared" ? this.sitesOf(owner) : [])]);
  }

  private ensure(owner: LuaClass, key: string): Member {
    const top = this.scopes.topOf(owner, key);
    const member = memberIn(this, top, key) ?? {
      key,
      top,
      isEvent: isEvent(key),
      form: "static",
      functions: new Map(),
    };
    this.members.get(top)?.set(key, member);
    return member;
  }

  private define(owner: LuaClass): void {
    const { survey, families, absorbed } = this.ground;
    const metatable = families.metatableOf(owner);
    for (const [key, { stored }] of owner.site.cells) {
      const holders = this.heldBelow.get(key) ?? new Set();
      for (const each of stored.bits === 0 ? [] : lineOf(owner)) this.heldBelow.set(key, holders.add(each));
    }
    for (const table of [owner, ...(owner.carrier ? [owner.carrier] : [])]) {
      for (const definition of table.definitions) {
        const { key, value, statement } = definition;
        if (statement) this.defining.add(statement.targets[0] as Index);
        if (key === "__index" || (value.kind === "function" && absorbed.has(value))) continue;
        if (
          key === "__name" &&
          (value.kind !== "string" || definition.isEarly || table.site.cells.get(key)?.stored.objects.length !== 1)
        )
          obstruct(owner, "its `__name` is computed", value);
        const member = this.ensure(owner, key);
        const isSole = isSoleFunction({ ...owner, ...table }, definition);
        if (isSole && value.kind === "function") member.functions.set(owner, value);
        else if (!isEvent(key)) this.groups.flag([member], ASSIGNED);
        if (!isEvent(key) || (isSole && table === metatable)) continue;
        const inherited = member.functions.get(nearestIn(member.functions, owner.parent) as LuaClass);
        const given = survey.findings.luaFunctions(table.site.cells.get(key)?.value as Type);
        const isCopy =
          value.kind === "index" && survey.findings.isInert(value) && given?.every((node) => node === inherited);
        if (!isCopy || definition.isEarly || table !== metatable || may(survey.findings.typeOf(value), NIL))
          obstruct(owner, `its \`${key}\` is no plain function`, value);
        this.copies.add(definition);
        this.defining.add(value as Index);
      }
    }
  }

  /** `self["on_" .. name]` may take any member that starts so. */
  private notePrefixes(owner: LuaClass): void {
    const { views, cells } = owner.site;
    for (const prefix of views.get("named")?.keys() ?? [])
      for (const [key, { stored }] of cells)
        if (key.startsWith(prefix) && stored.bits !== 0) this.groups.flag([this.ensure(owner, key)], INHERITED | TAKEN);
  }

  /** Whether the key is a member of any class that shares its meaning with this one. */
  private isHeld(owner: LuaClass, key: string): boolean {
    return this.heldBelow.get(key)?.has(this.scopes.topOf(owner, key)) === true;
  }

  private noteIndex(node: Index, isStore: boolean): void {
    const { survey, families, instances, planned } = this.ground;
    const type = survey.findings.typeOf(node.object);
    const sites = objectsOf(type, "table");
    const classes = sites
      .flatMap((site) => families.classes.get(site) ?? [])
      .filter((owner) => this.members.has(owner));
    const ours = sites.flatMap((site) => instances.get(site) ?? []);
    const call = survey.calls.get(node);
    if (classes.length + ours.length === 0 || this.defining.has(node) || families.spent.has(node)) return;
    if (call && planned.has(call)) return;
    if (classes.length > 0) {
      const isPlain = onlyOrNil(type, TABLE) && classes.length === sites.length;
      if (isPlain && node.key.kind === "string") this.noteClassIndex(node, node.key.value, classes, isStore);
      else if (isPlain && !may(type, NIL) && (isStore ? this.noteMixin(node, classes) : this.noteLookUp(node, classes)))
        this.computed.add(node);
      else
        for (const owner of classes)
          obstruct(owner, "it is indexed by a computed key, or along with other values", node);
      return;
    }
    const bases = commonBases(ours);
    const keys = objectsOf(survey.findings.typeOf(node.key), "literal").map(({ value }) => value);
    const isPure =
      node.key.kind === "string" &&
      onlyOrNil(type, TABLE | (isStore ? 0 : BOOLEAN | NUMBER)) &&
      sites.every((site) => instances.has(site));
    if (node.key.kind === "string")
      this.accesses.set(node, { key: keys[0], classes: bases, target: isPure ? "instance" : "mixed" });
    if (isStore && !isPure && node.key.kind === "string")
      for (const owner of bases) if (this.isHeld(owner, keys[0])) this.unsettled.add(this.ensure(owner, keys[0]));
    if (isStore) return;
    for (const key of keys) {
      const holders = bases.filter((owner) => this.isHeld(owner, key));
      if (isMetaKey(key))
        for (const owner of holders) obstruct(owner, `its \`${key}\` is read through an instance`, node);
      const members = (call?.kind === "method" ? bases : holders).map((owner) => this.ensure(owner, key));
      const isCalled =
        (isPure || this.meetsStubs(node)) &&
        call?.kind === "method" &&
        this.ground.effects.tailCalls.get(call) !== "bounce";
      const made = survey.findings.world.names.local(node.object)?.declaredBy;
      const isNew = made?.kind === "local" && survey.asLink(made.values[0]) !== undefined;
      this.groups.merge(members);
      this.groups.flag(
        members,
        INHERITED | (isCalled || survey.tests.has(node) ? 0 : TAKEN) | (isNew ? INITIALISES : 0),
      );
      // TypeScript checks the call against the function of the common base, even if no instance uses that.
      const declared = members.flatMap(
        ({ functions }, at) => functions.get(nearestIn(functions, bases[at]) as LuaClass) ?? [],
      );
      if (isCalled) this.noteKin(node, declared);
    }
  }

  /** Whether all that it reads besides instances are records like `{ update = function() end }`, which need no `self`. */
  private meetsStubs(node: Index): boolean {
    const { survey, instances } = this.ground;
    const isMethodCall = (read: Index): boolean =>
      survey.calls.get(read)?.kind === "method" && survey.sitesOf(read.object).some((site) => instances.has(site));
    const hasStub = ({ origin, meta, cells }: TableSite): boolean => {
      const key = node.key.kind === "string" ? node.key.value : "";
      const fields = typeof origin !== "string" && origin.node.kind === "table" ? origin.node.fields : [];
      const stub = fields.find((field) => field.key?.kind === "string" && field.key.value === key)?.value;
      const stored = cells.get(key)?.stored;
      const isOnly = stored && survey.findings.luaFunctions(stored)?.every((each) => each === stub);
      if (!isOnly || may(meta, PRESENT)) return false;
      if (stub?.kind !== "function") return stub === undefined;
      return stub.params.length === 0 && !stub.isVararg && (survey.mentions.get(stub) ?? []).every(isMethodCall);
    };
    const type = survey.findings.typeOf(node.object);
    return onlyOrNil(type, TABLE) && objectsOf(type, "table").every((site) => instances.has(site) || hasStub(site));
  }

  /** `Class[key] = value`, as a loop over a mixin does it. Says whether the keys are known, and are plain ones. */
  private noteMixin({ key }: Index, classes: readonly LuaClass[]): boolean {
    const type = this.ground.survey.findings.typeOf(key);
    const keys = objectsOf(type, "literal").map(({ value }) => value);
    if (!only(type, STRING) || keys.some((name) => isMetaKey(name) || name === "__name")) return false;
    const members = classes.flatMap((owner) => keys.map((name) => this.ensure(owner, name)));
    this.groups.flag(members, ASSIGNED | INHERITED);
    for (const member of members) this.unsettled.add(member);
    return true;
  }

  /** `Class[state]`. Says whether the keys are known, and each member can be found under its own. */
  private noteLookUp(node: Index, classes: readonly LuaClass[]): boolean {
    const { findings } = this.ground.survey;
    const type = findings.typeOf(node.key);
    const keys = objectsOf(type, "literal").map(({ value }) => value);
    const isOdd = (key: string): boolean => isMetaKey(key) || FUNCTION_PROPERTIES.includes(key);
    if (
      !onlyOrNil(type, STRING) ||
      may(type, UNLISTED) ||
      keys.some(isOdd) ||
      may(findings.typeOf(node), FLOAT | STRAY)
    )
      return false;
    const members = classes.flatMap((owner) => keys.map((key) => this.ensure(owner, key)));
    this.groups.flag(members, TAKEN | LOOKED_UP);
    return true;
  }

  private noteKin(node: Index, others: readonly FunctionExpression[] = []): void {
    const closures = objectsOf(this.ground.survey.findings.typeOf(node), "closure");
    this.kin.push([...closures.map((closure) => closure.node), ...others]);
  }

  private noteClassIndex(node: Index, key: string, classes: readonly LuaClass[], isStore: boolean): void {
    const { survey, effects } = this.ground;
    if (isStore ? isMetaKey(key) || key === "__name" : isMetaKey(key) && !isEvent(key))
      for (const owner of classes) obstruct(owner, `its \`${key}\` is ${isStore ? "changed" : "read"}`, node);
    this.accesses.set(node, { key, classes, target: "class" });
    const members = classes.map((owner) => this.ensure(owner, key));
    const call = survey.calls.get(node);
    const first = call?.kind === "call" ? call.args[0] : undefined;
    const isMethod = call?.kind === "method";
    const isCalled = call && (isMethod || (first && !isMultiValued(first))) && effects.tailCalls.get(call) !== "bounce";
    const isMissing = classes.some((owner, at) => nearestIn(members[at].functions, owner) === undefined);
    this.groups.merge(members);
    this.groups.flag(members, isStore || isMissing ? ASSIGNED : isCalled || survey.tests.has(node) ? 0 : TAKEN);
    if (isMethod) this.groups.flag(members, ON_CLASS | RECEIVES);
    for (const member of members) this.named.add(member);
    if (isStore) for (const member of members) this.unsettled.add(member);
    else this.noteKin(node);
  }

  /** Whether the function's first parameter is never anything but an instance of the class. */
  takesInstance(owner: LuaClass, { params, isVararg }: FunctionExpression): boolean {
    const { findings } = this.ground.survey;
    if (params.length === 0) return !isVararg;
    const type = findings.variableType(findings.world.names.declared(params[0]));
    const isOurs = (site: TableSite): boolean =>
      this.ground.instances.get(site)?.some((each) => descends(each, owner)) === true;
    return !may(type, PRESENT & ~TABLE) && objectsOf(type, "table").every(isOurs);
  }

  private takesClass({ params: [first] }: FunctionExpression): boolean {
    const { survey, families } = this.ground;
    if (first === undefined) return false;
    const variable = survey.findings.world.names.declared(first);
    const type = survey.findings.variableType(variable);
    const isClass = only(type, TABLE) && objectsOf(type, "table").every((site) => families.classes.has(site));
    return isClass || variable.reads.length === 0;
  }

  private weigh(member: Member): void {
    const { key, functions } = member;
    const { survey, effects } = this.ground;
    const { findings } = survey;
    const isStored = this.sitesOf(member.top).some((site) => site.cells.get(key)?.stored.bits);
    const isMeantForInstances = [...functions].some(([owner, node]) => {
      const type = node.params[0] && findings.variableType(findings.world.names.declared(node.params[0]));
      const isMaker = owner.family.allocations.some((allocation) => allocation.owner === node);
      if (isMaker && node.isMethod && findings.world.names.declared(node.params[0]).reads.length === 0) return false;
      return node.params[0]?.name === "self" && this.takesInstance(owner, node) && (node.isMethod || may(type, TABLE));
    });
    const bounces = [...functions.values()].some((node) => effects.bouncers.has(node));
    // The runtime can call a metamethod with any first operand for `this`.
    const isOperator = isEvent(key) && !this.named.has(member);
    const takesOthers = [...functions].some(
      ([owner, node]) => !(isOperator && node.params.length > 0) && !this.takesInstance(owner, node),
    );
    const flags =
      (isMeantForInstances || (isEvent(key) && !bounces && !takesOthers) ? INHERITED : 0) |
      (bounces ? TAKEN : 0) |
      ([...functions.values()].some(({ params }) => params[0]?.name === "self") ? RECEIVES : 0) |
      (takesOthers ? ON_CLASS : 0) |
      (isEvent(key) || ![...functions.values()].every((node) => this.takesClass(node)) ? ON_OTHERS : 0) |
      ((isStored && !isEvent(key)) || functions.size === 0 ? ASSIGNED : 0);
    this.groups.flag([member], flags);
  }

  private settle(member: Member): void {
    const flags = this.groups.flagsOf(member);
    const { key, functions } = member;
    if (flags & ASSIGNED) {
      member.form = flags & INHERITED ? "shared" : "static";
      if (isEvent(key)) obstruct(member.top, `its \`${key}\` is read as a value`);
      functions.clear();
      this.checkHiding(member);
      return;
    }
    const isTaken = (flags & (TAKEN | ON_CLASS)) !== 0;
    if (flags & INHERITED && !(isEvent(key) && isTaken)) member.form = isTaken ? "function" : "method";
    else member.form = flags & (TAKEN | ON_OTHERS) || !(flags & RECEIVES) ? "static function" : "static method";
    member.isSeparable =
      (hasStaticFunctions(member) && !(flags & LOOKED_UP)) || (member.form === "method" && (flags & INITIALISES) !== 0);
    if (!member.isSeparable) this.kin.push([...functions.values()]);
  }

  /** A property that holds nil hides the prototype's, where Lua would look further. */
  private checkHiding(member: Member): void {
    const { key, form, top } = member;
    const clears = (site: TableSite): boolean => may(site.cells.get(key)?.stored ?? site.unnamed, NIL);
    const holds = ({ site }: LuaClass): boolean => may(site.cells.get(key)?.stored ?? site.unnamed, PRESENT);
    const holders = subtreeOf(top).filter(holds);
    const isFixed = ({ definitions }: LuaClass): boolean => {
      const own = definitions.filter((each) => each.key === key);
      return own.length === 1 && !own[0].isLate;
    };
    const { family } = top;
    const canRestore =
      !this.unsettled.has(member) && !this.walked.has(family) && !family.hasConverts && holders.every(isFixed);
    for (const owner of holders) {
      if (form === "shared" && this.sitesOf(owner).some(clears)) member.clearing = canRestore ? "restores" : "deletes";
      if (subtreeOf(owner).some((heir) => heir !== owner && clears(heir.site)))
        obstruct(owner, `\`${key}\` may be cleared where it hides an inherited value`);
    }
  }
}
