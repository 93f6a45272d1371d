import { floatArg, longArg, presentArg, toNumber } from "../arguments.js";
import { library } from "../calls.js";
import { lessThan } from "../compare.js";
import {
  arcCosine,
  arcSine,
  arcTangent2,
  cosine,
  exponential,
  fractionAndExponent,
  logarithm,
  pow,
  sine,
  tangent,
  timesPowerOfTwo,
} from "../elementary.js";
import { failArgument } from "../errors.js";
import { hyperbolicCosine, hyperbolicSine, hyperbolicTangent } from "../hyperbolic.js";
import { fromBigInt, low32 } from "../long.js";
import { Multi, type Results } from "../results.js";
import { absOf } from "../rounding.js";
import {
  box,
  exactInteger,
  type Float,
  type Int,
  isInteger,
  isNumber,
  type Long,
  type Num,
  type Value,
  type WholeFloat,
} from "../value.js";

export { mathRandom, mathRandomseed, randomFloat, randomInt } from "./random.js";

type BoxedFloat = Float | WholeFloat;

/** A whole float as an integer, if it fits one. */
function integerIfFits(whole: Float): Long | Float {
  return exactInteger(whole) ?? whole;
}

export function mathFloor(x?: Value): Long | Float {
  return isInteger(x) ? x : integerIfFits(Math.floor(floatArg(x, 1, "math.floor", arguments.length)));
}

export function mathCeil(x?: Value): Long | Float {
  return isInteger(x) ? x : integerIfFits(Math.ceil(floatArg(x, 1, "math.ceil", arguments.length)));
}

export function mathAbs(x?: Value): Num {
  if (typeof x === "number") return Math.abs(x);
  if (typeof x === "bigint") return absOf(x);
  return box(Math.abs(floatArg(x, 1, "math.abs", arguments.length)));
}

export function mathFmod(x?: Value, y?: Value): Num {
  if (isInteger(x) && isInteger(y)) {
    if (y === 0) failArgument(2, "math.fmod", "zero");
    return typeof x === "number" && typeof y === "number" ? (x % y) + 0 : fromBigInt(BigInt(x) % BigInt(y));
  }
  // lua5.4 checks the second argument first.
  const divisor = floatArg(y, 2, "math.fmod", arguments.length);
  return box(floatArg(x, 1, "math.fmod", arguments.length) % divisor);
}

export function mathModf(x?: Value): Results {
  if (isInteger(x)) return new Multi([x, box(0)]);
  const float = floatArg(x, 1, "math.modf", arguments.length);
  const whole = Math.trunc(float);
  return new Multi([integerIfFits(whole), box(float === whole ? 0 : float - whole)]);
}

function isLess(a: Value, b: Value): boolean {
  if (typeof a === "number" && typeof b === "number") return a < b;
  // Lua gives no position to the errors of an operator that a library function applies.
  return isNumber(a) && isNumber(b) ? lessThan(a, b) : (library.$native(lessThan, [a, b]) as boolean);
}

export function mathMax(...values: Int[]): Int;
export function mathMax(...values: Num[]): Num;
export function mathMax(...values: Value[]): Value;
export function mathMax(...values: Value[]): Value {
  presentArg(1, "math.max", values.length);
  let most = values[0];
  for (let place = 1; place < values.length; place++) if (isLess(most, values[place])) most = values[place];
  return most;
}

export function mathMin(...values: Int[]): Int;
export function mathMin(...values: Num[]): Num;
export function mathMin(...values: Value[]): Value;
export function mathMin(...values: Value[]): Value {
  presentArg(1, "math.min", values.length);
  let least = values[0];
  for (let place = 1; place < values.length; place++) if (isLess(values[place], least)) least = values[place];
  return least;
}

export function mathTointeger(x?: Value): Long | undefined {
  presentArg(1, "math.tointeger", arguments.length);
  const number = toNumber(x);
  return number === undefined ? undefined : exactInteger(number);
}

export function mathType(x?: Value): string | undefined {
  presentArg(1, "math.type", arguments.length);
  return isInteger(x) ? "integer" : isNumber(x) ? "float" : undefined;
}

export function mathUlt(m?: Value, n?: Value): boolean {
  const a = longArg(m, 1, "math.ult", arguments.length);
  const b = longArg(n, 2, "math.ult", arguments.length);
  return a < 0 === b < 0 ? a < b : b < 0;
}

export function mathSqrt(x?: Value): BoxedFloat {
  return box(Math.sqrt(floatArg(x, 1, "math.sqrt", arguments.length)));
}

export function mathExp(x?: Value): BoxedFloat {
  return box(exponential(floatArg(x, 1, "math.exp", arguments.length)));
}

export function mathLog(x?: Value, base?: Value): BoxedFloat {
  const float = floatArg(x, 1, "math.log", arguments.length);
  return box(logarithm(float, base === undefined ? undefined : floatArg(base, 2, "math.log")));
}

export function mathSin(x?: Value): BoxedFloat {
  return box(sine(floatArg(x, 1, "math.sin", arguments.length)));
}

export function mathCos(x?: Value): BoxedFloat {
  return box(cosine(floatArg(x, 1, "math.cos", arguments.length)));
}

export function mathTan(x?: Value): BoxedFloat {
  return box(tangent(floatArg(x, 1, "math.tan", arguments.length)));
}

export function mathAsin(x?: Value): BoxedFloat {
  return box(arcSine(floatArg(x, 1, "math.asin", arguments.length)));
}

export function mathAcos(x?: Value): BoxedFloat {
  return box(arcCosine(floatArg(x, 1, "math.acos", arguments.length)));
}

export function mathAtan(y?: Value, x: Value = 1): BoxedFloat {
  return box(arcTangent2(floatArg(y, 1, "math.atan", arguments.length), floatArg(x, 2, "math.atan")));
}

export function mathDeg(x?: Value): BoxedFloat {
  return box(floatArg(x, 1, "math.deg", arguments.length) * (180 / Math.PI));
}

export function mathRad(x?: Value): BoxedFloat {
  return box(floatArg(x, 1, "math.rad", arguments.length) * (Math.PI / 180));
}

// lua5.4 is built with the rest, which are from Lua 5.2.

export { mathAtan as mathAtan2 };

export function mathCosh(x?: Value): BoxedFloat {
  return box(hyperbolicCosine(floatArg(x, 1, "math.cosh", arguments.length)));
}

export function mathSinh(x?: Value): BoxedFloat {
  return box(hyperbolicSine(floatArg(x, 1, "math.sinh", arguments.length)));
}

export function mathTanh(x?: Value): BoxedFloat {
  return box(hyperbolicTangent(floatArg(x, 1, "math.tanh", arguments.length)));
}

export function mathPow(x?: Value, y?: Value): BoxedFloat {
  return box(pow(floatArg(x, 1, "math.pow", arguments.length), floatArg(y, 2, "math.pow", arguments.length)));
}

export function mathLog10(x?: Value): BoxedFloat {
  return box(logarithm(floatArg(x, 1, "math.log10", arguments.length), 10));
}

export function mathFrexp(x?: Value): Results {
  const [fraction, exponent] = fractionAndExponent(floatArg(x, 1, "math.frexp", arguments.length));
  return new Multi([box(fraction), exponent]);
}

export function mathLdexp(x?: Value, power?: Value): BoxedFloat {
  const float = floatArg(x, 1, "math.ldexp", arguments.length);
  return box(timesPowerOfTwo(float, low32(longArg(power, 2, "math.ldexp", arguments.length)) | 0));
}
