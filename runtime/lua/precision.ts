/** Tools for working with more bits than a float has. */

/** What the last function that says so has rounded away from its result. */
export const tail: Float64Array = /* @__PURE__ */ new Float64Array(1);

/** Rounds a sum, and leaves the rest in `tail`. */
export function sumWithTail(large: number, small: number): number {
  const sum = large + small;
  tail[0] = large - sum + small;
  return sum;
}

function upperHalf(x: number): number {
  const spread = x * 134217729;
  return spread - (spread - x);
}

/** Exactly what `a * b` loses by rounding. */
export function productError(a: number, b: number): number {
  const aUpper = upperHalf(a);
  const bUpper = upperHalf(b);
  return aUpper * bUpper - a * b + aUpper * (b - bUpper) + (a - aUpper) * bUpper + (a - aUpper) * (b - bUpper);
}

/** Tables are worked out in fixed point, with this many bits after the point. */
export const POINT = 96n;
const UNIT = 0x1000000000000000000000000;

export function toFixedPoint(x: number): bigint {
  return BigInt(Math.round(x * UNIT));
}

/** The sum of `term`, `next(term, 1)` and so on, until they vanish. */
export function series(term: bigint, next: (term: bigint, count: bigint) => bigint): bigint {
  let sum = 0n;
  for (let count = 1n; term !== 0n; term = next(term, count++)) sum += term;
  return sum;
}

/** Holds each value as its first 24 bits, which multiply exactly with another such part, and then the rest. */
export function splitTable(size: number, valueAt: (entry: number) => bigint): Float64Array {
  const table = new Float64Array(2 * size);
  for (let entry = 0; entry < size; entry++) {
    const value = valueAt(entry);
    const head = Math.fround(Number(value));
    table[2 * entry] = head / UNIT;
    table[2 * entry + 1] = Number(value - BigInt(head)) / UNIT;
  }
  return table;
}
