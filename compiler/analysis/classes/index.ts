/** Finds the classes that can be `class` declarations with no change in what the cart does. */
import type { Block, FunctionExpression, Statement, TableConstructor } from "../../syntax/tree.js";
import {
  type Allocation,
  type AnyCall,
  type Classes,
  type Conversion,
  type Family,
  type LuaClass,
  lineOf,
  memberIn,
  nearestIn,
  obstruct,
  type Role,
} from "../facts/classes.js";
import type { Findings } from "../facts/findings.js";
import { append } from "../flow/world.js";
import type { Effects } from "../layout/effects.js";
import type { Variable } from "../source/program.js";
import type { TableSite } from "../values/objects.js";
import { objectsOf } from "../values/types.js";
import { type Calling, type ConstructorPlan, planConstructors } from "./constructors.js";
import { earlyBirthsOf, noteConverts } from "./conversions.js";
import { Families } from "./families.js";
import { Fields } from "./fields.js";
import { markInitialisers } from "./initialisers.js";
import { type Ground, Members } from "./members.js";
import { findHandlers, findOperations, nameEvents } from "./operators.js";
import { keysIn, Survey } from "./survey.js";
import { Uses } from "./uses.js";

export const NO_CLASSES: Classes = {
  all: [],
  refused: [],
  tables: new Map(),
  instances: new Map(),
  roles: new Map(),
  accesses: new Map(),
  computed: new Set(),
  members: new Map(),
  constructors: new Map(),
  constructions: new Map(),
  allocations: new Map(),
  conversions: new Map(),
  earlyBirths: new Map(),
  records: new Map(),
  selves: new Map(),
  operations: new Map(),
  handlers: new Map(),
  reflections: new Map(),
  fields: new Map(),
  promises: new Map(),
  made: new Set(),
  walked: new Set(),
  kin: [],
  together: [],
};

function callingOf(survey: Survey, families: Families, effects: Effects): Calling {
  const { findings } = survey;
  const blamers = new Map<FunctionExpression, number>();
  for (const call of survey.calls.values()) {
    const isError =
      call.args.length > 1 &&
      findings.calleeType(call).objects.some((each) => each.kind === "builtin" && each.name === "error");
    const level = isError ? findings.typeOf(call.args[1]).high : 0;
    const owner = survey.ownerOf(call);
    if (level > (blamers.get(owner) ?? 1)) blamers.set(owner, level);
  }
  return { survey, families, effects, blamers };
}

class Search {
  private readonly plans = new Map<Family, ConstructorPlan[]>();

  constructor(
    private readonly survey: Survey,
    private readonly families: Families,
    private readonly effects: Effects,
  ) {
    const calling = callingOf(survey, families, effects);
    for (const family of this.live) this.plans.set(family, planConstructors(calling, family.classes[0]));
  }

  private get live(): Family[] {
    return this.families.all.filter(({ obstacle }) => obstacle === undefined);
  }

  private plansOf(live: readonly Family[]): ConstructorPlan[] {
    return live.flatMap((family) => this.plans.get(family) ?? []);
  }

  /** Whether it stays where the cart has it, with no constructor to stand for it. */
  private isLeft(allocation: Allocation): boolean {
    return !this.plans.get(allocation.classes[0].family)?.some(({ allocations }) => allocations.has(allocation));
  }

  private instancesOf(live: readonly Family[], conversions: readonly Conversion[]): Map<TableSite, LuaClass[]> {
    const { survey, families } = this;
    const instances = new Map<TableSite, LuaClass[]>();
    const returned = new Map<TableSite, LuaClass[]>();
    for (const { constructions } of this.plansOf(live))
      for (const [call, { target, classes }] of constructions)
        for (const site of target ? survey.sitesOf(call) : [])
          for (const owner of classes) append(returned, site, owner);
    for (const allocation of live.flatMap(({ allocations }) => allocations)) {
      const { value, classes, call } = allocation;
      if (classes.some(({ family }) => family.obstacle))
        for (const owner of classes)
          obstruct(owner, "its instances are made along with those of a class that stays a table", call);
      for (const site of survey.sitesOf(value)) {
        const given = [...new Set(objectsOf(site.meta, "table").flatMap((meta) => families.classesBehind(meta)))];
        const possible = given.length > 0 ? given : [...classes];
        // A subclass's maker changes the class of what its parent's has made.
        const finals = possible.filter((owner) => returned.get(site)?.includes(owner));
        const youngest = possible.filter((owner) => !possible.some((other) => lineOf(other.parent).includes(owner)));
        instances.set(site, this.isLeft(allocation) ? possible : finals.length > 0 ? finals : youngest);
      }
    }
    for (const conversion of conversions) noteConverts(survey, families, conversion, instances);
    for (const site of survey.findings.world.sites) {
      const classes = site.original && !instances.has(site) ? instances.get(site.original) : undefined;
      if (classes !== undefined) instances.set(site, classes);
    }
    return instances;
  }

