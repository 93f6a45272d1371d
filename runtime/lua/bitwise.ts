/** Bit operations on 64-bit integers. Safe integers are split into halves, which is far cheaper than a bigint. */
import { binaryHandler, callHandler } from "./dispatch.js";
import { failOperand, failType } from "./errors.js";
import { exactInteger, fromBigInt, type Int, isInt, isNumber, type Long, type Num, type Value } from "./value.js";

const WORD = 4294967296;

function high(value: Int): Int {
  return Math.floor(value / WORD);
}

function joined(upper: Int, lower: Int): Long {
  const value = upper * WORD + (lower >>> 0);
  return isInt(value) ? value : BigInt(value);
}

/** The low 32 bits, as a signed number. */
export function low32(value: Long): Int {
  return typeof value === "number" ? value | 0 : Number(BigInt.asIntN(32, value));
}

/** The low 32 bits of a left shift by a count that is not negative. */
export function shl32(value: Int, count: Int): Int {
  return count < 32 ? value << count : 0;
}

export function bandInt(a: Long, b: Long): Long {
  if (typeof a === "number" && typeof b === "number") return joined(high(a) & high(b), a & b);
  return fromBigInt(BigInt(a) & BigInt(b));
}

export function borInt(a: Long, b: Long): Long {
  if (typeof a === "number" && typeof b === "number") return joined(high(a) | high(b), a | b);
  return fromBigInt(BigInt(a) | BigInt(b));
}

export function bxorInt(a: Long, b: Long): Long {
  if (typeof a === "number" && typeof b === "number") return joined(high(a) ^ high(b), a ^ b);
  return fromBigInt(BigInt(a) ^ BigInt(b));
}

function powerOfTwo(exponent: Int): number {
  return exponent < 31 ? 1 << exponent : 2 ** exponent;
}

function shiftWide(a: Long, left: number): Long {
  if (Math.abs(left) > 63) return 0;
  return fromBigInt(left >= 0 ? BigInt(a) << BigInt(left) : BigInt.asUintN(64, BigInt(a)) >> BigInt(-left));
}

export function shlInt(a: Long, count: Long): Long {
  if (typeof a === "number" && typeof count === "number" && count >= 0) {
    const shifted = a * powerOfTwo(count);
    if (isInt(shifted)) return shifted;
  }
  return shiftWide(a, Number(count));
}

export function shrInt(a: Long, count: Long): Long {
  if (typeof a === "number" && typeof count === "number" && a >= 0 && count >= 0)
    return Math.floor(a / powerOfTwo(count));
  return shiftWide(a, -Number(count));
}

/** Checks an operand that is a number, but perhaps a float. */
export function wholeOperand(value: Num): Long {
  return isInt(value) ? value : (exactInteger(value) ?? failFraction(0));
}

function failFraction(operand: number): never {
  failOperand(operand, (description) => `number${description} has no integer representation`);
}

function bitwise(event: `__${string}`, a: Value, b: Value, apply: (a: Long, b: Long) => Long): Value {
  if (isNumber(a) && isNumber(b)) {
    const x = exactInteger(a);
    const y = exactInteger(b);
    if (x !== undefined && y !== undefined) return apply(x, y);
    failFraction(x === undefined ? 0 : 1);
  }
  const handler = binaryHandler(a, b, event);
  if (handler !== undefined) return callHandler(handler, event, a, b);
  return isNumber(a) ? failType("perform bitwise operation on", b, 1) : failType("perform bitwise operation on", a, 0);
}

export function band(a: Value, b: Value): Value {
  return isInt(a) && isInt(b) ? bandInt(a, b) : bitwise("__band", a, b, bandInt);
}

export function bor(a: Value, b: Value): Value {
  return isInt(a) && isInt(b) ? borInt(a, b) : bitwise("__bor", a, b, borInt);
}

export function bxor(a: Value, b: Value): Value {
  return isInt(a) && isInt(b) ? bxorInt(a, b) : bitwise("__bxor", a, b, bxorInt);
}

export function shl(a: Value, b: Value): Value {
  return isInt(a) && isInt(b) ? shlInt(a, b) : bitwise("__shl", a, b, shlInt);
}

export function shr(a: Value, b: Value): Value {
  return isInt(a) && isInt(b) ? shrInt(a, b) : bitwise("__shr", a, b, shrInt);
}

export function bnot(a: Value): Value {
  return bitwise("__bnot", a, a, (value) => bxorInt(value, -1));
}
