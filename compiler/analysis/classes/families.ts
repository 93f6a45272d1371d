/** Tells which named tables are classes, which descends from which, and where their instances are made. */
import type { Assign, Expression, Statement, SyntaxNode } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import {
  type Allocation,
  type Conversion,
  type Family,
  isEvent,
  isMetaKey,
  type Link,
  type LuaClass,
  lineOf,
  type NamedTable,
  obstruct,
} from "../facts/classes.js";
import { isIndexing } from "../source/adopters.js";
import type { Variable } from "../source/program.js";
import type { TableSite } from "../values/objects.js";
import { may, objectsOf, only, onlyOrNil, PRESENT, TABLE } from "../values/types.js";
import { type Adoptions, findAdoptions } from "./adoptions.js";
import { isTimeless } from "./constants.js";
import { findNamedTables } from "./named-tables.js";
import { isQuiet } from "./reach.js";
import { isRecord, keysIn, linkOf, type Survey } from "./survey.js";

/** The one table that a metatable's `__index` ever holds. */
function indexOf(meta: TableSite): TableSite | undefined {
  const stored = meta.cells.get("__index")?.stored;
  return stored && only(stored, TABLE) && stored.objects.length === 1 ? objectsOf(stored, "table")[0] : undefined;
}

/** One expression `{ __index = self }` may make a metatable for each of several classes. */
function indexesOf(meta: TableSite): TableSite[] {
  const { origin, cells } = meta;
  const stored = cells.get("__index")?.stored;
  const isInline = typeof origin !== "string" && origin.node.kind === "table" && inlineIndex(origin.node) !== undefined;
  return stored && only(stored, TABLE) && (isInline || stored.objects.length === 1) ? objectsOf(stored, "table") : [];
}

/** `C` in `{ __index = C }`. */
function inlineIndex(node: Expression): Expression | undefined {
  return isRecord(node) && keysIn(node).join() === "__index" ? node.fields[0].value : undefined;
}

/** Whether the statements could not tell that an object has its class already. */
export function ignoresClass(
  survey: Survey,
  statements: readonly Statement[],
  object: Variable,
  classes: readonly LuaClass[],
): boolean {
  const { names } = survey.findings.world;
  const isMember = (key: string): boolean =>
    classes.flatMap(lineOf).some(({ site }) => may(site.cells.get(key)?.stored ?? site.unnamed, PRESENT));
  let ignores = true;
  for (const statement of statements) {
    walk(statement, (node) => {
      if (node.kind === "index" && node.key.kind === "string" && names.local(node.object) === object) {
        ignores &&= !survey.findings.world.reads.has(node) || !isMember(node.key.value);
        return false;
      }
      ignores &&= node.kind !== "label" && !(node.kind === "name" && names.local(node) === object);
      return ignores;
    });
  }
  return ignores;
}

function mayRead(survey: Survey, statement: Statement, object: Expression): boolean {
  const sites = survey.sitesOf(object);
  let isFound = !isQuiet(survey.findings, statement);
  walk(statement, (node) => {
    const isRead = node.kind === "index" && survey.findings.world.reads.has(node);
    isFound ||= isRead && survey.sitesOf(node.object).some((site) => sites.includes(site));
    return !isFound;
  });
  return isFound;
}

export class Families {
  readonly all: Family[] = [];
  /** By the site of the class's own table. */
  readonly classes = new Map<TableSite, LuaClass>();
  /** The metatables that do no more than lead to a class, and leave no trace in the output. */
  readonly carriers = new Map<TableSite, LuaClass>();
  /** The nodes that tie classes together, whose work the declarations do. */
  readonly spent = new Set<SyntaxNode>();
  /** The statements `self.__index = self` in makers, with the classes that each is for. */
  readonly indexings = new Map<Statement, readonly LuaClass[]>();
  readonly adoptions: readonly Adoptions[];
  /** The calls of `setmetatable` that give a class to a table that is there already. A constructor may stand for some. */
  readonly conversions: Conversion[] = [];
  private readonly named: ReadonlyMap<TableSite, NamedTable>;
  private readonly targets = new Set<TableSite | undefined>();
  /** What kind of metatable each class gives its instances: itself, its carrier, or one made on the spot. */
  private readonly metatables = new Map<LuaClass, TableSite | undefined>();

