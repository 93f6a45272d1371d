/**
 * Decides what becomes of a slot that generic code touches. Where that code stands in the cart and can convert for
 * itself, a slot of floats is described to it and stays raw, and so may one of plain numbers. Any other is pinned to
 * the dynamic form.
 */
import type { Call, GenericFor, Index, SyntaxNode, TableConstructor } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { Family } from "../facts/classes.js";
import type { Access, Facts, Shape, Slot } from "../facts/facts.js";
import type { Findings } from "../facts/findings.js";
import { append, type World } from "../flow/world.js";
import type { Cart } from "../source/program.js";
import type { TableSite } from "../values/objects.js";
import {
  FLOAT,
  FUNCTION,
  INT,
  integersOf,
  isMixed,
  isSafeInteger,
  may,
  NOTHING,
  NUMBER,
  objectsOf,
  only,
  PRESENT,
  STRAY,
  type Type,
  UNLISTED,
} from "../values/types.js";
import { isLookupTable } from "./shapes.js";

const WALKERS: readonly string[] = ["next", "<ipairs>"];

/** Whether an iterator is sure to give the keys and values of the table that it is given. */
export function walksOnly(iterator: Type): boolean {
  return (
    only(iterator, FUNCTION) && iterator.objects.every((each) => each.kind === "builtin" && WALKERS.includes(each.name))
  );
}

function slotsOf({ items, fields }: Shape): Slot[] {
  return [items, ...fields.values()];
}

export function slotsUnder(shape: Shape, key: Type): Slot[] {
  if (shape.form !== "object" || may(key, UNLISTED)) return slotsOf(shape);
  return objectsOf(key, "literal").flatMap(({ value }) => shape.fields.get(value) ?? []);
}

function pin(slots: readonly Slot[]): void {
  for (const slot of slots) slot.isPinned = true;
}

/** Only a constructor in the cart gives its tables their description. */
function isMadeByCart({ origin, original }: TableSite): boolean {
  return typeof origin !== "string" && origin.node.kind === "table" && original === undefined;
}

/** For a call of which only the first result is used: `tested` is for no more than whether that is nil or false. */
type FirstResultUse = "operand" | "tested";

function firstResultUses(cart: Cart): Map<SyntaxNode, FirstResultUse> {
  const uses = new Map<SyntaxNode, FirstResultUse>();
  for (const { chunk } of cart.modules) {
    walk(chunk.main, (node) => {
      if (node.kind === "binary") {
        const use = ["==", "~="].includes(node.operator) && node.right.kind === "nil" ? "tested" : "operand";
        uses.set(node.left, use).set(node.right, "operand");
      }
      if (node.kind === "unary") uses.set(node.operand, node.operator === "not" ? "tested" : "operand");
      if (node.kind === "while") uses.set(node.condition, "tested");
      if (node.kind === "if") for (const { condition } of node.clauses) uses.set(condition, "tested");
      return true;
    });
  }
  return uses;
}

/** A function of the cart's own is looked at where it reads. */
function givesOnlyItem(callee: Type["objects"][number]): boolean {
  return callee.kind === "closure" || (callee.kind === "builtin" && callee.name === "rawget");
}

class Pins {
  private readonly world: World;
  private readonly mayDescribe = new Map<Shape, boolean>();
  private firstResultUses: ReadonlyMap<SyntaxNode, FirstResultUse> | undefined;

  constructor(private readonly facts: Facts & Findings) {
    const { world } = facts;
    this.world = world;
    for (const shape of facts.shapes) if (shape.isUnknown) pin(slotsOf(shape));
    for (const node of world.flows.keys()) if (node.kind === "table") this.noteConstructor(node);
    for (const node of world.reads) this.noteAccess(node, facts.reading(node), true);
    for (const node of world.writes.keys())
      this.noteAccess(
        node,
        facts.writing(node),
        !may(facts.metamethod(facts.typeOf(node.object), "__newindex"), PRESENT),
      );
    for (const site of world.sites) this.noteShared(site);
    for (const inspection of world.inspections) this.noteInspection(inspection);
    this.noteClasses();
  }

  private shapesIn(type: Type): Set<Shape> {
    return new Set(objectsOf(type, "table").map((site) => this.facts.shapeOfSite(site)));
  }

  /** `isFollowed` is for the accesses whose numbers `demand` follows, so that they may be plain. */
  private describe(shape: Shape, slots: readonly Slot[], isFollowed = false): void {
    if (!this.mayDescribe.has(shape)) this.mayDescribe.set(shape, shape.sites.every(isMadeByCart));
    for (const slot of slots) {
      const { type } = slot;
      const fits = !may(type, INT) || (isFollowed && isSafeInteger(integersOf(type)));
      if (this.mayDescribe.get(shape) && may(type, FLOAT) && !may(type, STRAY) && fits) slot.isDescribed = true;
      else slot.isPinned = true;
    }
  }

  private noteConstructor(node: TableConstructor): void {
    const shape = this.facts.constructed(node);
    if (shape === undefined) return;
    if (isLookupTable(node)) pin(slotsOf(shape));
    for (const { key } of shape.form === "object" ? node.fields : [])
      if (key !== undefined && key.kind !== "string") pin(slotsUnder(shape, this.facts.typeOf(key)));
  }

