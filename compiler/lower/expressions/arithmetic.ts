/** Arithmetic and bit operations on operands that are known to be numbers. */
import {
  arithmeticType,
  bitwiseType,
  complementType,
  isCounterBound,
  mayBeZero,
  negatedType,
} from "../../analysis/values/numbers.js";
import { FLOAT, INT, isSafeInteger, LONG, may, only, STRAY, type Type, within } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import type { ArithmeticOperator, BitwiseOperator } from "../../syntax/tree.js";
import { asserted, type Code, int, isSimple, literalOf, typed } from "../core/code.js";
import type { Context } from "../core/context.js";
import { asFloat, rawFloat, toDynamic } from "../core/convert.js";
import { isAssignable, T } from "../core/unions.js";

type IntegerOperator = Exclude<ArithmeticOperator, "/" | "^">;

const ZERO = ts.literal(0);
const WORD = 2 ** 32;
const HELPER_STEMS = { "+": "add", "-": "sub", "*": "mul", "//": "idiv", "%": "mod" } as const;
const FLOAT_HELPERS: Readonly<Record<string, string | undefined>> = {
  "+": "sumOf",
  "-": "differenceOf",
  "*": "productOf",
  "|-|": "distanceOf",
};
const BIT_OPERATORS = { "&": ["&", "bandInt"], "|": ["|", "borInt"], "~": ["^", "bxorInt"] } as const;

function isInt32(type: Type): boolean {
  return within(type, -(2 ** 31), 2 ** 31 - 1);
}

function isUint32(type: Type): boolean {
  return within(type, 0, WORD - 1);
}

/** Its one value, if nothing is lost by not evaluating it. */
function constantOf(code: Code): number | undefined {
  return isSimple(code) && code.type.low === code.type.high ? code.type.low : undefined;
}

/** An integer result that JavaScript may have made -0. */
export function withoutNegativeZero(operand: ts.Operand, type: Type): ts.Expression {
  return ts.binary(operand, isInt32(type) ? "|" : "+", ZERO);
}

/** For floats, and for plain numbers. */
export function floatArithmetic(cx: Context, operator: ArithmeticOperator, a: Code, b: Code, type: Type): Code {
  const [x, y] = [asFloat(cx, a), asFloat(cx, b)];
  if (operator === "%") return rawFloat(cx.helper("modFloat", x, y), type);
  if (operator === "//") return rawFloat(ts.math("floor", ts.binary(x, "/", y)), type);
  if (operator !== "^") return rawFloat(ts.binary(x, operator, y), type);
  if (literalOf(y)?.value !== 2) return rawFloat(cx.helper("pow", x, y), type);
  return rawFloat(isSimple(x) ? ts.binary(x, "*", x) : cx.helper("square", x), type);
}

/** A number with the same low 32 bits as the integer. */
function low32(cx: Context, code: Code): ts.Operand {
  if (code.low32 !== undefined && !isInt32(code.type)) return code.low32();
  return isSafeInteger(code.type) ? asserted(code, T.Int) : cx.helper("low32", asserted(code, T.Long));
}

/** The result of a 32-bit operator, read as unsigned where its range calls for that. */
function unsigned(word: ts.Operand, type: Type): Code {
  return isInt32(type) ? int(word, type) : { ...int(ts.binary(word, ">>>", ZERO), type), low32: () => word };
}

function masked(cx: Context, a: Code, mask: number, type: Type): Code {
  const isWhole = mask === WORD - 1 && !isInt32(type);
  return unsigned(isWhole ? low32(cx, a) : ts.binary(low32(cx, a), "&", ts.literal(mask)), type);
}

function remainder(cx: Context, code: Code, divisor: number): ts.Operand {
  if (isSafeInteger(code.type)) return cx.helper("modulo", asserted(code, T.Int), ts.literal(divisor));
  return code.remainder?.(divisor) as ts.Operand;
}

