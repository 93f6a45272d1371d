/**
 * Dynamic arithmetic whose result goes into more arithmetic. An engine puts a float on the heap wherever a boxed one
 * could stand in its place, so such a result is held in two variables, as `runtime/lua/split-numbers.ts` describes.
 */
import * as ts from "../output/build.js";
import { all, areNumbers, constantOf, guarded, type Surroundings, type Tests } from "./operation.js";

export interface Split {
  readonly tag: ts.Name;
  readonly number: ts.Name;
}

/** An operand that has been evaluated. Each part may be repeated. */
export interface NumberOperand {
  /** In the dynamic form, for a slow path. */
  readonly value: ts.Expression;
  /** It may be read if the tests hold, and is then NaN or the operand's number. */
  readonly number: ts.Expression;
  readonly tests: Tests;
  /** What holds if it is an integer. Undefined for one that is known to be a float. */
  readonly integerTests: Tests | undefined;
  readonly isSplit: boolean;
}

export interface Arithmetic {
  readonly compute: (a: ts.Expression, b: ts.Expression) => ts.Expression;
  readonly givesFloat?: boolean;
  /** Whether integers may give -0, which is no integer. */
  readonly flipsZero?: boolean;
}

const sum: Arithmetic = { compute: (a, b) => ts.binary(a, "+", b) };
const difference: Arithmetic = { compute: (a, b) => ts.binary(a, "-", b) };
const product: Arithmetic = { compute: (a, b) => ts.binary(a, "*", b), flipsZero: true };
const negation: Arithmetic = { compute: (a) => ts.unary("-", a), flipsZero: true };
const square: Arithmetic = { compute: (a) => ts.binary(a, "*", a), givesFloat: true };

const ARITHMETIC: ReadonlyMap<string | undefined, Arithmetic> = new Map([
  ["add", sum],
  ["addNum", sum],
  ["sub", difference],
  ["subNum", difference],
  ["mul", product],
  ["mulNum", product],
  ["div", { compute: (a, b) => ts.binary(a, "/", b), givesFloat: true }],
  ["negate", negation],
  ["negateNum", negation],
]);

export const ORDERS: ReadonlyMap<string | undefined, ts.BinaryOperator> = new Map([
  ["lessThan", "<"],
  ["lessEqual", "<="],
  ["greaterThan", ">"],
  ["greaterEqual", ">="],
]);

/** Below this, integers and floats give the same number. */
const EXACT = ts.literal(2 ** 53);
const [INTEGER, FLOAT, ZERO] = [true, false, 0].map(ts.literal);

export function arithmeticOf(name: string | undefined, args: readonly ts.Expression[]): Arithmetic | undefined {
  return name === "power" && constantOf(args[1]) === 2 ? square : ARITHMETIC.get(name);
}

export function splitOperand(module: Surroundings, { tag, number }: Split): NumberOperand {
  return { value: ts.call(module.use("joined"), [tag, number]), number, tests: [], integerTests: [tag], isSplit: true };
}

/** For a name or a literal. `box` is the call that it stood in, if it is a float. */
export function wholeOperand(module: Surroundings, number: ts.Expression, box?: ts.Call): NumberOperand {
  const constant = constantOf(number);
  const isFloat = box !== undefined || (typeof constant === "number" && !Number.isSafeInteger(constant));
  return {
    value: box === undefined ? number : { ...box, args: [number] },
    number,
    tests: areNumbers(number),
    integerTests: isFloat ? undefined : typeof constant === "number" ? [] : [ts.call(module.use("isInt"), [number])],
    isSplit: false,
  };
}

/** The value of a split variable. */
export function joined(module: Surroundings, split: Split): ts.Expression {
  const { tag, number } = split;
  const isBare = ts.chain("||", [ts.binary(tag, "===", INTEGER), ts.binary(ts.math("floor", number), "<", number)]);
  return ts.conditional(isBare, number, splitOperand(module, split).value);
}

/** Stores the number of any value, and gives its tag. `spare` is free to hold the value. */
export function takenApart(module: Surroundings, number: ts.Name, value: ts.Expression, spare: ts.Name): ts.Expression {
  // The subtraction tells the engine that this is a number.
  const plain = ts.binary(ts.call(module.use("floatOrNaN"), [ts.assignment(spare, value)]), "-", ZERO);
  return ts.chain(",", [ts.assignment(number, plain), ts.call(module.use("tagOf"), [spare])]);
}

/** The same for an operand, with its common case written out. */
export function copied(number: ts.Name, operand: NumberOperand, slow: ts.Expression): ts.Expression {
  const tag = operand.integerTests === undefined ? FLOAT : all(operand.integerTests);
  return guarded(operand.tests, ts.chain(",", [ts.assignment(number, operand.number), tag]), slow);
}

/** Stores the number of a result, and gives its tag. `result` may be `number`, unless that is an operand. */
export function computed(
  { compute, givesFloat, flipsZero }: Arithmetic,
  operands: readonly NumberOperand[],
  [number, result]: readonly [ts.Name, ts.Name],
  slow: ts.Expression,
): ts.Expression {
  const isFloat = givesFloat || operands.some(({ integerTests }) => integerTests === undefined);
  const raw = ts.assignment(result, compute(operands[0].number, operands[1]?.number));
  const isExact = isFloat ? ts.binary(raw, "===", result) : ts.binary(ts.math("abs", raw), "<", EXACT);
  const areIntegers = all(operands.flatMap(({ integerTests }) => integerTests ?? []));
  const giving = (tag: ts.Expression, value: ts.Expression = result): ts.Expression =>
    value === number ? tag : ts.chain(",", [ts.assignment(number, value), tag]);
  const fast =
    flipsZero && !isFloat
      ? ts.conditional(areIntegers, giving(INTEGER, ts.binary(result, "+", ZERO)), giving(FLOAT))
      : giving(isFloat ? FLOAT : areIntegers);
  return guarded([...operands.flatMap(({ tests }) => tests), isExact], fast, slow);
}

export function ordered(
  operator: ts.BinaryOperator,
  operands: readonly NumberOperand[],
  slow: ts.Expression,
): ts.Expression {
  const tests = operands.flatMap(({ tests, number, isSplit }) => (isSplit ? ts.binary(number, "===", number) : tests));
  return guarded(tests, ts.binary(operands[0].number, operator, operands[1].number), slow);
}