  private noteAccess({ object, key }: Index, access: Access, mayConvert: boolean): void {
    if (access.kind === "field" || access.kind === "element") return;
    for (const shape of this.shapesIn(this.facts.typeOf(object))) {
      if (shape.form === "list" && key.kind === "string") continue;
      const slots = slotsUnder(shape, this.facts.typeOf(key));
      if (mayConvert && key.kind !== "string") this.describe(shape, slots, shape.form === "object");
      else pin(slots);
    }
  }

  /** What a class or a library table holds is read on behalf of other tables. */
  private noteShared(site: TableSite): void {
    const pinFloats = (holder: TableSite, isShared: (key: string) => boolean): void => {
      for (const [key, cell] of holder.cells) {
        const slot = this.facts.shapeOfSite(holder)?.fields.get(key);
        if (slot !== undefined && isShared(key) && may(cell.value, FLOAT | STRAY)) slot.isPinned = true;
      }
    };
    const isInherited = site.servesOthers && !this.facts.classes.tables.has(site);
    if (isInherited || (site.presets !== undefined && site.origin !== "_G")) pinFloats(site, () => true);
    for (const metatable of objectsOf(site.meta, "table")) pinFloats(metatable, (key) => key.startsWith("__"));
  }

  private noteInspection({ action: { node }, tables, what, isChain }: World["inspections"][number]): void {
    // `tostr` shows no subtype, and a chain of `__index` leads only to shared tables.
    if (what === "dumps" || isChain) return;
    const isWalk = what === "walks" || what === "resumes" || what === "counts";
    for (const shape of this.shapesIn(tables)) {
      if (node?.kind === "genericFor" && isWalk) this.noteLoop(node, shape, what === "counts");
      else if (node?.kind === "call") this.noteCall(node, shape);
      else pin(slotsOf(shape));
    }
  }

  private noteLoop(node: GenericFor, shape: Shape, isCounted: boolean): void {
    const { facts } = this;
    const source = facts.loopSource(node);
    const isTyped = source !== undefined && facts.shapeOf(facts.typeOf(source.table)) === shape;
    if (isTyped && shape.form !== "object") return;
    const slots = isCounted ? [shape.items] : slotsOf(shape);
    if (!walksOnly(facts.calleeType(node))) pin(slots);
    else if (node.names.length > 1) this.describe(shape, slots);
  }

  private noteCall(node: Call, shape: Shape): void {
    const { facts } = this;
    const name = facts.libraryFunction(facts.calleeType(node));
    const use = this.firstResultUse(node);
    if (facts.listOf(node) === shape || name === "rawlen" || (name === "next" && use !== undefined)) return;
    if (use === "tested" && facts.calleeType(node).objects.every(givesOnlyItem)) return;
    const isRead =
      name === "rawget" && node.args.length === 2 && facts.hasFixedArguments(node) && facts.isInert(node.callee);
    if (isRead) this.describe(shape, slotsUnder(shape, facts.typeOf(node.args[1])));
    else pin(slotsOf(shape));
  }

  private firstResultUse(call: Call): FirstResultUse | undefined {
    this.firstResultUses ??= firstResultUses(this.world.cart);
    return this.firstResultUses.get(call);
  }

  /** The instances of a family of classes have one description, so their shapes must agree on each key in it. */
  private noteClasses(): void {
    const { classes } = this.facts;
    const families = new Map<Family, Shape[]>();
    for (const [site, owners] of classes.instances)
      for (const { family } of owners) append(families, family, this.facts.shapeOfSite(site));
    for (const site of classes.tables.keys())
      pin(slotsOf(this.facts.shapeOfSite(site)).filter((slot) => slot.isDescribed));
    for (let hasChanged = true; hasChanged; ) {
      hasChanged = false;
      for (const [family, shapes] of families) hasChanged = this.reconcile(family, [...new Set(shapes)]) || hasChanged;
    }
  }

  private reconcile(family: Family, shapes: readonly Shape[]): boolean {
    let hasChanged = false;
    const isShown = (slot: Slot): boolean => slot.isDescribed && !slot.isPinned;
    for (const key of new Set(
      shapes.flatMap(({ fields }) => [...fields].filter(([, slot]) => isShown(slot)).map(([name]) => name)),
    )) {
      const slots = shapes.flatMap(({ fields }) => fields.get(key) ?? []).filter(({ type }) => may(type, NUMBER));
      // Whether a slot of both subtypes will be plain is not known yet, so it must have the key to itself.
      const mayDiffer = slots.some(({ type }) => isMixed(type));
      const hasDefault = family.classes.some(({ site }) =>
        may(site.cells.get(key)?.value ?? NOTHING, mayDiffer ? NUMBER : INT),
      );
      if (!hasDefault && slots.every(isShown) && !(mayDiffer && slots.length > 1)) continue;
      pin(slots.filter(isShown));
      hasChanged = true;
    }
    return hasChanged;
  }
}

export function pinSlots(facts: Facts & Findings): void {
  new Pins(facts);
}
