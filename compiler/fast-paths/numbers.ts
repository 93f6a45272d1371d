/** Fast paths for arithmetic and order. */
import * as ts from "../output/build.js";
import { all, areNumbers, arePositive, areSmall, constantOf, type FastPath, guarded } from "./operation.js";

/** A result with a fraction is a float whatever the operands were. A whole one needs a box unless they were integers. */
function arithmetic(operator: "+" | "-" | "*" | "/"): FastPath {
  return ({ operands: [a, b], areFloats, slow, spare }) => {
    const result = spare();
    const computed = ts.binary(a, operator, b);
    const isFraction = (value: ts.Expression): boolean => Number(constantOf(value) ?? 0) % 1 !== 0;
    const isFloat = operator === "/" || areFloats.includes(true) || isFraction(a) || isFraction(b);
    // Integers have no -0.
    const stored = operator === "*" && !isFloat ? ts.binary(computed, "+", ts.literal(0)) : computed;
    const hasFraction = ts.binary(ts.math("floor", ts.assignment(result, stored)), "!==", result);
    const areIntegers = all(operator === "*" ? areSmall(result, a, b) : areSmall(a, b));
    return guarded(
      [...areNumbers(a, b), isFloat ? hasFraction : ts.chain("||", [hasFraction, areIntegers])],
      result,
      slow(),
    );
  };
}

function order(operator: "<" | "<=" | ">" | ">="): FastPath {
  return ({ operands: [a, b], slow }) => guarded(areNumbers(a, b), ts.binary(a, operator, b), slow());
}

const remainder: FastPath = ({ operands: [a, b], slow }) => {
  const isNatural = ts.binary(a, ">=", ts.literal(0));
  return guarded([...areNumbers(a, b), ...areSmall(a, b), isNatural, ...arePositive(b)], ts.binary(a, "%", b), slow());
};

function integer(operator: "+" | "-"): FastPath {
  return ({ operands: [a, b], slow }) =>
    guarded([...areNumbers(a, b), ...areSmall(a, b)], ts.binary(a, operator, b), slow());
}

const box: FastPath = ({ operands: [float], slow, module }) => {
  const constant = constantOf(float);
  if (typeof constant === "number") {
    const boxed = ts.call(module.use("box"), [ts.literal(constant)]);
    return module.constant(`float ${Object.is(constant, -0) ? "-0" : constant}`, boxed);
  }
  return guarded([...areNumbers(float), ts.binary(ts.math("floor", float), "!==", float)], float, slow());
};

/** These take their floats out of the box. */
export const FLOAT_PATHS: Readonly<Record<string, FastPath>> = {
  add: arithmetic("+"),
  sub: arithmetic("-"),
  mul: arithmetic("*"),
  div: arithmetic("/"),
  addNum: arithmetic("+"),
  subNum: arithmetic("-"),
  mulNum: arithmetic("*"),
  lessThan: order("<"),
  lessEqual: order("<="),
  greaterThan: order(">"),
  greaterEqual: order(">="),
};

export const NUMBER_PATHS: Readonly<Record<string, FastPath>> = {
  ...FLOAT_PATHS,
  mod: remainder,
  modInt: remainder,
  addInt: integer("+"),
  subInt: integer("-"),
  box,
};
