/** Gives each table its form. Tables that one expression may index must share it, and no others need to. */

import { type Assign, type Expression, type Index, isMultiValued, type TableConstructor } from "../../syntax/tree.js";
import { type Shape, Slot } from "../facts/facts.js";
import type { Findings } from "../facts/findings.js";
import { lineageOf } from "../facts/inheritance.js";
import { append, type Inspection } from "../flow/world.js";
import type { TableSite } from "../values/objects.js";
import {
  BOOLEAN,
  FALSE,
  FUNCTION,
  masked,
  may,
  NIL,
  NOTHING,
  NUMBER,
  objectsOf,
  only,
  onlyOrNil,
  PRESENT,
  STRING_TYPE,
  TABLE,
  TEXT,
  THREAD,
  type Type,
  union,
} from "../values/types.js";
import type { Effects } from "./effects.js";
import { Groups } from "./groups.js";
import { areKin } from "./kinship.js";
import { isInOrder, planList } from "./lists.js";

/** Has named fields, a metatable, or some other need to be an object. */
const OBJECT = 1;
/** Indexed by a computed key. */
const INDEXED = 2;
const MEASURED = 4;
/** Takes stores under number keys other than at its end. */
const SCATTERED = 8;
const WALKED = 16;
/** Handled by runtime code that takes any table other than a Map. */
const GENERIC = 32;
/** Such code may store under any key. */
const STORED = 64;

const INSPECTION_FLAGS: Readonly<Record<Inspection, number>> = {
  list: MEASURED,
  counts: INDEXED,
  walks: WALKED,
  resumes: WALKED | OBJECT,
  dumps: WALKED,
  reads: GENERIC,
  stores: GENERIC | SCATTERED | STORED,
};

const MOST_STORES_SPELLED_OUT = 100;

/** Whether a constructor has so many computed keys that the runtime should store them from an array. */
export function isLookupTable({ fields }: TableConstructor): boolean {
  if (fields.length <= MOST_STORES_SPELLED_OUT) return false;
  return fields.every(({ key }) => key !== undefined) && fields.some(({ key }) => key?.kind !== "string");
}

function isBareList({ keys, meta, cells }: TableSite, name: string): boolean {
  return only(keys, NUMBER) && !may(meta, PRESENT) && !may(cells.get(name)?.value ?? NOTHING, PRESENT);
}

/** Whether a constructor reads `{ [0] = a, b, c }`, with no nil in it. */
export function countsFromZero({ fields }: TableConstructor, typeOf: (value: Expression) => Type): boolean {
  const [first, ...items] = fields;
  if (first?.key?.kind !== "integer" || first.key.value !== 0n || items.length === 0) return false;
  return (
    items.every(({ key }) => key === undefined) &&
    fields.every(({ value }) => !isMultiValued(value) && !may(typeOf(value), NIL))
  );
}

/** Carts write `false` for a table that is missing. A read of a field fails on it, as on nil. */
export function withoutFalse(type: Type): Type {
  return masked(type, ~FALSE);
}

class Usage {
  readonly fromZero = new Set<TableSite>();
  readonly groups = new Groups<TableSite>();
  /** The keys of the stores that go through a table in order. */
  readonly fills = new Map<TableSite, Type[]>();
  /** Uses that could do without a common form, and their flags if they must. */
  private readonly optional: { readonly type: Type; readonly apart: number }[] = [];

