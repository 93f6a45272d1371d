import { BOOLEAN, EVERYTHING, FLOAT, INT, NIL, NUMBER, STRAY, TEXT } from "./kinds.js";
import type { Known, Type } from "./objects.js";

export * from "./kinds.js";
export type { Type } from "./objects.js";

/** A quirk: one of its floats may be -0.0. */
export const MINUS_ZERO = 1;
/** A quirk: one of its integers may be one that no JavaScript number equals. */
export const UNEVEN = 2;

/** Half of what a JavaScript number holds exactly, which leaves room for counters to drift: see `numbers.ts`. */
export const SAFE = 2 ** 52;
export const LONG = 2 ** 63;
const NO_OBJECTS: readonly Known[] = [];

export function ranged(bits: number, low: number, high: number): Type {
  const intLow = bits & INT ? Math.max(low, -LONG) : Infinity;
  const intHigh = bits & INT ? Math.min(high, LONG) : -Infinity;
  const quirks =
    (bits & (FLOAT | STRAY) && low <= 0 && high >= 0 ? MINUS_ZERO : 0) |
    (intLow < -SAFE || intHigh > SAFE ? UNEVEN : 0);
  return { bits, low, high, intLow, intHigh, quirks, objects: NO_OBJECTS };
}

export function withQuirk(type: Type, quirk: number, isPresent: boolean): Type {
  const { bits, low, high, intLow, intHigh, quirks, objects } = type;
  return { bits, low, high, intLow, intHigh, quirks: isPresent ? quirks | quirk : quirks & ~quirk, objects };
}

export function plain(bits: number): Type {
  const bound = bits & (FLOAT | STRAY) ? Infinity : bits & INT ? LONG : -Infinity;
  return ranged(bits, -bound, bound);
}

/** Spelled out, since a spread is slow and gives the type another hidden class. */
export function holding(bits: number, object: Known): Type {
  return { bits, low: Infinity, high: -Infinity, intLow: Infinity, intHigh: -Infinity, quirks: 0, objects: [object] };
}

export const NOTHING = plain(0);
export const ANY = plain(EVERYTHING);
export const NIL_TYPE = plain(NIL);
export const BOOLEAN_TYPE = plain(BOOLEAN);
export const STRING_TYPE = plain(TEXT);
export const FLOAT_TYPE = plain(FLOAT);
export const LONG_TYPE = plain(INT);
export const NUMBER_TYPE = plain(INT | FLOAT);
export const SIZE_TYPE = ranged(INT, 0, 2 ** 31 - 1);

/** Whether it has values, and all are of these kinds. */
export function only(type: Type, bits: number): boolean {
  return type.bits !== 0 && (type.bits & ~bits) === 0;
}

/** Whether it is of these kinds, unless it is nil. */
export function onlyOrNil(type: Type, bits: number): boolean {
  return (type.bits & bits) !== 0 && only(type, bits | NIL);
}

export function may(type: Type, bits: number): boolean {
  return (type.bits & bits) !== 0;
}

export function within(type: Type, low: number, high: number): boolean {
  return type.low >= low && type.high <= high;
}

/** Whether it is an integer that a JavaScript number always holds. */
export function isSafeInteger(type: Type): boolean {
  return only(type, INT) && within(type, -SAFE, SAFE);
}

/** Its integers alone. */
export function integersOf(type: Type): Type {
  return may(type, INT) ? ranged(INT, type.intLow, type.intHigh) : NOTHING;
}

/** Whether it has both integers and floats. */
export function isMixed(type: Type): boolean {
  return may(type, INT) && may(type, FLOAT | STRAY);
}

/** Whether a JavaScript number equals each of its numbers. */
export function fitsNumber(type: Type): boolean {
  return (type.quirks & UNEVEN) === 0;
}

export function masked(type: Type, mask: number): Type {
  const bits = type.bits & mask;
  if (bits === type.bits) return type;
  const objects = type.objects.filter((object) => object.bit & mask);
  const { low, high, intLow, intHigh, quirks } = bits & NUMBER ? type : NOTHING;
  return { bits, low, high, intLow, intHigh, quirks, objects };
}

export function union(types: readonly Type[]): Type {
  if (types.length === 1) return types[0];
  const objects = new Set<Known>();
  let { bits, low, high, intLow, intHigh, quirks } = NOTHING;
  for (const type of types) {
    bits |= type.bits;
    low = Math.min(low, type.low);
    high = Math.max(high, type.high);
    intLow = Math.min(intLow, type.intLow);
    intHigh = Math.max(intHigh, type.intHigh);
    quirks |= type.quirks;
    for (const object of type.objects) objects.add(object);
  }
  return { bits, low, high, intLow, intHigh, quirks, objects: [...objects] };
}

export function objectsOf<Kind extends Known["kind"]>(type: Type, kind: Kind): Extract<Known, { kind: Kind }>[] {
  return type.objects.filter((object): object is Extract<Known, { kind: Kind }> => object.kind === kind);
}
