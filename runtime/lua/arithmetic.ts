/** Arithmetic on values in the dynamic form. Each fast path is small enough for the engine to inline. */
import { toNumber } from "./arguments.js";
import { library } from "./calls.js";
import { binaryHandler, callHandler } from "./dispatch.js";
import { pow } from "./elementary.js";
import { fail, failType } from "./errors.js";
import { fromBigInt, high32, low32, toBigInt, WORD } from "./long.js";
import {
  box,
  type Float,
  type Int,
  isInt,
  isInteger,
  isNumber,
  type Long,
  type Num,
  toFloat,
  typeOf,
  type Value,
} from "./value.js";

type OnNumbers = (a: Num, b: Num) => Num;

/** An operand is no number: a metamethod comes first, then a string that spells a number. */
function coerced(event: `__${string}`, a: Value, b: Value, apply: OnNumbers): Value {
  const handler = binaryHandler(a, b, event);
  if (handler !== undefined) return callHandler(handler, event, a, b);
  const x = toNumber(a);
  const y = toNumber(b);
  // The string library does this, so a division by zero gets no position.
  if (x !== undefined && y !== undefined) return library.$native(apply, [x, y]);
  if (typeof a === "string" || typeof b === "string")
    fail(`attempt to ${event.slice(2)} a '${typeOf(a)}' with a '${typeOf(b)}'`);
  return isNumber(a) ? failType("perform arithmetic on", b, 1) : failType("perform arithmetic on", a, 0);
}

export function addNum(a: Num, b: Num): Num {
  if (typeof a === "number" && typeof b === "number") {
    const sum = a + b;
    if (Math.floor(sum) !== sum || (isInt(a) && isInt(b) && isInt(sum))) return sum;
  }
  return addRare(a, b);
}

function addRare(a: Num, b: Num): Num {
  return isInteger(a) && isInteger(b) ? fromBigInt(toBigInt(a) + toBigInt(b)) : box(toFloat(a) + toFloat(b));
}

export function subNum(a: Num, b: Num): Num {
  if (typeof a === "number" && typeof b === "number") {
    const difference = a - b;
    if (Math.floor(difference) !== difference || (isInt(a) && isInt(b) && isInt(difference))) return difference;
  }
  return subRare(a, b);
}

function subRare(a: Num, b: Num): Num {
  return isInteger(a) && isInteger(b) ? fromBigInt(toBigInt(a) - toBigInt(b)) : box(toFloat(a) - toFloat(b));
}

export function mulNum(a: Num, b: Num): Num {
  if (typeof a === "number" && typeof b === "number") {
    const product = a * b;
    if (Math.floor(product) !== product || (isInt(a) && isInt(b) && isInt(product))) return product + 0;
  }
  return mulRare(a, b);
}

function mulRare(a: Num, b: Num): Num {
  return isInteger(a) && isInteger(b) ? fromBigInt(toBigInt(a) * toBigInt(b)) : box(toFloat(a) * toFloat(b));
}

export function modFloat(a: Float, b: Float): Float {
  // The engine's own `%` is slow on floats. These multiples of `b` are exact, so the difference is too.
  const times = Math.floor(a / b);
  const quick = a - times * b;
  if (quick > 0 && quick < b && (Math.abs(times) <= 2 || (isInt(b) && isInt(2 * times * b)))) return quick;
  const rest = a % b;
  return (rest > 0 ? b < 0 : rest < 0 && b > 0) ? rest + b : rest;
}

/** For a divisor other than 0, and both within 2^52. The engine's own `%` is slow beyond 32 bits. */
export function modulo(a: Int, b: Int): Int {
  return a - Math.floor(a / b) * b;
}

/** `a * b % m` for a product that does not wrap, and m from 1 to 2^32. */
export function mulModulo(a: Int, b: Int, m: Int): Int {
  const x = modulo(a, m);
  const y = modulo(b, m);
  return modulo(modulo(x * (y >>> 16), m) * 65536 + x * (y & 65535), m);
}

export function modNum(a: Num, b: Num): Num {
  return isInt(a) && isInt(b) && b > 0 && isInt(a - b) ? a - Math.floor(a / b) * b : modRare(a, b);
}

