/** The operators, and how the runtime's own functions are applied to values that are fully known. */
import { negate } from "../../../runtime/lua/arithmetic.js";
import { bnot } from "../../../runtime/lua/bitwise.js";
import { LuaError } from "../../../runtime/lua/errors.js";
import { all } from "../../../runtime/lua/results.js";
import { isNumber, rawEquals, type Value } from "../../../runtime/lua/value.js";
import type { BinaryOperator, Unary } from "../../syntax/tree.js";
import { call, metamethod, rawLength } from "./access.js";
import type { Machine } from "./machine.js";
import { NATIVE_OPERATORS } from "./native-operators.js";
import {
  anyOf,
  Choice,
  isScalar,
  joinedText,
  type Possible,
  piecesOf,
  type Single,
  Sketch,
  Table,
  truthOf,
  UNKNOWN,
  UNKNOWN_RESULTS,
} from "./values.js";

export type Native = (...args: Value[]) => Value;
type Operator = Exclude<BinaryOperator, "and" | "or">;

const EVENTS: Partial<Record<Operator, string>> = {
  "+": "__add",
  "-": "__sub",
  "*": "__mul",
  "/": "__div",
  "//": "__idiv",
  "%": "__mod",
  "^": "__pow",
};

/** The runtime takes a stack trace for each. */
const STEPS_PER_ERROR = 500;

/** For a function that gives only scalars. */
export function applied(machine: Machine, native: Native, args: readonly Value[]): readonly Possible[] {
  try {
    return all(native(...args)) as readonly Possible[];
  } catch (error) {
    if (!(error instanceof LuaError || error instanceof RangeError)) throw error;
    machine.fuel -= STEPS_PER_ERROR;
    return UNKNOWN_RESULTS;
  }
}

function not(value: Possible): Possible {
  const truth = truthOf(value);
  return truth === undefined ? UNKNOWN : !truth;
}

export function rawEqual(a: Single, b: Single): Single {
  if (a === UNKNOWN || b === UNKNOWN) return UNKNOWN;
  const isText = (value: Single): boolean => typeof value === "string" || value instanceof Sketch;
  if (a instanceof Sketch || b instanceof Sketch) return isText(a) && isText(b) ? UNKNOWN : false;
  return isScalar(a) && isScalar(b) ? rawEquals(a, b) : a === b;
}

function byMetamethod(machine: Machine, event: string | undefined, a: Single, b: Single): Possible {
  const handler = event && (metamethod(a, event) ?? metamethod(b, event));
  return handler === undefined ? UNKNOWN : call(machine, handler, [a, b])[0];
}

export function binary(machine: Machine, operator: Operator, a: Possible, b: Possible): Possible {
  if (a instanceof Choice || b instanceof Choice) {
    // An option such as nil would be an error, and must not make the rest unknown.
    const fits = (pair: readonly Single[]): boolean =>
      operator !== ".." || pair.every((one) => one instanceof Table || piecesOf(one) !== undefined);
    return anyOf(
      machine
        .forEachChoice([a, b], (pair): Possible[] => (fits(pair) ? [binary(machine, operator, pair[0], pair[1])] : []))
        .flat(),
    );
  }
  if (operator === "==" || operator === "~=") {
    const isEqual = a !== b && b instanceof Table && metamethod(a, "__eq") !== undefined ? UNKNOWN : rawEqual(a, b);
    return operator === "==" ? isEqual : not(isEqual);
  }
  if (operator === "..") {
    const [left, right] = [piecesOf(a), piecesOf(b)];
    return left && right ? joinedText([left, right]) : byMetamethod(machine, "__concat", a, b);
  }
  const [native, event] = [NATIVE_OPERATORS[operator], EVENTS[operator]];
  if (!isScalar(a) || !isScalar(b)) return byMetamethod(machine, event, a, b);
  const areTexts = typeof a === "string" && typeof b === "string" && /^[<>]=?$/.test(operator);
  return areTexts || (isNumber(a) && isNumber(b)) ? applied(machine, native, [a, b])[0] : UNKNOWN;
}

export function unary(machine: Machine, operator: Unary["operator"], value: Possible): Possible {
  if (operator === "not") return not(value);
  if (value instanceof Choice) return anyOf(machine.forEachChoice([value], ([one]) => unary(machine, operator, one)));
  if (operator !== "#")
    return isScalar(value) && isNumber(value)
      ? applied(machine, operator === "-" ? negate : bnot, [value])[0]
      : UNKNOWN;
  if (typeof value === "string") return value.length;
  const isPlain = value instanceof Table && metamethod(value, "__len") === undefined;
  return isPlain ? rawLength(value) : byMetamethod(machine, "__len", value, value);
}
