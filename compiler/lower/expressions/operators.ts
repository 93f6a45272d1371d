/** Chooses for each operator between JavaScript's own, a helper for known types, and the dynamic operation. */
import { EVENTS, leftSpine } from "../../analysis/flow/expressions.js";
import { wholeType } from "../../analysis/values/numbers.js";
import {
  FLOAT,
  FUNCTION,
  INT,
  may,
  NIL,
  NUMBER,
  objectsOf,
  only,
  onlyOrNil,
  PRESENT,
  SIZE_TYPE,
  STRAY,
  STRING,
  STRING_TYPE,
  TEXT,
} from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import {
  type ArithmeticOperator,
  type Binary,
  type BitwiseOperator,
  isLogical,
  type Unary,
} from "../../syntax/tree.js";
import { lowerOperation } from "../classes/calls.js";
import { after, asserted, type Code, dynamic, int, typed } from "../core/code.js";
import type { Context } from "../core/context.js";
import { narrowed, required, toDynamic } from "../core/convert.js";
import { describe, nilMessage } from "../core/describe.js";
import { isReadLate } from "../core/order.js";
import { dynamicOperation } from "../core/runtime-calls.js";
import { typeTestOf } from "../core/type-tests.js";
import { isAssignable, SCALARS, T } from "../core/unions.js";
import { handlerOf, nilSite } from "../tables/access.js";
import {
  floatArithmetic,
  floatNegation,
  integerBitwise,
  integerComplement,
  numberArithmetic,
  numberNegation,
} from "./arithmetic.js";
import { boolean, lowerComparison, lowerTypeTest, type Operands } from "./comparisons.js";
import { lowerCondition, lowerLogical } from "./logical.js";

/** Engines parse by recursion, so a longer chain of operators is cut into steps. */
const LONGEST_CHAIN = 48;
const BITWISE = ["&", "|", "~", "<<", ">>"];

/** Calls the left operand's metamethod from here, where the engine can inline it, if it is a plain function. */
function metamethodCall(
  cx: Context,
  node: Binary,
  helper: string,
  { left, right, isRightQuiet }: Operands,
  descriptions: string[],
): Code | undefined {
  const event = `__${helper === "power" ? "pow" : helper}`;
  const handlers = cx.facts.metamethod(left.type, event);
  const functions = objectsOf(handlers, "closure");
  const isPlain =
    onlyOrNil(handlers, FUNCTION) && functions.length === handlers.objects.length && !may(left.type, STRING);
  if (
    !isPlain ||
    cx.facts.mayYield(node) ||
    functions.some((handler) => cx.facts.signatureOf(handler.node).resultCount !== 1)
  )
    return undefined;
  const [second, b] = cx.shared(toDynamic(cx, right));
  const [first, a] = isRightQuiet ? cx.shared(toDynamic(cx, left)) : cx.saved(toDynamic(cx, left));
  const handler = ts.chain("??", [handlerOf(cx, a, event), cx.use(helper)]);
  cx.effects++;
  const call = ts.call(cx.helper("callable", handler), [a, b], cx.site(node.line, descriptions));
  const steps = [first, second].filter((step) => step !== a && step !== b);
  return after(steps, dynamic(call, cx.facts.typeOf(node)));
}

function integerOperand(cx: Context, code: Code, line: number, description: string): Code {
  if (only(code.type, INT)) return code;
  const whole = ts.call(cx.use("wholeOperand"), [asserted(toDynamic(cx, code), T.Num)], cx.site(line, [description]));
  return typed(whole, wholeType(code.type), T.Long);
}

