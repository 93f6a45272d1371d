/**
 * Integers beyond 2^53. They pass through one 64-bit cell, which can also be read as two 32-bit halves: an engine
 * compiles that to machine words, where most operators on a bigint are calls that allocate.
 */
import { type Int, isInt, type Long } from "./value.js";

export const WORD = 4294967296;
const cell = /* @__PURE__ */ new BigInt64Array(1);
/** The low half comes first, as on every little-endian machine. */
const halves = /* @__PURE__ */ (() => new Int32Array(cell.buffer))();

/** The low 32 bits, as a signed number. */
export function low32(value: Long): Int {
  if (typeof value === "number") return value | 0;
  cell[0] = value;
  return halves[0];
}

export function high32(value: Long): Int {
  if (typeof value === "number") return Math.floor(value / WORD);
  cell[0] = value;
  return halves[1];
}

/** `high` is signed. */
export function fromHalves(high: Int, low: Int): Long {
  const value = high * WORD + (low >>> 0);
  if (isInt(value)) return value;
  halves[0] = low;
  halves[1] = high;
  return cell[0];
}

export function toBigInt(value: Long): bigint {
  if (typeof value === "bigint") return value;
  halves[0] = value;
  halves[1] = Math.floor(value / WORD);
  return cell[0];
}

/** Wraps to 64 bits, and gives the form that `Long` demands. */
export function fromBigInt(value: bigint): Long {
  cell[0] = value;
  return fromHalves(halves[1], halves[0]);
}
