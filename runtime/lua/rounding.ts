/** `math.floor` and its kin, for arguments that are known to be numbers. */
import { fromBigInt } from "./long.js";
import { box, exactInteger, type Float, isInt, type Long, type Num, unbox } from "./value.js";

const LARGEST_WORD = 0x7fffffff;

function integerIfFits(whole: Float): Num {
  return isInt(whole) ? whole + 0 : (exactInteger(whole) ?? whole);
}

function rounded(x: Num, round: (float: Float) => Float): Num {
  const plain = unbox(x);
  return typeof plain === "number" ? integerIfFits(round(plain)) : plain;
}

/** Takes a float with or without its box. The first path tells the engine that the result has 32 bits. */
export function floorOf(x: Num): Num {
  return typeof x === "number" && Math.abs(x) < LARGEST_WORD ? Math.floor(x) | 0 : rounded(x, Math.floor);
}

export function ceilOf(x: Num): Num {
  return typeof x === "number" && Math.abs(x) < LARGEST_WORD ? Math.ceil(x) | 0 : rounded(x, Math.ceil);
}

export function absOf(x: Long): Long;
export function absOf(x: Num): Num;
export function absOf(x: Num): Num {
  if (typeof x === "number") return Math.abs(x);
  if (typeof x === "bigint") return x < 0n ? fromBigInt(-x) : x;
  return box(Math.abs(unbox(x)));
}

/** As in Lua, the first wins a tie and a comparison with NaN. */
export function larger(a: Long, b: Long): Long;
export function larger(a: Num, b: Num): Num;
export function larger(a: Num, b: Num): Num {
  return isLess(a, b) ? b : a;
}

export function smaller(a: Long, b: Long): Long;
export function smaller(a: Num, b: Num): Num;
export function smaller(a: Num, b: Num): Num {
  return isLess(b, a) ? b : a;
}

function isLess(a: Num, b: Num): boolean {
  return typeof a === "number" && typeof b === "number" ? a < b : unbox(a) < unbox(b);
}

/** The same for numbers with no boxes. */
export function maxOf(a: number, b: number): number {
  // biome-ignore lint/complexity/useMathMinMax: it has other rules for NaN and zeros
  return a < b ? b : a;
}

export function minOf(a: number, b: number): number {
  // biome-ignore lint/complexity/useMathMinMax: as above
  return b < a ? b : a;
}

export function midOf(a: number, b: number, c: number): number {
  return maxOf(minOf(a, b), minOf(maxOf(a, b), c));
}
