/** Arithmetic and bit operations on operands that are known to be numbers. */
import { arithmeticType, bitwiseType, COUNTER, complementType, negatedType } from "../analysis/numbers.js";
import { FLOAT, INT, isSafeInteger, LONG, may, only, STRAY, type Type, within } from "../analysis/types.js";
import type { ArithmeticOperator, BitwiseOperator } from "../syntax/tree.js";
import {
  applied,
  asserted,
  at,
  atom,
  BIT_AND,
  BIT_OR,
  BIT_XOR,
  type Code,
  infix,
  isSimple,
  PRODUCT,
  prefix,
  SHIFT,
  SUM,
  type Text,
  typed,
} from "./code.js";
import type { Emitter } from "./context.js";
import { asFloat, rawFloat, toDynamic } from "./convert.js";
import { numeral } from "./literals.js";

const ZERO = atom("0");
const WORD = 2 ** 32;
const HELPER_STEMS = { "+": "add", "-": "sub", "*": "mul", "//": "idiv", "%": "mod" } as const;
const FLOAT_HELPERS: Readonly<Record<string, string | undefined>> = {
  "+": "sumOf",
  "-": "differenceOf",
  "*": "productOf",
  "|-|": "distanceOf",
};
const BIT_OPERATORS = {
  "&": ["&", BIT_AND, "bandInt"],
  "|": ["|", BIT_OR, "borInt"],
  "~": ["^", BIT_XOR, "bxorInt"],
} as const;

function isInt32(type: Type): boolean {
  return within(type, -(2 ** 31), 2 ** 31 - 1);
}

function isUint32(type: Type): boolean {
  return within(type, 0, WORD - 1);
}

function constantOf({ low, high }: Type): number | undefined {
  return low === high ? low : undefined;
}

export function int(text: Text, type: Type): Code {
  return typed(text, type, ["Int"]);
}

function operation(
  a: Text,
  operator: string,
  b: Text,
  precedence: number,
): Pick<Code, "text" | "precedence" | "operation"> {
  return { ...infix(a, operator, b, precedence), operation: [a.text, operator, at(precedence + 1, b)] };
}

/** An integer result that JavaScript may have made -0. */
export function withoutNegativeZero(text: Text, type: Type): Text {
  return isInt32(type) ? infix(text, "|", ZERO, BIT_OR) : infix(text, "+", ZERO, SUM);
}

function floatArithmetic(e: Emitter, operator: ArithmeticOperator, a: Code, b: Code, type: Type): Code {
  const [x, y] = [asFloat(e, a), asFloat(e, b)];
  if (operator === "%") return rawFloat(e.helper("modFloat", x, y), type);
  if (operator === "//") return rawFloat(applied("Math.floor", [infix(x, "/", y, PRODUCT)]), type);
  if (operator !== "^")
    return { ...rawFloat(x, type), ...operation(x, operator, y, operator === "+" || operator === "-" ? SUM : PRODUCT) };
  if (y.text !== "2") return rawFloat(e.helper("pow", x, y), type);
  const [base, again] = e.shared(x);
  return rawFloat(infix(base, "*", again, PRODUCT), type);
}

/** A number with the same low 32 bits as the integer. */
function low32(e: Emitter, code: Code): Text {
  if (code.low32 !== undefined && !isInt32(code.type)) return code.low32();
  return isSafeInteger(code.type) ? asserted(code, ["Int"]) : e.helper("low32", asserted(code, ["Long"]));
}

/** The result of a 32-bit operator, read as unsigned where its range calls for that. */
function unsigned(word: Text, type: Type): Code {
  return isInt32(type) ? int(word, type) : { ...int(infix(word, ">>>", ZERO, SHIFT), type), low32: () => word };
}

function masked(e: Emitter, a: Code, mask: number, type: Type): Code {
  const isWhole = mask === WORD - 1 && !isInt32(type);
  return unsigned(isWhole ? low32(e, a) : infix(low32(e, a), "&", numeral(mask), BIT_AND), type);
}