  constructor(
    private readonly findings: Findings,
    private readonly effects: Effects,
  ) {
    const { world } = findings;
    for (const site of world.sites) this.noteSite(site);
    for (const node of world.flows.keys()) {
      if (node.kind !== "table") continue;
      const sites = this.use(findings.typeOf(node), 0);
      const isKeyed = node.fields.some(({ key }) => key !== undefined && may(findings.typeOf(key), NUMBER));
      const isMixed =
        node.fields.some(({ key }) => key === undefined) && node.fields.some(({ key }) => key !== undefined);
      const isFromZero = countsFromZero(node, (value) => findings.typeOf(value));
      if (isFromZero) for (const site of sites) this.fromZero.add(site);
      this.groups.flag(
        sites,
        (isKeyed ? SCATTERED : 0) |
          (isMixed && !isFromZero ? OBJECT : 0) |
          (isLookupTable(node) ? GENERIC | STORED : 0),
      );
    }
    for (const node of world.reads) this.noteRead(node);
    for (const [node, values] of world.writes) this.noteWrite(node, union(values));
    for (const node of world.lengths) this.useLoosely(findings.typeOf(node.operand), MEASURED, GENERIC);
    for (const { action, tables, what } of world.inspections) {
      const { node } = action;
      const source =
        node?.kind === "genericFor" && (what === "counts" || what === "walks") ? findings.loopSource(node) : undefined;
      const isGeneric = what === "counts" && source === undefined;
      this.groups.flag(objectsOf(tables, "table"), INSPECTION_FLAGS[what] | (isGeneric ? GENERIC : 0));
      if (source !== undefined) this.useLoosely(findings.typeOf(source.table), 0, what === "counts" ? GENERIC : WALKED);
      if (what === "list" && node?.kind === "call" && node.args.length > 0) this.use(findings.typeOf(node.args[0]), 0);
    }
    const isObject = (site: TableSite): boolean => (this.groups.flagsOf(site) & OBJECT) !== 0;
    for (const { type, apart } of this.optional) {
      const sites = objectsOf(type, "table");
      if (onlyOrNil(type, TABLE) && areKin(sites, isObject, apart === WALKED)) this.groups.merge(sites);
      else this.groups.flag(sites, apart);
    }
  }

  private useLoosely(type: Type, flags: number, apart: number): TableSite[] {
    const sites = objectsOf(type, "table");
    this.groups.flag(sites, flags);
    this.optional.push({ type, apart });
    return sites;
  }

  private useKey({ object, key }: Index, apart: number): TableSite[] {
    const base = this.findings.typeOf(object);
    return key.kind === "string" ? this.use(base, OBJECT) : this.useLoosely(base, INDEXED, apart);
  }

  private noteSite(site: TableSite): void {
    if (site.original !== undefined) {
      this.groups.merge([site.original, site]);
      this.groups.flag([site], STORED);
    }
    const isObject = site.hasEscaped || site.servesOthers || typeof site.origin === "string" || may(site.meta, PRESENT);
    if (isObject) this.groups.flag([site, ...objectsOf(site.meta, "table")], OBJECT);
  }

  /** An operation on a value that is not surely a table goes through the runtime, and binds no tables together. */
  private use(type: Type, flags: number): TableSite[] {
    const sites = objectsOf(type, "table");
    const isTable = onlyOrNil(type, TABLE);
    if (isTable) this.groups.merge(sites);
    this.groups.flag(sites, isTable || flags === OBJECT ? flags : flags | GENERIC);
    return sites;
  }

  /** Generic code may ask all that it meets for a field. A list has none, and need not become an object to say so. */
  private sparesLists(base: Type, name: string): boolean {
    const sites = objectsOf(base, "table");
    const others = sites.filter((site) => !isBareList(site, name));
    const isMixed = others.length > 0 || !onlyOrNil(base, TABLE);
    if (others.length === sites.length || !isMixed || name in Array.prototype) return false;
    this.groups.flag(others, OBJECT);
    return true;
  }

  private noteRead(node: Index): void {
    const { object, key } = node;
    const base = this.findings.typeOf(object);
    if (key.kind === "string" && this.sparesLists(base, key.value)) return;
    const sites = this.useKey(node, GENERIC);
    if (key.kind === "string" && onlyOrNil(withoutFalse(base), TABLE)) this.groups.merge(sites);
    if (key.kind !== "string" || !onlyOrNil(base, TABLE)) return;
    const { metatables, parents, mayBeInParent, isComputed } = lineageOf(sites, key.value);
    if (!mayBeInParent || isComputed) return;
    this.groups.merge(metatables);
    this.groups.merge(parents);
  }