function lowerArithmetic(cx: Context, node: Binary, operands: Operands): Code {
  const { operator, line } = node;
  const descriptions = [describe(cx, node.left), describe(cx, node.right)];
  const isBitwise = BITWISE.includes(operator);
  const mayLeftFail = may(operands.left.type, isBitwise ? NIL | FLOAT : NIL);
  if (!onlyOrNil(operands.left.type, NUMBER) || !onlyOrNil(operands.right.type, NUMBER)) {
    const helper = operator === "^" ? "power" : EVENTS[operator as ArithmeticOperator].slice(2);
    const isNumber =
      !isBitwise &&
      !cx.facts.mayYield(node) &&
      [operands.left, operands.right].every(({ declared }) => isAssignable(declared, SCALARS));
    return (
      metamethodCall(cx, node, helper, operands, descriptions) ??
      dynamicOperation(
        cx,
        node,
        helper,
        [operands.left, operands.right],
        descriptions,
        cx.facts.typeOf(node),
        isNumber ? T.Num : T.Value,
      )
    );
  }
  if (mayLeftFail && !operands.isRightQuiet) {
    // Lua runs the right operand before it finds fault with the left one.
    const [[first, left], [second, right]] = [cx.saved(operands.left), cx.saved(operands.right)];
    return after([first, second], lowerArithmetic(cx, node, { left, right, isRightQuiet: true }));
  }
  const action = isBitwise ? "perform bitwise operation on" : "perform arithmetic on";
  const [a, b] = [operands.left, operands.right].map((code, side) => {
    const number = required(cx, code, line, nilMessage(action, descriptions[side]));
    return isBitwise ? integerOperand(cx, number, line, descriptions[side]) : number;
  });
  if (isBitwise) return integerBitwise(cx, operator as BitwiseOperator, a, b);
  if (cx.facts.isPlain(node)) return floatArithmetic(cx, operator as ArithmeticOperator, a, b, cx.facts.typeOf(node));
  return numberArithmetic(cx, operator as ArithmeticOperator, a, b, line);
}

/** A string, or an integer, which JavaScript's `+` words as Lua does. */
function asText(cx: Context, code: Code): ts.Operand {
  if (!may(code.type, FLOAT | STRAY))
    return only(code.type, TEXT) || only(code.type, INT) ? narrowed(cx, code) : cx.helper("textOf", narrowed(cx, code));
  return code.isRaw && only(code.type, FLOAT)
    ? cx.helper("floatToString", asserted(code, T.Float))
    : cx.helper("textOf", asserted(toDynamic(cx, code), [...T.string, ...T.Num]));
}

function lowerConcatenation(cx: Context, node: Binary, first: Code): Code {
  const links = [node];
  for (let link = node.right; link.kind === "binary" && link.operator === ".."; link = link.right) links.push(link);
  const { line, right: last } = links[links.length - 1];
  const nodes = [...links.map((link) => link.left), last];
  const lowered = nodes.map((part, index): [Code, boolean] =>
    index === 0 ? [first, false] : cx.watching(() => cx.expression(part)),
  );
  const parts = lowered.map(([code]) => code);
  const lastLoud = lowered.findLastIndex(([, hasEffects]) => hasEffects);
  const isText = parts.every(({ type }, index) => (index < lastLoud ? only : onlyOrNil)(type, TEXT | NUMBER));
  // With one operand that may be anything, only that one can be blamed.
  const doubtful = parts.filter(({ type }) => !only(type, TEXT | NUMBER));
  const isChecked =
    !isText &&
    doubtful.length === 1 &&
    parts.indexOf(doubtful[0]) >= lastLoud &&
    cx.facts.isInferred &&
    !may(cx.facts.metamethod(doubtful[0].type, "__concat"), PRESENT);
  if (isChecked) {
    const at = parts.indexOf(doubtful[0]);
    const site = cx.site(line, [describe(cx, nodes[at])]);
    parts[at] = typed(ts.call(cx.use("textOperand"), [toDynamic(cx, parts[at])], site), STRING_TYPE, T.string);
  } else if (!isText) {
    const join = (right: Code, link: Binary, index: number): Code => {
      const descriptions = [describe(cx, link.left), describe(cx, link.right)];
      return dynamicOperation(
        cx,
        link,
        "concat",
        [parts[index], right],
        descriptions,
        cx.facts.typeOf(link),
        T.Value,
        line,
      );
    };
    return links.reduceRight(join, parts[parts.length - 1]);
  }
  const texts = parts.map((part, index) =>
    ts.nodeOf(asText(cx, required(cx, part, line, nilMessage("concatenate", describe(cx, nodes[index]))))),
  );
  const startsWithNumbers = parts.slice(0, 2).every(({ type }) => onlyOrNil(type, INT));
  // `text + "!"` reads well as it is, and may become a `+=`.
  const isSuffixed = texts.length === 2 && only(parts[0].type, TEXT) && !ts.isText(texts[0]);
  if (startsWithNumbers || (texts.some(ts.isText) && !texts.every(ts.isText) && !isSuffixed))
    return typed(ts.template(texts), STRING_TYPE, T.string);
  const sum = texts.reduce((a, b) => ts.binary(a, "+", b));
  return typed(sum, STRING_TYPE, T.string);
}