/** Ways to get part of a sum or a product without working out all 64 bits. */
function shortcuts(cx: Context, operator: IntegerOperator, a: Code, b: Code, type: Type): Partial<Code> {
  const mayWrap = !within(type, -LONG / 2, LONG / 2);
  if (operator === "*") {
    const hasSafeFactors = !mayWrap && isSafeInteger(a.type) && isSafeInteger(b.type);
    return {
      low32: () => ts.math("imul", low32(cx, a), low32(cx, b)),
      remainder: hasSafeFactors
        ? (divisor) => cx.helper("mulModulo", asserted(a, T.Int), asserted(b, T.Int), ts.literal(divisor))
        : undefined,
    };
  }
  if (operator !== "+" && operator !== "-") return {};
  const hasParts = !mayWrap && [a, b].every((part) => isSafeInteger(part.type) || part.remainder !== undefined);
  const sumOfParts = (divisor: number): ts.Expression =>
    ts.binary(remainder(cx, a, divisor), operator, remainder(cx, b, divisor));
  return {
    low32: () => ts.binary(ts.binary(low32(cx, a), operator, low32(cx, b)), "|", ZERO),
    remainder: hasParts ? (divisor) => cx.helper("modulo", sumOfParts(divisor), ts.literal(divisor)) : undefined,
  };
}

function safeArithmetic(cx: Context, operator: IntegerOperator, a: Code, b: Code, type: Type): Code | undefined {
  const [x, y] = [asserted(a, T.Int), asserted(b, T.Int)];
  if (operator === "+" || operator === "-") return int(ts.binary(x, operator, y), type);
  if (operator === "*") {
    const product = ts.binary(x, "*", y);
    const mayBeNegativeZero = (mayBeZero(a.type) && b.type.low < 0) || (mayBeZero(b.type) && a.type.low < 0);
    return int(mayBeNegativeZero ? withoutNegativeZero(product, type) : product, type);
  }
  if (mayBeZero(b.type)) return undefined;
  if (operator === "%") {
    const isPlain = a.type.low >= 0 && b.type.low > 0 && !isWide(a.type);
    return int(isPlain ? ts.binary(x, "%", y) : cx.helper("modulo", x, y), type);
  }
  const quotient = ts.math("floor", ts.binary(x, "/", y));
  return int(b.type.low < 0 ? withoutNegativeZero(quotient, type) : quotient, type);
}

/** Whether it is likely to pass 32 bits. A counter's bound is higher, but the counter hardly ever gets there. */
function isWide(type: Type): boolean {
  return !isInt32(type) && !isCounterBound(type.high);
}

function remainderByConstant(cx: Context, a: Code, b: Code, type: Type): Code | undefined {
  const divisor = constantOf(b);
  if (divisor === undefined || divisor < 1 || divisor > WORD) return undefined;
  const isPlain = isSafeInteger(a.type) && a.type.low >= 0 && !isWide(a.type);
  if (Number.isInteger(Math.log2(divisor)) && !isPlain) return masked(cx, a, divisor - 1, type);
  const rest = isSafeInteger(a.type) ? undefined : a.remainder?.(divisor);
  return rest && int(rest, type);
}

export function numberArithmetic(cx: Context, operator: ArithmeticOperator, a: Code, b: Code, line: number): Code {
  const type = arithmeticType(operator, a.type, b.type);
  if (only(type, FLOAT) || operator === "/" || operator === "^") return floatArithmetic(cx, operator, a, b, type);
  const isInteger = only(type, INT);
  const isSafe = [a.type, b.type, type].every(isSafeInteger);
  const extras = isInteger ? shortcuts(cx, operator, a, b, type) : {};
  const direct =
    (isInteger && operator === "%" ? remainderByConstant(cx, a, b, type) : undefined) ??
    (isSafe ? safeArithmetic(cx, operator, a, b, type) : undefined);
  if (direct !== undefined) return { ...extras, ...direct };
  const declared = isInteger ? T.Long : T.Num;
  const helper = cx.use(`${HELPER_STEMS[operator]}${only(type, INT | STRAY) ? "Int" : "Num"}`);
  const site = (operator === "%" || operator === "//") && mayBeZero(b.type) ? cx.site(line) : undefined;
  const operands = [a, b].map((operand) => asserted(toDynamic(cx, operand), declared));
  const float = (isAbsolute: boolean): ts.Operand | undefined => {
    const name = FLOAT_HELPERS[isAbsolute ? `|${operator}|` : operator];
    return name === undefined || !may(type, FLOAT) ? undefined : cx.helper(name, ...operands);
  };
  // A remainder is no larger than the divisor, nor a quotient than the dividend.
  const bound = operator === "%" ? operands[1] : operator === "//" ? operands[0] : undefined;
  const isSmall = isInteger && bound !== undefined && isAssignable(bound.declared, T.Int);
  return { ...typed(ts.call(helper, operands, site), type, isSmall ? T.Int : declared), ...extras, float };
}