  /** `t[#t + 1] = f()` lands past the end if `f` takes an item out of `t`, or puts a shorter table in its place. */
  private keepsItsEnd(statement: Assign, table: Expression, sites: readonly TableSite[]): boolean {
    const { effects, findings } = this;
    const variable = findings.world.names.local(table);
    const parts = [...statement.targets, ...statement.values];
    if (variable?.isWrittenByInnerFunction && parts.some((part) => effects.mayAssign(part, variable))) return false;
    return !effects.mayRunCode(table) && !sites.some((site) => effects.mayShorten(statement, site));
  }

  private noteWrite(node: Index, value: Type): void {
    const { names, appends } = this.findings.world;
    const sites = this.useKey(node, GENERIC | STORED);
    const statement = appends.get(node);
    if (isInOrder(this.findings, node))
      for (const site of sites) append(this.fills, site, this.findings.typeOf(node.key));
    // A pop stores no value at all.
    const isAtEnd = statement
      ? !may(value, NIL) && this.keepsItsEnd(statement, node.object, sites)
      : names.isAtEnd(node, 0) && value.bits === 0;
    if (may(this.findings.typeOf(node.key), NUMBER) && !isAtEnd) this.groups.flag(sites, SCATTERED);
  }
}

function formOf(flags: number, keys: Type): Shape["form"] {
  if (flags & OBJECT || (flags & WALKED && flags & SCATTERED && flags & STORED)) return "object";
  if (only(keys, NUMBER) || (keys.bits === 0 && flags & (MEASURED | INDEXED | WALKED))) return "list";
  const hasOneKindOfKey = only(keys, TEXT) || only(keys, BOOLEAN | TABLE | FUNCTION | THREAD);
  return hasOneKindOfKey && flags & (INDEXED | WALKED) && !(flags & (MEASURED | GENERIC)) ? "map" : "object";
}

function makeShape(sites: readonly TableSite[], flags: number, fills: Type, fromZero: ReadonlySet<TableSite>): Shape {
  const named = new Map<string, Type[]>();
  for (const site of sites) for (const [key, cell] of site.cells) append(named, key, cell.value);
  const stored = sites.flatMap((site) => [site.unnamed, ...Array.from(site.cells.values(), (cell) => cell.stored)]);
  const keys = union([
    ...sites.map((site) => site.keys),
    stored.some(({ bits }) => bits !== 0) ? STRING_TYPE : NOTHING,
  ]);
  const form = formOf(flags, keys);
  const unnamed = sites.flatMap((site) => [site.items, site.others]);
  const items = new Slot(form === "map" ? masked(union([...unnamed, ...stored]), PRESENT) : union(unnamed));
  const hasItems = sites.some((site) => site.startsWithItems && !fromZero.has(site));
  const isAsked = (flags & (MEASURED | GENERIC | WALKED)) !== 0;
  const { density, base } = planList({
    keys,
    items: items.type,
    fills,
    hasItems,
    isAsked,
    isWalked: (flags & WALKED) !== 0,
    isScattered: (flags & SCATTERED) !== 0,
  });
  const fields = new Map(form === "object" ? Array.from(named, ([key, types]) => [key, new Slot(union(types))]) : []);
  items.isPinned = form === "object";
  return {
    sites,
    form,
    fields,
    items,
    keys,
    meta: new Slot(union(sites.map((site) => site.meta))),
    density,
    base,
    isWalked: (flags & WALKED) !== 0 || sites.some((site) => site.hasEscaped),
    isUnknown: sites.some((site) => site.hasEscaped),
  };
}

export function chooseShapes(
  findings: Findings,
  effects: Effects,
  together: readonly (readonly TableSite[])[],
): Map<TableSite, Shape> {
  const { groups, fills, fromZero } = new Usage(findings, effects);
  for (const sites of together) groups.merge(sites);
  const shapes = new Map<TableSite, Shape>();
  for (const sites of groups.partition(findings.world.sites)) {
    const shape = makeShape(
      sites,
      groups.flagsOf(sites[0]),
      union(sites.flatMap((site) => fills.get(site) ?? [])),
      fromZero,
    );
    for (const site of sites) shapes.set(site, shape);
  }
  return shapes;
}
