/** Bit operations on 64-bit integers. They work on 32-bit halves, where JavaScript takes shift counts modulo 32. */
import { binaryHandler, callHandler } from "./dispatch.js";
import { failOperand, failType } from "./errors.js";
import { fromHalves, high32, low32 } from "./long.js";
import { exactInteger, type Int, isInt, isNumber, type Long, type Num, type Value } from "./value.js";

/** The low 32 bits of a left shift by a count that is not negative. */
export function shl32(value: Int, count: Int): Int {
  return count < 32 ? value << count : 0;
}

export function bandInt(a: Long, b: Long): Long {
  return fromHalves(high32(a) & high32(b), low32(a) & low32(b));
}

export function borInt(a: Long, b: Long): Long {
  return fromHalves(high32(a) | high32(b), low32(a) | low32(b));
}

export function bxorInt(a: Long, b: Long): Long {
  return fromHalves(high32(a) ^ high32(b), low32(a) ^ low32(b));
}

export function shlInt(a: Long, count: Long): Long {
  if (typeof count !== "number" || count > 63) return 0;
  if (count <= 0) return count === 0 ? a : shrInt(a, -count);
  const low = low32(a);
  return count < 32 ? fromHalves((high32(a) << count) | (low >>> -count), low << count) : fromHalves(low << count, 0);
}

export function shrInt(a: Long, count: Long): Long {
  if (typeof count !== "number" || count > 63) return 0;
  if (count <= 0) return shlInt(a, -count);
  const high = high32(a);
  return count < 32 ? fromHalves(high >>> count, (low32(a) >>> count) | (high << -count)) : high >>> count;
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
