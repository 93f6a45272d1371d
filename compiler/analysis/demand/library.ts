/** What library functions see of the numbers that they are given. Those that are not here see all. */
import { SIGNATURES } from "../../../runtime/console/signatures.js";
import type { Expression } from "../../syntax/tree.js";
import { fitsNumber, INT, may, type Type } from "../values/types.js";
import { type Level, SIGN, SUBTYPE, VALUE } from "./levels.js";
import { exactFrom, type Plan, type Showing } from "./operators.js";

function each<T>(value: T, names: string): [string, T][] {
  return names.split(" ").map((name) => [name, value]);
}

/** Functions that see no subtype, since they take their arguments as floats or give no number back. */
const BLIND: ReadonlyMap<string, Showing> = new Map<string, Showing>([
  ...each<Showing>("never", "type rawequal tostr sgn cos math.cos math.cosh math.acos math.exp math.log math.log10"),
  ...each<Showing>("never", "flr ceil math.floor math.ceil math.tointeger"),
  ...each<Showing>(
    "with result",
    "sin sqrt math.sin math.sinh math.asin math.tan math.tanh math.sqrt math.rad math.deg",
  ),
  ...each<Showing>("always", "atan2 math.atan math.atan2 math.pow"),
]);

export function blindness(name: string): Showing | undefined {
  return BLIND.get(name);
}

export function isRounding(name: string): boolean {
  return ["flr", "ceil", "math.floor", "math.ceil"].includes(name);
}

/** For a function that gives one of its arguments, or its magnitude. */
export function planChoice(name: string, args: readonly Type[], result: Type): Plan | undefined {
  if (name === "abs" || name === "math.abs") return { exactFrom: exactFrom(result, args, false), signs: ["never"] };
  if (!["max", "min", "mid", "math.max", "math.min"].includes(name)) return undefined;
  const level = args.every(fitsNumber) ? SUBTYPE : VALUE;
  return { exactFrom: may(result, INT) ? level : undefined, signs: args.map(() => "with result") };
}

/** These convert some arguments to integers, and so take 2.0 for 2. */
const COUNTING: ReadonlyMap<string, readonly Level[]> = new Map([
  ["string.rep", [SUBTYPE, VALUE]],
  ["string.sub", [SUBTYPE, VALUE, VALUE]],
  ["string.byte", [SUBTYPE, VALUE, VALUE]],
  ["string.char", [VALUE]],
  ["math.random", [VALUE, VALUE]],
]);

function conversionLevel(letter: string): Level {
  return /[cdioxX]/.test(letter) ? VALUE : /[aAeEfFgG]/.test(letter) ? SIGN : SUBTYPE;
}

function formatLevels(template: string): Level[] {
  const conversions = Array.from(template.matchAll(/%[-+ #0-9.]*([\s\S]?)/g), ([, letter]) => letter);
  return conversions.filter((letter) => letter !== "%").map(conversionLevel);
}

/** What is seen of each argument, whatever becomes of the result. */
export function fixedLevels(name: string, [first]: readonly Expression[], types: readonly Type[]): readonly Level[] {
  // It writes a float with no ".0", in up to 14 digits.
  if (name === "io.write")
    return types.map(({ intLow, intHigh }) => (Math.max(-intLow, intHigh) < 1e14 ? SIGN : SUBTYPE));
  if (name === "string.format" && first?.kind === "string") return [SUBTYPE, ...formatLevels(first.value)];
  const params = Object.hasOwn(SIGNATURES, name) ? SIGNATURES[name].params : [];
  return COUNTING.get(name) ?? params.map(({ type }) => (type === "whole" ? VALUE : SUBTYPE));
}
