/** Chooses for each operator between JavaScript's own, a helper for known types, and the dynamic operation. */
import { EVENTS, leftSpine } from "../analysis/flow/expressions.js";
import { wholeType } from "../analysis/numbers.js";
import {
  BOOLEAN_TYPE,
  FLOAT,
  FUNCTION,
  INT,
  may,
  NIL,
  NUMBER,
  objectsOf,
  only,
  onlyOrNil,
  SIZE_TYPE,
  STRAY,
  STRING,
  STRING_TYPE,
  TEXT,
} from "../analysis/types.js";
import { type ArithmeticOperator, type Binary, type BitwiseOperator, isLogical, type Unary } from "../syntax/tree.js";
import { int, integerBitwise, integerComplement, numberArithmetic, numberNegation } from "./arithmetic.js";
import {
  after,
  applied,
  asserted,
  at,
  atom,
  type Code,
  dynamic,
  infix,
  NULLISH,
  POSTFIX,
  SUM,
  type Text,
  typed,
} from "./code.js";
import { emitComparison, negation } from "./comparisons.js";
import type { Emitter } from "./context.js";
import { narrowed, required, toDynamic } from "./convert.js";
import { describe, nilMessage } from "./describe.js";
import { emitExpression, isReadLate } from "./expressions.js";
import { emitCondition, emitLogical } from "./logical.js";
import { dynamicOperation } from "./runtime-calls.js";

/** Engines parse by recursion, so a longer chain of operators is cut into steps. */
const LONGEST_CHAIN = 48;
const BITWISE = ["&", "|", "~", "<<", ">>"];

export interface Operands {
  readonly left: Code;
  readonly right: Code;
  /** Whether a nil on the left can be reported before the right is evaluated, with nothing to show for it. */
  readonly isRightQuiet: boolean;
}

/** Calls the left operand's metamethod from here, where the engine can inline it, if it is a plain function. */
function metamethodCall(
  e: Emitter,
  node: Binary,
  helper: string,
  { left, right, isRightQuiet }: Operands,
  descriptions: string[],
): Code | undefined {
  const event = `__${helper === "power" ? "pow" : helper}`;
  const handlers = e.facts.metamethod(left.type, event);
  const functions = objectsOf(handlers, "closure");
  const isPlain =
    onlyOrNil(handlers, FUNCTION) && functions.length === handlers.objects.length && !may(left.type, STRING);
  if (
    !isPlain ||
    e.facts.mayYield(node) ||
    functions.some((handler) => e.facts.signatureOf(handler.node).resultCount !== 1)
  )
    return undefined;
  const [second, b] = e.shared(toDynamic(e, right));
  const [first, a] = isRightQuiet ? e.shared(toDynamic(e, left)) : e.saved(toDynamic(e, left));
  const handler = infix(atom(`${e.helper("fields", a).text}.$meta?.${event}`), "??", atom(e.use(helper)), NULLISH);
  e.effects++;
  const call = applied(e.helper("callable", handler).text, [a, b], e.site(node.line, descriptions));
  return after(
    [first, second].filter((step) => step !== a && step !== b),
    dynamic(call, e.facts.typeOf(node)),
  );
}

function integerOperand(e: Emitter, code: Code, line: number, description: string): Code {
  if (only(code.type, INT)) return code;
  return typed(
    applied(e.use("wholeOperand"), [asserted(toDynamic(e, code), ["Num"])], e.site(line, [description])),
    wholeType(code.type),
    ["Long"],
  );
}

function emitArithmetic(e: Emitter, node: Binary, operands: Operands): Code {
  const { operator, line } = node;
  const descriptions = [describe(e, node.left), describe(e, node.right)];
  const isBitwise = BITWISE.includes(operator);
  const mayLeftFail = may(operands.left.type, isBitwise ? NIL | FLOAT : NIL);
  if (
    !onlyOrNil(operands.left.type, NUMBER) ||
    !onlyOrNil(operands.right.type, NUMBER) ||
    (mayLeftFail && !operands.isRightQuiet)
  ) {
    const helper = operator === "^" ? "power" : EVENTS[operator as ArithmeticOperator].slice(2);
    return (
      metamethodCall(e, node, helper, operands, descriptions) ??
      dynamicOperation(e, node, helper, [operands.left, operands.right], descriptions, e.facts.typeOf(node))
    );
  }
  const action = isBitwise ? "perform bitwise operation on" : "perform arithmetic on";
  const [a, b] = [operands.left, operands.right].map((code, side) => {
    const number = required(e, code, line, nilMessage(action, descriptions[side]));
    return isBitwise ? integerOperand(e, number, line, descriptions[side]) : number;
  });
  if (isBitwise) return integerBitwise(e, operator as BitwiseOperator, a, b);
  return numberArithmetic(e, operator as ArithmeticOperator, a, b, () => e.site(line));
}