function remainder(e: Emitter, code: Code, divisor: string): Text | undefined {
  return isSafeInteger(code.type)
    ? e.helper("modulo", asserted(code, ["Int"]), atom(divisor))
    : code.remainder?.(divisor);
}

/** Ways to get part of a sum or a product without working out all 64 bits. */
function shortcuts(
  e: Emitter,
  operator: ArithmeticOperator,
  a: Code,
  b: Code,
  type: Type,
): Pick<Code, "low32" | "remainder"> {
  const mayWrap = !within(type, -LONG / 2, LONG / 2);
  if (operator === "*") {
    const hasSafeFactors = !mayWrap && isSafeInteger(a.type) && isSafeInteger(b.type);
    return {
      low32: () => applied("Math.imul", [low32(e, a), low32(e, b)]),
      remainder: hasSafeFactors
        ? (divisor) => e.helper("mulModulo", asserted(a, ["Int"]), asserted(b, ["Int"]), atom(divisor))
        : undefined,
    };
  }
  if (operator !== "+" && operator !== "-") return {};
  const hasParts = !mayWrap && [a, b].every((part) => isSafeInteger(part.type) || part.remainder !== undefined);
  const sumOfParts = (divisor: string): Text =>
    infix(remainder(e, a, divisor) as Text, operator, remainder(e, b, divisor) as Text, SUM);
  return {
    low32: () => infix(infix(low32(e, a), operator, low32(e, b), SUM), "|", ZERO, BIT_OR),
    remainder: hasParts ? (divisor) => e.helper("modulo", sumOfParts(divisor), atom(divisor)) : undefined,
  };
}

function safeArithmetic(e: Emitter, operator: ArithmeticOperator, a: Code, b: Code, type: Type): Code | undefined {
  const [x, y] = [asserted(a, ["Int"]), asserted(b, ["Int"])];
  const mayBeZero = ({ low, high }: Type): boolean => low <= 0 && high >= 0;
  if (operator === "+" || operator === "-") return { ...int(x, type), ...operation(x, operator, y, SUM) };
  if (operator === "*") {
    const product = operation(x, "*", y, PRODUCT);
    const mayBeNegativeZero = (mayBeZero(a.type) && b.type.low < 0) || (mayBeZero(b.type) && a.type.low < 0);
    return mayBeNegativeZero ? int(withoutNegativeZero(product, type), type) : { ...int(x, type), ...product };
  }
  if (mayBeZero(b.type)) return undefined;
  if (operator === "%")
    return int(
      a.type.low >= 0 && b.type.low > 0 && !isWide(a.type) ? infix(x, "%", y, PRODUCT) : e.helper("modulo", x, y),
      type,
    );
  const quotient = applied("Math.floor", [infix(x, "/", y, PRODUCT)]);
  return int(b.type.low < 0 ? withoutNegativeZero(quotient, type) : quotient, type);
}

/** Whether it is likely to pass 32 bits. A counter's bound is higher, but the counter hardly ever gets there. */
function isWide(type: Type): boolean {
  return !isInt32(type) && type.high !== COUNTER;
}

function remainderByConstant(e: Emitter, a: Code, b: Code, type: Type): Code | undefined {
  const divisor = isSimple(b) ? constantOf(b.type) : undefined;
  if (divisor === undefined || divisor < 1 || divisor > WORD) return undefined;
  const isPlain = isSafeInteger(a.type) && a.type.low >= 0 && !isWide(a.type);
  if (Number.isInteger(Math.log2(divisor)) && !isPlain) return masked(e, a, divisor - 1, type);
  const text = isSafeInteger(a.type) ? undefined : a.remainder?.(String(divisor));
  return text && int(text, type);
}