  /** Goes round again whenever a family drops out, since its tables then meet the others as strangers. */
  run(): Classes {
    const { survey, families, effects } = this;
    for (;;) {
      const { live } = this;
      const plans = this.plansOf(live);
      const { adoptions } = families;
      const absorbed = new Set([
        ...plans.flatMap((plan) => [...plan.absorbed]),
        ...survey.nodes.flatMap((node) =>
          node.kind === "function" && node.isKinTest && !survey.mentions.has(node) ? [node] : [],
        ),
        ...adoptions.flatMap(({ adopter, others }) => (others.length > 0 ? [] : [adopter])),
      ]);
      const planned = new Set([
        ...plans.flatMap(({ constructions, spent }) => [...constructions.keys(), ...spent]),
        ...adoptions.flatMap(({ links }) => links.map(({ call }) => call)),
      ]);
      const conversions = families.conversions.filter(
        ({ call, classes }) => !planned.has(call) && classes.some(({ family }) => !family.obstacle),
      );
      const instances = this.instancesOf(live, conversions);
      const links = [...live.flatMap(({ allocations }) => allocations), ...conversions];
      const { reflections } = new Uses(
        survey,
        families,
        instances,
        new Set([...planned, ...links.map(({ call }) => call)]),
      );
      if (this.live.length < live.length) continue;
      const ground = { survey, families, effects, live, instances, absorbed, planned, conversions, reflections };
      const members = new Members(ground);
      nameEvents(ground, members);
      if (this.live.length === live.length) return this.result(ground, members);
    }
  }

  private rolesOf({ live, absorbed }: Ground, members: Members): Map<Statement, Role> {
    const roles = new Map<Statement, Role>();
    const nothing: Role = { kind: "nothing" };
    const classes = live.flatMap((family) => family.classes);
    for (const [statement, indexed] of this.families.indexings)
      if (indexed.every(({ family }) => !family.obstacle)) roles.set(statement, nothing);
    for (const family of live) {
      for (const plan of this.plansOf([family])) for (const [statement, role] of plan.roles) roles.set(statement, role);
      for (const allocation of family.allocations.filter((each) => this.isLeft(each))) {
        const { late, call } = allocation;
        const local = late?.local ?? this.survey.statements.get(call);
        const isOne = local?.kind === "local" && local.names.length === 1 && local.attributes[0] !== "close";
        if (isOne) roles.set(local, { kind: "local", local, allocation });
        if (late?.statement.kind === "callStatement") roles.set(late.statement, nothing);
      }
    }
    for (const owner of classes) {
      const together = roles.get(owner.statement);
      roles.set(owner.statement, {
        kind: "classes",
        classes: [...(together?.kind === "classes" ? together.classes : []), owner],
      });
      const local = owner.variable?.declaredBy;
      if (local?.kind === "local" && local !== owner.statement)
        roles.set(local, {
          kind: "forward",
          local,
          classes: classes.filter((each) => each.variable?.declaredBy === local),
        });
      if (owner.link?.statement) roles.set(owner.link.statement, nothing);
      for (const definition of [...owner.definitions, ...(owner.carrier?.definitions ?? [])]) {
        const { key, value, statement } = definition;
        const isConstructor = this.plansOf([owner.family]).some(
          ({ constructors }) => constructors.get(owner)?.node === value,
        );
        const isGone =
          key === "__index" || members.copies.has(definition) || (value.kind === "function" && absorbed.has(value));
        const role: Role = isGone && !isConstructor ? nothing : { kind: "member", owner, definition };
        if (statement) roles.set(statement, role);
      }
      if (owner.carrier) roles.set(owner.carrier.statement, { kind: "carrier", owner });
    }
    const open = ({ statements }: Block): boolean => {
      for (const each of statements) if (each.kind === "do" && open(each.body)) roles.set(each, { kind: "open" });
      return statements.some((each) => ["classes", "carrier", "member", "open"].includes(roles.get(each)?.kind ?? ""));
    };
    for (const module of new Set(classes.map((owner) => owner.module))) open(module.chunk.main.body);
    return roles;
  }