/** A string, or an integer, which JavaScript's `+` words as Lua does. */
function asText(e: Emitter, code: Code): Text {
  if (!may(code.type, FLOAT | STRAY))
    return only(code.type, TEXT) || only(code.type, INT) ? narrowed(e, code) : e.helper("textOf", narrowed(e, code));
  return code.isRaw && only(code.type, FLOAT)
    ? e.helper("floatToString", asserted(code, ["Float"]))
    : e.helper("textOf", asserted(toDynamic(e, code), ["string", "Num"]));
}

function emitConcatenation(e: Emitter, node: Binary, first: Code): Code {
  const links = [node];
  for (let link = node.right; link.kind === "binary" && link.operator === ".."; link = link.right) links.push(link);
  const nodes = [...links.map((link) => link.left), links[links.length - 1].right];
  const emitted = nodes.map((part, index): [Code, boolean] =>
    index === 0 ? [first, false] : e.watching(() => emitExpression(e, part)),
  );
  const parts = emitted.map(([code]) => code);
  const lastLoud = emitted.findLastIndex(([, hasEffects]) => hasEffects);
  const isText = parts.every(({ type }, index) => (index < lastLoud ? only : onlyOrNil)(type, TEXT | NUMBER));
  if (!isText) {
    const line = links[links.length - 1].line;
    return links.reduceRight(
      (right, link, index) => {
        const descriptions = [describe(e, link.left), describe(e, link.right)];
        return dynamicOperation(
          e,
          link,
          "concat",
          [parts[index], right],
          descriptions,
          e.facts.typeOf(link),
          undefined,
          line,
        );
      },
      parts[parts.length - 1],
    );
  }
  const texts = parts.map((part, index) =>
    asText(e, required(e, part, links[links.length - 1].line, nilMessage("concatenate", describe(e, nodes[index])))),
  );
  const startsWithNumbers = parts.slice(0, 2).every(({ type }) => onlyOrNil(type, INT));
  const sum = (startsWithNumbers ? [atom('""'), ...texts] : texts).reduce((left, right) =>
    infix(left, "+", right, SUM),
  );
  return typed(sum, STRING_TYPE, ["string"]);
}

function applyBinary(e: Emitter, node: Binary, left: Code): Code {
  if (node.operator === "..") return emitConcatenation(e, node, left);
  const [emitted, hasEffects] = e.watching(() => emitExpression(e, node.right));
  const isLate = hasEffects && isReadLate(e, node.left, node.right);
  const [step, right] = isLate ? e.saved(emitted) : [undefined, emitted];
  const operands = { left, right, isRightQuiet: isLate || !hasEffects };
  const isComparison = ["__eq", "__lt", "__le"].includes(EVENTS[node.operator as ArithmeticOperator]);
  return after(step ? [step] : [], (isComparison ? emitComparison : emitArithmetic)(e, node, operands));
}

export function emitBinary(e: Emitter, node: Binary): Code {
  if (isLogical(node)) return emitLogical(e, node);
  const whole = leftSpine(node);
  const spine = whole.slice(whole.findLastIndex(isLogical) + 1);
  const steps: Text[] = [];
  let code = emitExpression(e, spine[0].left);
  spine.forEach((link, index) => {
    if (index % LONGEST_CHAIN === LONGEST_CHAIN - 1) {
      const [step, value] = e.saved(code);
      steps.push(step);
      code = value;
    }
    code = applyBinary(e, link, code);
  });
  return after(steps, code);
}

/** `#value` where that is a plain count. */
function plainLength(e: Emitter, operand: Code, line: number, message: string): Code | undefined {
  const shape = e.facts.shapeOf(operand.type);
  if (shape?.form !== "list" && !onlyOrNil(operand.type, TEXT)) return undefined;
  const declared = [shape === undefined ? "string" : e.types.ofShape(shape)];
  if (shape?.density === "sparse") {
    return int(
      applied(
        e.use("listLength"),
        [asserted(operand, declared)],
        may(operand.type, NIL) ? e.site(line, ["", message]) : "",
      ),
      SIZE_TYPE,
    );
  }
  const site = may(operand.type, NIL) ? e.readSite(line, "", message) : "";
  return int(atom(`${at(POSTFIX, asserted(operand, declared))}${site}.length`), SIZE_TYPE);
}

export function emitUnary(e: Emitter, node: Unary): Code {
  const { operator, line } = node;
  if (operator === "not") return typed(negation(emitCondition(e, node.operand)), BOOLEAN_TYPE, ["boolean"]);
  const operand = emitExpression(e, node.operand);
  const description = describe(e, node.operand);
  const generally = (helper: string): Code =>
    dynamicOperation(e, node, helper, [operand], [description, description], e.facts.typeOf(node));
  if (operator === "#")
    return plainLength(e, operand, line, nilMessage("get length of", description)) ?? generally("length");
  if (!onlyOrNil(operand.type, NUMBER)) return generally(operator === "-" ? "negate" : "bnot");
  if (operator === "-")
    return numberNegation(e, required(e, operand, line, nilMessage("perform arithmetic on", description)));
  const number = required(e, operand, line, nilMessage("perform bitwise operation on", description));
  return integerComplement(e, integerOperand(e, number, line, description));
}