  constructor(private readonly survey: Survey) {
    this.adoptions = findAdoptions(survey);
    for (const { adopter, others } of this.adoptions)
      for (const statement of others.length > 0 ? [] : adopter.body.statements) this.spend(statement);
    const adopted = this.adoptions.flatMap(({ links }) => links);
    const links = new Map([...Array.from(survey.links, linkOf), ...adopted].map((link) => [link.call, link]));
    this.named = findNamedTables(survey, links);
    for (const site of survey.findings.world.sites.flatMap(indexesOf)) this.targets.add(site);
    for (const site of this.named.keys()) this.classAt(site, new Set());
    for (const table of this.named.values()) this.noteCarrier(table);
    for (const owner of this.classes.values()) this.checkClass(owner);
    for (const link of links.values()) if (!this.spent.has(link.call)) this.noteAllocation(link);
    for (const link of adopted) this.checkAdoption(link);
    const converted = new Set(this.conversions.flatMap(({ classes }) => classes.map(({ family }) => family)));
    for (const { classes, allocations } of this.all.filter((family) => !converted.has(family)))
      if (allocations.length === 0 && indexOf(classes[0].site) !== classes[0].site)
        obstruct(classes[0], "nothing makes an instance of it in a plain way");
    for (const node of survey.nodes) if (node.kind === "assign") this.noteStrayIndexing(node);
  }

  /** The classes that a metatable may lead to, unless it may lead elsewhere. */
  classesBehind(meta: TableSite): LuaClass[] {
    const classes = indexesOf(meta).map((site) => this.classes.get(site));
    return classes.every((owner) => owner !== undefined) ? classes : [];
  }

  private classAt(site: TableSite | undefined, open: Set<TableSite>): LuaClass | undefined {
    const table = site && this.targets.has(site) && !open.has(site) ? this.named.get(site) : undefined;
    if (table === undefined || this.classes.has(table.site)) return site && this.classes.get(site);
    const given = table.link?.meta;
    const meta = given && this.survey.onlySite(given);
    const parent = this.classAt(meta && indexOf(meta), open.add(table.site));
    const parentNode = given && (meta === parent?.site ? given : inlineIndex(given));
    const family = parent?.family ?? { classes: [], allocations: [] };
    const made: LuaClass = { ...table, parent, parentNode, children: [], family };
    if (parent === undefined) this.all.push(family);
    parent?.children.push(made);
    family.classes.push(made);
    this.classes.set(table.site, made);
    return made;
  }

  private spend(root: SyntaxNode): void {
    walk(root, (node) => node.kind !== "function" && this.spent.add(node) !== undefined);
  }

  private noteCarrier(table: NamedTable): void {
    const owner = this.classes.get(indexOf(table.site) as TableSite);
    if (owner === undefined || this.classes.has(table.site)) return;
    const isPlain =
      table.module === owner.module &&
      table.link === undefined &&
      table.statement.kind === "local" &&
      table.statement.names.length === 1 &&
      table.definitions.every(({ key, isEarly }) => !isEarly && (key === "__index" || isEvent(key)));
    if (!isPlain || owner.carrier !== undefined) obstruct(owner, "its metatable is no plain one", table.statement);
    owner.carrier = table;
    this.carriers.set(table.site, owner);
    this.spend(table.statement);
    for (const { statement } of table.definitions) if (statement) this.spend(statement.targets[0]);
    this.checkIndex(owner, table);
  }

  private checkIndex(owner: LuaClass, { definitions }: NamedTable): void {
    for (const { key, value, statement } of definitions) {
      if (key !== "__index") continue;
      if (!this.survey.findings.isInert(value)) obstruct(owner, "its `__index` is computed", value);
      if (statement) this.spend(statement);
    }
  }

  /** Whether the metatable has its `__index` from the start. */
  private isIndexed(meta: TableSite): boolean {
    return this.named.get(meta)?.definitions.some(({ key, isEarly }) => key === "__index" && !isEarly) === true;
  }

