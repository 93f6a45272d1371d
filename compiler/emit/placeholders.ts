/**
 * Fields that an object literal gets before the cart stores them. An engine is fastest when all the objects that pass
 * one place have the same properties in the same order, which adding them later would spoil.
 */
import type { Shape, Slot } from "../analysis/facts.js";
import type { TableSite } from "../analysis/flow/objects.js";
import { INT, may, NIL, only, PRESENT } from "../analysis/types.js";
import type { Emitter } from "./context.js";
import { typeSyntax } from "./marks.js";

/** Classes are few, so they can afford all the fields of their kin. Other objects pay for each on every allocation. */
const MOST_CLASS_FIELDS = 48;
const MOST_FIELDS = 24;
const MOST_FOREIGN_FIELDS = 6;

function storedKeys(sites: readonly TableSite[]): Set<string> {
  return new Set(
    sites.flatMap((site) => [...site.cells].filter(([, cell]) => may(cell.stored, PRESENT)).map(([key]) => key)),
  );
}

const shapeKeys = new WeakMap<Shape, readonly string[]>();

/** All the keys that a literal should have, in the order that its whole shape shares. */
export function plannedKeys(shape: Shape, sites: readonly TableSite[]): readonly string[] {
  // The order of keys can be seen by `pairs`, and one table alone has nothing to match.
  if (shape.isWalked || (shape.sites.length === 1 && sites[0].isSingle)) return [];
  const all = shapeKeys.get(shape) ?? [...storedKeys(shape.sites)];
  shapeKeys.set(shape, all);
  const own = storedKeys(sites);
  const isClass = sites.every((site) => site.isSingle && site.servesOthers);
  const takesAll = isClass
    ? all.length <= MOST_CLASS_FIELDS
    : all.length <= Math.min(own.size + MOST_FOREIGN_FIELDS, MOST_FIELDS);
  if (takesAll) return all;
  return own.size <= MOST_FIELDS ? all.filter((key) => own.has(key)) : [];
}

export function emptyValue(e: Emitter, slot: Slot): string {
  return e.types.ofField(slot).some((member) => member === "undefined" || member === "Value")
    ? "undefined"
    : `undefined${typeSyntax("!")}`;
}

/** A number keeps the property unboxed, where the first store comes before anything can read it. */
export function placeholder(e: Emitter, shape: Shape, sites: readonly TableSite[], key: string): string {
  const slot = shape.fields.get(key) as Slot;
  const isStoredFirst = !may(slot.type, NIL) && sites.every((site) => site.cells.get(key)?.isGiven);
  if (isStoredFirst && slot.isRaw && e.types.ofField(slot).includes("Float")) return "NaN";
  return isStoredFirst && only(slot.type, INT) ? "0" : emptyValue(e, slot);
}
