import {
  BOOLEAN_TYPE,
  FLOAT,
  INT,
  isSafeInteger,
  masked,
  may,
  NIL,
  NUMBER,
  onlyOrNil,
  PRESENT,
  SAFE,
  STRAY,
  TABLE,
  TEXT,
  UNKNOWN,
  within,
} from "../analysis/types.js";
import type { Binary } from "../syntax/tree.js";
import {
  applied,
  asserted,
  atom,
  type Code,
  EQUALITY,
  infix,
  isAssignable,
  isLiteral,
  prefix,
  RELATION,
  reworded,
  type Text,
  typed,
} from "./code.js";
import type { Emitter } from "./context.js";
import { comparable, required } from "./convert.js";
import type { Operands } from "./operators.js";
import { dynamicOperation } from "./runtime-calls.js";

const ORDER_HELPERS: Readonly<Record<string, string>> = {
  "<": "lessThan",
  "<=": "lessEqual",
  ">": "greaterThan",
  ">=": "greaterEqual",
};

function boolean(text: Text): Code {
  return typed(text, BOOLEAN_TYPE, ["boolean"]);
}

export function negation(test: Text): Text {
  const present = test.precedence === EQUALITY && test.text.endsWith(" !== undefined");
  return present ? { ...test, text: `${test.text.slice(0, -"!== undefined".length)}=== undefined` } : prefix("!", test);
}

function mayUseEq(e: Emitter, a: Code, b: Code): boolean {
  if (!may(a.type, TABLE | UNKNOWN) || !may(b.type, TABLE | UNKNOWN)) return a.type.bits === 0 || b.type.bits === 0;
  return [a, b].some(({ type }) => may(e.facts.metamethod(masked(type, TABLE | UNKNOWN), "__eq"), PRESENT));
}

/** The operands in forms that `===` compares as Lua does, if there are such. */
function identities(e: Emitter, a: Code, b: Code): Code[] | undefined {
  const mayBeFloat = (code: Code): boolean => may(code.type, FLOAT | STRAY);
  if (!may(a.type, NUMBER) || !may(b.type, NUMBER) || !(mayBeFloat(a) || mayBeFloat(b))) return [a, b];
  // A bigint can equal only a float that is as large.
  const mayBeBig = (code: Code): boolean => may(code.type, INT) && !isSafeInteger({ ...code.type, bits: INT });
  const isSmall = (code: Code): boolean => isSafeInteger({ ...code.type, bits: INT });
  if ((mayBeBig(a) && mayBeFloat(b) && !isSmall(b)) || (mayBeBig(b) && mayBeFloat(a) && !isSmall(a))) return undefined;
  return [a, b].map((code) => (mayBeFloat(code) && !code.isRaw ? reworded(code, e.helper("unbox", code)) : code));
}

function emitEquality(e: Emitter, node: Binary, a: Code, b: Code): Code {
  const holds = node.operator === "==";
  if (mayUseEq(e, a, b)) {
    const equal = dynamicOperation(e, node, "equals", [a, b], [], BOOLEAN_TYPE, ["boolean"]);
    return holds ? equal : boolean(prefix("!", equal));
  }
  const pair = identities(e, a, b);
  // TypeScript refuses a comparison that it can see will never hold.
  const isComparable = (x: Code, y: Code): boolean =>
    y.text === "undefined" || y.declared.some((member) => member !== "undefined" && isAssignable([member], x.declared));
  const areLiterals = [a, b].every(isLiteral);
  const isFresh = [node.left, node.right].some(({ kind }) => kind === "table" || kind === "function");
  if (pair !== undefined && !areLiterals && !isFresh && (isComparable(a, b) || isComparable(b, a))) {
    return boolean(infix(pair[0], holds ? "===" : "!==", pair[1], EQUALITY));
  }
  const equal = e.helper("rawEquals", a, b);
  return boolean(holds ? equal : prefix("!", equal));
}

function emitOrder(e: Emitter, node: Binary, { left, right, isRightQuiet }: Operands): Code {
  const { operator, line } = node;
  const kind = onlyOrNil(left.type, TEXT) ? TEXT : NUMBER;
  const isOneKind = onlyOrNil(left.type, kind) && onlyOrNil(right.type, kind);
  if (!isOneKind)
    return dynamicOperation(e, node, ORDER_HELPERS[operator], [left, right], [], BOOLEAN_TYPE, ["boolean"]);
  // The message names both operands, so it cannot be worded beforehand if either may be nil.
  if (may(left.type, NIL) && (may(right.type, NIL) || !isRightQuiet))
    return boolean(applied(e.use(ORDER_HELPERS[operator]), [left, right], e.site(line)));
  const name = kind === TEXT ? "string" : "number";
  const [a, b] = [left, right].map((code, side) => {
    const isFirst = (side === 0) === operator.startsWith("<");
    const present = required(e, code, line, `attempt to compare ${isFirst ? `nil with ${name}` : `${name} with nil`}`);
    if (kind === TEXT) return asserted(present, ["string"]);
    // Rounding a large integer cannot carry it past a small number.
    const isOtherSmall = within((side === 0 ? right : left).type, -SAFE, SAFE);
    return (isOtherSmall ? present.float?.(false) : undefined) ?? comparable(e, present);
  });
  const test = infix(a, operator, b, RELATION);
  // TypeScript would read `a < b, c > (d)` as a call with type arguments.
  return boolean(operator === ">" && test.text.includes("> (") ? atom(`(${test.text})`) : test);
}

export function emitComparison(e: Emitter, node: Binary, operands: Operands): Code {
  const isEquality = node.operator === "==" || node.operator === "~=";
  return isEquality ? emitEquality(e, node, operands.left, operands.right) : emitOrder(e, node, operands);
}