  /** Takes in an expression that gives metatables, and says whether a class can stand for them. */
  private noteMetatable(node: Expression, classes: readonly LuaClass[], isIndexedHere = false): boolean {
    const sites = this.survey.sitesOf(node);
    if (inlineIndex(node) !== undefined) {
      for (const site of sites) this.carriers.set(site, this.classesBehind(site)[0]);
      this.spent.add(node);
      return true;
    }
    if (!isIndexedHere && !sites.every((site) => this.isIndexed(site))) return false;
    if (sites.every((site) => this.classes.has(site) && indexOf(site) === site)) return true;
    this.spend(node);
    return classes.length === 1 && sites.length === 1 && sites[0] === classes[0].carrier?.site;
  }

  private checkClass(owner: LuaClass): void {
    const { link, parent, parentNode, definitions, statement } = owner;
    this.checkIndex(owner, owner);
    for (const { key, value } of definitions)
      if (isMetaKey(key) && key !== "__index" && !isEvent(key)) obstruct(owner, `it has \`${key}\``, value);
    if (link === undefined) return;
    const given = link.meta;
    // The declaration evaluates the parent first of all.
    const isFirst =
      link.statement === undefined && owner.table.fields.every(({ value }) => isTimeless(this.survey, value));
    const isInReach = parentNode
      ? isFirst || this.survey.isKnownBefore(parentNode, statement)
      : parent?.module === owner.module && this.survey.findings.isInert(given);
    const isOlder = parent?.module !== owner.module || parent.statement.start < statement.start;
    const indexing = this.indexingBeside(link.statement ?? statement, link);
    const isIndexed = link.isIndexed || indexing !== undefined;
    if (parent === undefined || !isInReach || !isOlder || !this.noteMetatable(given, [parent], isIndexed))
      obstruct(owner, "its own metatable is no plain link to a parent", link.call);
    else this.noteIndexing(indexing, [parent]);
    this.spent.add(link.call);
  }

  /** The statement `X.__index = X` that runs before an object with the metatable `X` can be read. */
  private indexingBeside(statement: Statement | undefined, { object, meta }: Link): Statement | undefined {
    const { names } = this.survey.findings.world;
    const { block, index = 0 } = (statement && this.survey.positions.get(statement)) ?? {};
    const statements = block?.statements ?? [];
    const isFixed = names.local(meta)?.writes.length === 0 && statements.every(({ kind }) => kind !== "label");
    const isBlind = (each: Statement): boolean =>
      each.kind === "assign" && !isIndexing(names, each, meta) && !mayRead(this.survey, each, object);
    const next = statements.find((each, at) => at > index && !(isFixed && isBlind(each)));
    return [next, ...statements.slice(isFixed ? 0 : Math.max(index - 1, 0), index)].find((each) =>
      isIndexing(names, each, meta),
    );
  }

  /** Each object that gets a class has been shown to find its `__index`, so to store that again does nothing. */
  private noteStrayIndexing(statement: Assign): void {
    const { survey } = this;
    const [meta] = statement.values;
    if (!isIndexing(survey.findings.world.names, statement, meta) || !survey.isTable(meta)) return;
    const classes = survey.sitesOf(meta).map((site) => this.classes.get(site));
    if (classes.length > 0 && classes.every((owner) => owner !== undefined)) this.noteIndexing(statement, classes);
  }

  private noteIndexing(statement: Statement | undefined, classes: readonly LuaClass[]): void {
    if (statement === undefined || this.spent.has(statement)) return;
    this.indexings.set(statement, classes);
    this.spend(statement);
  }

  /** A maker that leaves no trace must have no caller that still needs it. */
  private checkAdoption({ call, meta, adopter }: Link): void {
    const classes = this.survey.sitesOf(meta).map((site) => this.classes.get(site));
    const home = [...this.classes.values()].find(({ definitions }) =>
      definitions.some(({ value }) => value === adopter),
    );
    const isPlanned = this.spent.has(call) || home?.family.allocations.some((each) => each.call === call);
    if (isPlanned && classes.every((owner) => owner?.family === home?.family)) return;
    for (const owner of [home, ...classes]) if (owner) obstruct(owner, "its maker is used in another way too", call);
  }