export function floatNegation(cx: Context, a: Code, type: Type): Code {
  return rawFloat(negated(asFloat(cx, a)), type);
}

export function numberNegation(cx: Context, a: Code): Code {
  const type = negatedType(a.type);
  if (!may(type, INT | STRAY)) return floatNegation(cx, a, type);
  if (!isSafeInteger(type)) return typed(cx.helper("negateNum", asserted(a, T.Num)), type, T.Num);
  const x = asserted(a, T.Int);
  return int(mayBeZero(a.type) ? ts.binary(ZERO, "-", x) : negated(x), type);
}

function negated(code: Code): ts.Expression {
  const literal = literalOf(code);
  return typeof literal?.value === "number" && !literal.spelling ? ts.literal(-literal.value) : ts.unary("-", code);
}

function wide(cx: Context, helper: string, a: Code, b: Code, type: Type): Code {
  return typed(cx.helper(helper, asserted(a, T.Long), asserted(b, T.Long)), type, T.Long);
}

function shiftLeft(cx: Context, a: Code, b: Code, type: Type): Code {
  if (!isSafeInteger(b.type) || b.type.low < 0) return wide(cx, "shlInt", a, b, type);
  const count = asserted(b, T.Int);
  const word = (): ts.Operand =>
    b.type.high < 32 ? ts.binary(low32(cx, a), "<<", count) : cx.helper("shl32", low32(cx, a), count);
  if (isInt32(type) || isUint32(type)) return unsigned(word(), type);
  const steps = constantOf(b);
  const whole =
    steps !== undefined && isSafeInteger(type)
      ? int(ts.binary(asserted(a, T.Int), "*", ts.literal(2 ** steps)), type)
      : wide(cx, "shlInt", a, b, type);
  return { ...whole, low32: word };
}

function shiftRight(cx: Context, a: Code, b: Code, type: Type): Code {
  const isWord = isUint32(a.type) && within(b.type, 0, 31);
  return isWord ? int(ts.binary(low32(cx, a), ">>>", asserted(b, T.Int)), type) : wide(cx, "shrInt", a, b, type);
}

/** For operands that are integers. */
export function integerBitwise(cx: Context, operator: BitwiseOperator, a: Code, b: Code): Code {
  const type = bitwiseType(operator, a.type, b.type);
  if (operator === "<<") return shiftLeft(cx, a, b, type);
  if (operator === ">>") return shiftRight(cx, a, b, type);
  if (operator === "&" && constantOf(b) === WORD - 1 && !isInt32(type)) return masked(cx, a, WORD - 1, type);
  const [symbol, helper] = BIT_OPERATORS[operator];
  const word = (): ts.Operand => ts.binary(low32(cx, a), symbol, low32(cx, b));
  return isInt32(type) || isUint32(type) ? unsigned(word(), type) : { ...wide(cx, helper, a, b, type), low32: word };
}

export function integerComplement(cx: Context, a: Code): Code {
  const type = complementType(a.type);
  const word = (): ts.Operand => ts.unary("~", low32(cx, a));
  return isInt32(type)
    ? int(word(), type)
    : { ...wide(cx, "bxorInt", a, int(ts.literal(-1), type), type), low32: word };
}