/** `site` makes the mark for an operation that can fail. */
export function numberArithmetic(e: Emitter, operator: ArithmeticOperator, a: Code, b: Code, site: () => string): Code {
  const type = arithmeticType(operator, a.type, b.type);
  if (only(type, FLOAT) || operator === "/" || operator === "^") return floatArithmetic(e, operator, a, b, type);
  const isInteger = only(type, INT);
  const isSafe = [a.type, b.type, type].every(isSafeInteger);
  const extras = isInteger ? shortcuts(e, operator, a, b, type) : {};
  const direct =
    (isInteger && operator === "%" ? remainderByConstant(e, a, b, type) : undefined) ??
    (isSafe ? safeArithmetic(e, operator, a, b, type) : undefined);
  if (direct !== undefined) return { ...extras, ...direct };
  const declared = [isInteger ? "Long" : "Num"];
  const helper = e.use(`${HELPER_STEMS[operator]}${only(type, INT | STRAY) ? "Int" : "Num"}`);
  const mayFail = (operator === "%" || operator === "//") && b.type.low <= 0 && b.type.high >= 0;
  const operands = [a, b].map((operand) => asserted(toDynamic(e, operand), declared));
  const float = (isAbsolute: boolean): Text | undefined => {
    const name = FLOAT_HELPERS[isAbsolute ? `|${operator}|` : operator];
    return name === undefined || !may(type, FLOAT) ? undefined : e.helper(name, ...operands);
  };
  return { ...typed(applied(helper, operands, mayFail ? site() : ""), type, declared), ...extras, float };
}

export function numberNegation(e: Emitter, a: Code): Code {
  const type = negatedType(a.type);
  if (!may(type, INT | STRAY)) return rawFloat(prefix("-", asFloat(e, a)), type);
  if (!isSafeInteger(type)) return typed(e.helper("negateNum", asserted(a, ["Num"])), type, ["Num"]);
  const x = asserted(a, ["Int"]);
  return int(a.type.low > 0 || a.type.high < 0 ? prefix("-", x) : infix(ZERO, "-", x, SUM), type);
}

function wide(e: Emitter, helper: string, a: Code, b: Code, type: Type): Code {
  return typed(e.helper(helper, asserted(a, ["Long"]), asserted(b, ["Long"])), type, ["Long"]);
}

function shiftLeft(e: Emitter, a: Code, b: Code, type: Type): Code {
  if (!isSafeInteger(b.type) || b.type.low < 0) return wide(e, "shlInt", a, b, type);
  const count = asserted(b, ["Int"]);
  const word = (): Text =>
    b.type.high < 32 ? infix(low32(e, a), "<<", count, SHIFT) : e.helper("shl32", low32(e, a), count);
  if (isInt32(type) || isUint32(type)) return unsigned(word(), type);
  const steps = isSimple(b) ? constantOf(b.type) : undefined;
  const isProduct = steps !== undefined && isSafeInteger(type);
  return {
    ...(isProduct
      ? int(infix(asserted(a, ["Int"]), "*", numeral(2 ** steps), PRODUCT), type)
      : wide(e, "shlInt", a, b, type)),
    low32: word,
  };
}

function shiftRight(e: Emitter, a: Code, b: Code, type: Type): Code {
  const isWord = isUint32(a.type) && within(b.type, 0, 31);
  return isWord ? int(infix(low32(e, a), ">>>", asserted(b, ["Int"]), SHIFT), type) : wide(e, "shrInt", a, b, type);
}

/** For operands that are integers. */
export function integerBitwise(e: Emitter, operator: BitwiseOperator, a: Code, b: Code): Code {
  const type = bitwiseType(operator, a.type, b.type);
  if (operator === "<<") return shiftLeft(e, a, b, type);
  if (operator === ">>") return shiftRight(e, a, b, type);
  if (operator === "&" && isSimple(b) && constantOf(b.type) === WORD - 1 && !isInt32(type))
    return masked(e, a, WORD - 1, type);
  const [symbol, precedence, helper] = BIT_OPERATORS[operator];
  const word = (): Text => infix(low32(e, a), symbol, low32(e, b), precedence);
  return isInt32(type) || isUint32(type) ? unsigned(word(), type) : { ...wide(e, helper, a, b, type), low32: word };
}

export function integerComplement(e: Emitter, a: Code): Code {
  const type = complementType(a.type);
  const word = (): Text => prefix("~", low32(e, a));
  return isInt32(type) ? int(word(), type) : { ...wide(e, "bxorInt", a, int(numeral(-1), type), type), low32: word };
}