  /** The classes that a call of `setmetatable` gives to an object, if that is all that it does. */
  classesGivenBy(link: Link): { classes: LuaClass[]; target: Expression | undefined } | undefined {
    const { survey } = this;
    const { call, meta, isIndexed, adopter } = link;
    const sites = survey.sitesOf(meta);
    const classes = [...new Set(sites.flatMap((site) => this.classesBehind(site)))];
    const target = inlineIndex(meta) ?? (sites.every((site) => this.classes.has(site)) ? meta : undefined);
    const indexing = this.indexingBeside(survey.statements.get(call), link);
    // `class:new({})` evaluates the class first, and fails for nil, as `new` does.
    const comesFirst = adopter !== undefined && target === meta && onlyOrNil(survey.findings.typeOf(meta), TABLE);
    const isSure =
      classes.length > 0 &&
      (comesFirst || (only(survey.findings.typeOf(meta), TABLE) && survey.findings.isInert(target ?? meta))) &&
      sites.every((site) => this.classesBehind(site).length > 0) &&
      (target !== undefined || classes[0].module === survey.moduleOf(call));
    if (!isSure || !this.noteMetatable(meta, classes, isIndexed || indexing !== undefined)) return undefined;
    this.noteIndexing(indexing, classes);
    this.noteKinds(sites, call);
    return { classes, target };
  }

  private noteKinds(metatables: readonly TableSite[], call: SyntaxNode): void {
    for (const [site, owner] of metatables.flatMap((meta) =>
      this.classesBehind(meta).map((each) => [meta, each] as const),
    )) {
      const kind = this.named.has(site) ? site : undefined;
      if (this.metatables.has(owner) && this.metatables.get(owner) !== kind)
        obstruct(owner, "its instances have different metatables", call);
      this.metatables.set(owner, kind);
    }
  }

  /** The table whose definitions are the metamethods of the class's instances. */
  metatableOf(owner: LuaClass): NamedTable | undefined {
    const kind = this.metatables.has(owner) ? this.metatables.get(owner) : (owner.carrier ?? owner).site;
    return kind === owner.site ? owner : kind && owner.carrier;
  }

  /** For `local o = {}`, some stores, and then `setmetatable(o, C)`. */
  private lateBirth({ call, object, meta: given }: Link, classes: readonly LuaClass[]): Allocation["late"] {
    const { survey } = this;
    const variable = survey.findings.world.names.local(object);
    const [local, statement] = [variable?.declaredBy, survey.statements.get(call)];
    if (variable?.writes.length !== 0 || local?.kind !== "local" || local.names.length !== 1) return undefined;
    if (statement?.kind !== "callStatement" && statement?.kind !== "return") return undefined;
    const [from, to] = [survey.positions.get(local), survey.positions.get(statement)];
    if (from === undefined || from.block !== to?.block || local.values.length !== 1) return undefined;
    const between = from.block.statements.slice(from.index + 1, to.index);
    const meta = inlineIndex(given) ?? given;
    const isUnseen = ignoresClass(survey, between, variable, classes) && survey.isKnownBefore(meta, local);
    return isUnseen ? { local, statement } : undefined;
  }

  /** For a metatable that only the run can tell: `setmetatable(copy, getmetatable(original))`. */
  private noteLooseConversion(link: Link): void {
    const { survey } = this;
    const { meta, call } = link;
    const sites = survey.sitesOf(meta).filter((site) => this.classes.has(site) || this.carriers.has(site));
    const isInUse = meta.kind === "call" && survey.libraryCallee(meta) === "getmetatable";
    const leadsToClass = (site: TableSite): boolean =>
      this.classes.has(site)
        ? indexOf(site) === site && (isInUse || this.isIndexed(site))
        : isInUse && this.named.has(site);
    if (sites.length === 0 || !sites.every(leadsToClass)) return;
    this.noteKinds(sites, call);
    const classes = sites.flatMap((site) => this.classesBehind(site));
    this.conversions.push({ ...link, classes, target: meta, isLoose: true });
  }

  private noteAllocation(link: Link): void {
    const given = this.classesGivenBy(link);
    if (given === undefined) {
      if (link.adopter === undefined) this.noteLooseConversion(link);
      return;
    }
    const { call } = link;
    const late = this.lateBirth(link, given.classes);
    const table = late?.local.values[0] ?? link.object;
    const value = late ? table : call;
    if (!isRecord(table)) {
      this.conversions.push({ ...link, ...given, isLoose: false });
      return;
    }
    if (this.survey.sitesOf(value).some((site) => this.classes.has(site))) return;
    const allocation = { ...given, table, call, value, late, owner: this.survey.ownerOf(call) };
    for (const family of new Set(given.classes.map((owner) => owner.family))) family.allocations.push(allocation);
  }
}
