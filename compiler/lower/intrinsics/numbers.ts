import { roundedType } from "../../analysis/values/numbers.js";
import { FLOAT, INT, isSafeInteger, only, type Type } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { after, asserted, type Code, int, typed } from "../core/code.js";
import { asFloat, rawFloat, toDynamic } from "../core/convert.js";
import { isAssignable, T } from "../core/unions.js";
import { withoutNegativeZero } from "../expressions/arithmetic.js";
import { type Intrinsic, onNumbers } from "./intrinsic.js";

function floatFunction(helper: string, count = 1): Intrinsic {
  return onNumbers(count, ({ cx }, ...args) => rawFloat(cx.helper(helper, ...args.map((arg) => asFloat(cx, arg)))));
}

/** The console's takes x first. */
const consoleAtan2 = onNumbers(2, ({ cx }, x, y) => {
  const [step, saved] = cx.saved(asFloat(cx, x));
  return after([step], rawFloat(cx.helper("arcTangent2", asFloat(cx, y), saved)));
});

function rounding(direction: "floor" | "ceil"): Intrinsic {
  return onNumbers(1, ({ cx, node, resultType }, x) => {
    const type = roundedType(x.type);
    if (only(x.type, INT)) return x;
    if (cx.facts.isPlain(node)) return rawFloat(ts.math(direction, asFloat(cx, x)), resultType);
    if (!isSafeInteger(type)) return typed(cx.helper(`${direction}Of`, asserted(x, T.Num)), type, T.Num);
    return int(withoutNegativeZero(ts.math(direction, asFloat(cx, x)), type), type);
  });
}

const absolute = onNumbers(1, ({ cx, node, resultType }, x) => {
  if (isSafeInteger(x.type)) return int(ts.math("abs", asFloat(cx, x)), resultType);
  if (only(x.type, FLOAT) || cx.facts.isPlain(node)) return rawFloat(ts.math("abs", asFloat(cx, x)), resultType);
  return {
    ...typed(
      cx.helper("absOf", asserted(x, T.Num)),
      resultType,
      isAssignable(x.declared, T.Long) && only(x.type, INT) ? T.Long : T.Num,
    ),
    float: (isAbsolute) => (isAbsolute ? undefined : x.float?.(true)),
  };
});

/** Picks one of its numbers. `Math` will not do for floats, as it has other rules for NaN and zeros. */
function choice(count: number, pick: "max" | "min" | "mid"): Intrinsic {
  return onNumbers(count, ({ cx, node, resultType }, ...args) => {
    const are = (test: (type: Type) => boolean): boolean => args.every(({ type }) => test(type));
    const floats = (): Code[] => args.map((arg) => asFloat(cx, arg));
    if (are(isSafeInteger))
      return int(pick === "mid" ? cx.helper("midOf", ...floats()) : ts.math(pick, ...floats()), resultType);
    if (are((type) => only(type, FLOAT)) || cx.facts.isPlain(node))
      return rawFloat(cx.helper(`${pick}Of`, ...floats()), resultType);
    const numbers = args.map((arg) => asserted(toDynamic(cx, arg), T.Num));
    const areIntegers = pick !== "mid" && numbers.every(({ declared }) => isAssignable(declared, T.Long));
    return typed(
      cx.helper({ max: "larger", min: "smaller", mid: "mid" }[pick], ...numbers),
      resultType,
      areIntegers ? T.Long : T.Num,
    );
  });
}

const random: Intrinsic = (call) => {
  const { cx, types } = call;
  if (types?.length === 0) return rawFloat(cx.helper("randomFloat"), call.resultType);
  if (types === undefined || types.length > 2 || !types.every(isSafeInteger)) return undefined;
  if ((types.length === 1 ? 1 : types[0].high) > types[types.length - 1].low) return undefined;
  const bounds = types.map((_, position) => asserted(call.argument(position), T.Int));
  return int(cx.helper("randomInt", ...(types.length === 1 ? [ts.literal(1)] : []), ...bounds), call.resultType);
};

export const NUMBERS: readonly [name: string, Intrinsic][] = [
  ...["math.", ""].flatMap((library): [string, Intrinsic][] => [
    [library === "" ? "flr" : "math.floor", rounding("floor")],
    [`${library}ceil`, rounding("ceil")],
    [`${library}abs`, absolute],
    [`${library}max`, choice(2, "max")],
    [`${library}min`, choice(2, "min")],
    [`${library}sqrt`, onNumbers(1, ({ cx }, x) => rawFloat(ts.math("sqrt", asFloat(cx, x))))],
    [`${library}sin`, floatFunction("sine")],
    [`${library}cos`, floatFunction("cosine")],
  ]),
  ["mid", choice(3, "mid")],
  ["atan2", consoleAtan2],
  ["math.atan", floatFunction("arcTangent2", 2)],
  ["math.atan2", floatFunction("arcTangent2", 2)],
  ["math.pow", floatFunction("pow", 2)],
  ["math.tan", floatFunction("tangent")],
  ["math.exp", floatFunction("exponential")],
  ["math.log", floatFunction("logarithm")],
  ["math.random", random],
];