function modRare(a: Num, b: Num): Num {
  if (!isInteger(a) || !isInteger(b)) return box(modFloat(toFloat(a), toFloat(b)));
  if (b === 0) fail("attempt to perform 'n%0'");
  if (isInt(b) && b > 0 && b <= WORD) return modulo(mulModulo(high32(a), WORD, b) + (low32(a) >>> 0), b);
  const divisor = BigInt(b);
  const rest = BigInt(a) % divisor;
  return fromBigInt(rest !== 0n && rest < 0n !== b < 0 ? rest + divisor : rest);
}

export function idivNum(a: Num, b: Num): Num {
  return isInt(a) && isInt(b) && b !== 0 ? Math.floor(a / b) + 0 : idivRare(a, b);
}

function idivRare(a: Num, b: Num): Num {
  if (!isInteger(a) || !isInteger(b)) return box(Math.floor(toFloat(a) / toFloat(b)));
  if (b === 0) fail("attempt to divide by zero");
  const [x, y] = [BigInt(a), BigInt(b)];
  return fromBigInt(x % y !== 0n && a < 0 !== b < 0 ? x / y - 1n : x / y);
}

export function negateNum(a: Num): Num {
  if (isInt(a)) return 0 - a;
  return typeof a === "bigint" ? fromBigInt(-a) : box(-toFloat(a));
}

/** Gives a `Long` for two of them. The other form is for numbers that are very likely integers. */
interface IntegerOperator {
  (a: Long, b: Long): Long;
  (a: Num, b: Num): Num;
}

// These repeat the ones above with no path for floats, so that the engine keeps their values in integer registers.
export const addInt = ((a: Num, b: Num): Num =>
  isInt(a) && isInt(b) && isInt(a + b) ? a + b : addRare(a, b)) as IntegerOperator;
export const subInt = ((a: Num, b: Num): Num =>
  isInt(a) && isInt(b) && isInt(a - b) ? a - b : subRare(a, b)) as IntegerOperator;
export const mulInt = ((a: Num, b: Num): Num =>
  isInt(a) && isInt(b) && isInt(a * b) ? a * b + 0 : mulRare(a, b)) as IntegerOperator;
export const modInt = modNum as ((a: Long, b: Int) => Int) & IntegerOperator;
export const idivInt = idivNum as ((a: Int, b: Long) => Int) & IntegerOperator;

/** These have no metamethods of their own, so arithmetic on them gives a number or fails. */
type Scalar = Num | string | boolean | undefined;

export function add(a: Scalar, b: Scalar): Num;
export function add(a: Value, b: Value): Value;
export function add(a: Value, b: Value): Value {
  return isNumber(a) && isNumber(b) ? addNum(a, b) : coerced("__add", a, b, addNum);
}

export function sub(a: Scalar, b: Scalar): Num;
export function sub(a: Value, b: Value): Value;
export function sub(a: Value, b: Value): Value {
  return isNumber(a) && isNumber(b) ? subNum(a, b) : coerced("__sub", a, b, subNum);
}

export function mul(a: Scalar, b: Scalar): Num;
export function mul(a: Value, b: Value): Value;
export function mul(a: Value, b: Value): Value {
  return isNumber(a) && isNumber(b) ? mulNum(a, b) : coerced("__mul", a, b, mulNum);
}

export function mod(a: Scalar, b: Scalar): Num;
export function mod(a: Value, b: Value): Value;
export function mod(a: Value, b: Value): Value {
  return isNumber(a) && isNumber(b) ? modNum(a, b) : coerced("__mod", a, b, modNum);
}

export function idiv(a: Scalar, b: Scalar): Num;
export function idiv(a: Value, b: Value): Value;
export function idiv(a: Value, b: Value): Value {
  return isNumber(a) && isNumber(b) ? idivNum(a, b) : coerced("__idiv", a, b, idivNum);
}

export function div(a: Scalar, b: Scalar): Num;
export function div(a: Value, b: Value): Value;
export function div(a: Value, b: Value): Value {
  return isNumber(a) && isNumber(b) ? box(toFloat(a) / toFloat(b)) : coerced("__div", a, b, div as OnNumbers);
}

export function power(a: Scalar, b: Scalar): Num;
export function power(a: Value, b: Value): Value;
export function power(a: Value, b: Value): Value {
  return isNumber(a) && isNumber(b) ? box(pow(toFloat(a), toFloat(b))) : coerced("__pow", a, b, power as OnNumbers);
}

export function negate(a: Value): Value {
  return isNumber(a) ? negateNum(a) : coerced("__unm", a, a, negateNum);
}