function applyBinary(cx: Context, node: Binary, left: Code): Code {
  if (node.operator === "..") return lowerConcatenation(cx, node, left);
  const [lowered, hasEffects] = cx.watching(() => cx.expression(node.right));
  const isLate = hasEffects && isReadLate(cx, node.left, node.right);
  const [step, right] = isLate ? cx.saved(lowered) : [undefined, lowered];
  const operands = { left, right, isRightQuiet: isLate || !hasEffects };
  const isComparison = ["__eq", "__lt", "__le"].includes(EVENTS[node.operator as ArithmeticOperator]);
  const value =
    lowerOperation(cx, node, left, right) ?? (isComparison ? lowerComparison : lowerArithmetic)(cx, node, operands);
  return after(step ? [step] : [], value);
}

export function lowerBinary(cx: Context, node: Binary): Code {
  if (isLogical(node)) return lowerLogical(cx, node);
  const test = typeTestOf(cx.facts, node);
  if (test !== undefined) return lowerTypeTest(cx, test);
  const whole = leftSpine(node);
  const spine = whole.slice(whole.findLastIndex(isLogical) + 1);
  const steps: ts.Operand[] = [];
  let code = cx.expression(spine[0].left);
  spine.forEach((link, index) => {
    if (index % LONGEST_CHAIN === LONGEST_CHAIN - 1) {
      const [step, value] = cx.saved(code);
      steps.push(step);
      code = value;
    }
    code = applyBinary(cx, link, code);
  });
  return after(steps, code);
}

/** `#value` where that is a plain count. */
function plainLength(cx: Context, operand: Code, line: number, message: string): Code | undefined {
  const shape = cx.facts.shapeOf(operand.type);
  if (shape?.form !== "list" && !onlyOrNil(operand.type, TEXT)) return undefined;
  const known = asserted(operand, shape === undefined ? T.string : cx.types.ofShape(shape));
  if (shape?.density !== "sparse")
    return int(ts.member(known, "length", nilSite(cx, operand, { line, message })), SIZE_TYPE);
  const site = may(operand.type, NIL) ? cx.site(line, ["", message]) : undefined;
  return int(ts.call(cx.use("listLength"), [known], site), SIZE_TYPE);
}

export function lowerUnary(cx: Context, node: Unary): Code {
  const { operator, line } = node;
  if (operator === "not") return boolean(lowerCondition(cx, node));
  const operand = cx.expression(node.operand);
  const description = describe(cx, node.operand);
  const generally = (helper: string): Code =>
    dynamicOperation(cx, node, helper, [operand], [description, description], cx.facts.typeOf(node));
  if (operator === "#")
    return (
      lowerOperation(cx, node, operand) ??
      plainLength(cx, operand, line, nilMessage("get length of", description)) ??
      generally("length")
    );
  if (!onlyOrNil(operand.type, NUMBER))
    return lowerOperation(cx, node, operand) ?? generally(operator === "-" ? "negate" : "bnot");
  if (operator === "-") {
    const number = required(cx, operand, line, nilMessage("perform arithmetic on", description));
    return cx.facts.isPlain(node) ? floatNegation(cx, number, cx.facts.typeOf(node)) : numberNegation(cx, number);
  }
  const number = required(cx, operand, line, nilMessage("perform bitwise operation on", description));
  return integerComplement(cx, integerOperand(cx, number, line, description));
}