  private result(ground: Ground, members: Members): Classes {
    const { survey } = this;
    const { live, instances, conversions, reflections } = ground;
    const { world } = survey.findings;
    const all = live.flatMap(({ classes }) => classes);
    const plans = this.plansOf(live);
    const plain = live.filter((family) => this.plansOf([family]).length === 0 && family.allocations.length > 0);
    const constructors = new Map(plans.flatMap((plan) => [...plan.constructors]));
    const constructions = new Map(plans.flatMap((plan) => [...plan.constructions]));
    const allocations = new Map<AnyCall, Allocation>(
      live.flatMap((family) => family.allocations.filter((each) => this.isLeft(each)).map((each) => [each.call, each])),
    );
    const records = new Map<Family, TableConstructor>();
    for (const family of plain) {
      const [{ table }] = family.allocations;
      const isAlike = (each: Allocation): boolean =>
        keysIn(each.table).join() === keysIn(table).join() && each.classes.every((owner) => owner.family === family);
      const isRestored = keysIn(table).some((key) => memberIn(members, family.classes[0], key)?.clearing);
      if (table.fields.length > 0 && !isRestored && family.allocations.every(isAlike)) records.set(family, table);
    }
    const selves = new Map<Variable, LuaClass>();
    for (const { self, owner } of constructors.values()) if (self) selves.set(self, owner);
    for (const { form, functions } of members.all)
      for (const [owner, node] of form === "method" ? functions : [])
        if (node.params.length > 0 && members.takesInstance(owner, node))
          selves.set(world.names.declared(node.params[0]), owner);
    const operations = findOperations(ground, members);
    markInitialisers(survey, members, constructors);
    const constructorsOf = (classes: readonly LuaClass[]): FunctionExpression[] =>
      classes.flatMap((owner) => constructors.get(nearestIn(constructors, owner) as LuaClass)?.node ?? []);
    const known = {
      all,
      refused: this.families.all.flatMap(({ obstacle, classes }) => (obstacle ? classes : [])),
      tables: new Map(all.flatMap((owner) => [owner, owner.carrier ?? owner].map(({ site }) => [site, owner]))),
      instances,
      roles: this.rolesOf(ground, members),
      accesses: members.accesses,
      computed: members.computed,
      members: members.members,
      constructors,
      constructions,
      allocations,
      conversions: new Map(conversions.map((each) => [each.call, each])),
      earlyBirths: new Map(conversions.flatMap((each) => earlyBirthsOf(survey, each))),
      records,
      selves,
      operations,
      handlers: findHandlers(ground, members, operations),
      reflections,
      made: new Set(
        [...constructions.values(), ...allocations.values(), ...conversions].flatMap((each) =>
          "call" in each || each.target ? each.classes : [],
        ),
      ),
      walked: members.walked,
      together: members.all.flatMap((member) => members.sharersOf(member)),
      kin: [...members.kin, ...Array.from(constructions.values(), ({ classes }) => constructorsOf(classes))],
    };
    const { fields, promises } = new Fields(survey, known);
    return { ...known, fields, promises };
  }
}

export function findClasses(findings: Findings, effects: Effects): Classes {
  const isIndexed = ({ origin, cells }: TableSite): boolean =>
    typeof origin !== "string" && !!cells.get("__index")?.stored.bits;
  if (!findings.world.sites.some(isIndexed)) return NO_CLASSES;
  const survey = new Survey(findings);
  return new Search(survey, new Families(survey), effects).run();
}
