/** Moves values between representations, and checks them where an operation needs more than is known. */
import type { Slot } from "../../analysis/facts/facts.js";
import {
  BOOLEAN,
  FALSE,
  FLOAT,
  FLOAT_TYPE,
  FUNCTION,
  fitsNumber,
  INT,
  isSafeInteger,
  masked,
  may,
  NIL,
  NUMBER,
  only,
  PRESENT,
  TABLE,
  THREAD,
  type Type,
} from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { asserted, type Code, isNilLiteral, NIL_CODE, reworded, typed } from "./code.js";
import type { Context } from "./context.js";
import { truthKind } from "./type-tests.js";
import { admitsUndefined, has, joined, T, without } from "./unions.js";

/** Lua and JavaScript agree on which of these are true. */
const SAME_TRUTH = NIL | BOOLEAN | TABLE | FUNCTION | THREAD;

/** A float, or a plain number that may stand for an integer. */
export function rawFloat(operand: ts.Operand, type: Type = FLOAT_TYPE): Code {
  return typed(operand, type, may(type, INT) ? T.number : T.Float, true);
}

/** A value read from a slot, where the analysis may know it better than the slot's type. */
export function fromSlot(
  cx: Context,
  read: ts.Operand,
  slot: Slot,
  type: Type,
  declared = cx.types.ofSlot(slot),
): Code {
  return typed(read, type, declared, slot.isRaw);
}

/** Lets TypeScript know all that the analysis does. */
export function narrowed(cx: Context, code: Code): Code {
  return asserted(code, cx.types.of(code.type, code.isRaw));
}

function withNumbers(declared: ts.Union, numbers: ts.Union): ts.Union {
  return joined(
    ...declared.map((member) => (has([member], [...T.Float, ...T.number, ...T.Long, ...T.Num]) ? numbers : [member])),
  );
}

/** A plain number counts as a float: nothing can tell, or it would not be plain. */
export function toDynamic(cx: Context, code: Code): Code {
  if (!code.isRaw) return code;
  const { low, high } = code.type;
  const needsNoBox = !may(code.type, FLOAT) || (low === high && !Number.isSafeInteger(low));
  return needsNoBox
    ? typed(code, code.type, code.declared)
    : typed(cx.helper("box", code), code.type, withNumbers(code.declared, T.Num));
}

export function toRaw(cx: Context, code: Code): Code {
  const isNumberAlready = !may(code.type, NUMBER) || isSafeInteger(masked(code.type, NUMBER));
  if (code.isRaw || isNumberAlready) return typed(code, code.type, code.declared, true);
  if (only(code.type, NUMBER)) return rawFloat(asFloat(cx, code), code.type);
  return typed(cx.helper("plainOf", code), code.type, withNumbers(code.declared, T.number), true);
}

export function toSlot(cx: Context, code: Code, slot: Slot, declared = cx.types.ofSlot(slot)): Code {
  if (isNilLiteral(code) && !admitsUndefined(declared)) return reworded(code, ts.present(code), declared);
  return asserted(slot.isRaw ? toRaw(cx, code) : toDynamic(cx, code), declared);
}

/** Raises Lua's error if the value is nil. */
export function required(cx: Context, code: Code, line: number, message: string): Code {
  if (!may(code.type, NIL)) return code;
  const checked = ts.call(cx.use("need"), [code], cx.site(line, ["", message]));
  return typed(checked, masked(code.type, PRESENT), without(code.declared, T.undefined), code.isRaw);
}

/** A number as a JavaScript number. */
export function asFloat(cx: Context, code: Code): Code {
  if (code.isRaw || isSafeInteger(code.type)) return asserted(code, T.Float);
  return rawFloat(code.float?.(false) ?? cx.helper("toFloat", asserted(code, T.Num)), code.type);
}

/** A number as something that JavaScript's `<` compares exactly. */
export function comparable(cx: Context, code: Code): Code {
  if (code.isRaw || only(code.type, INT)) return asserted(code, T.Long);
  return fitsNumber(code.type) ? asFloat(cx, code) : reworded(code, cx.helper("unbox", asserted(code, T.Num)), T.Long);
}

/** TypeScript takes a bare test of a function or a literal for a mistake. */
export function isOwnTest({ type }: Code): boolean {
  return only(type, SAME_TRUTH) && !may(type, FUNCTION) && may(type, NIL | BOOLEAN) && may(type, PRESENT);
}

/** A test that TypeScript narrows by. `kind` is as `typeof` has it. */
export function isOfKind(cx: Context, code: Code, kind: string): ts.Operand {
  const mayBeWide = kind === "number" && has(code.declared, [...T.Long, ...T.Num, ...T.Value]);
  return mayBeWide ? cx.helper("isNumber", code) : ts.binary(ts.unary("typeof", code), "===", ts.literal(kind));
}

/** Something that JavaScript finds true exactly when Lua finds the value true. */
export function truthOf(cx: Context, code: Code): ts.Operand {
  if (isOwnTest(code)) return code;
  const kind = truthKind(code.type);
  if (kind !== undefined) return isOfKind(cx, code, kind);
  return may(code.type, FALSE) || code.type.bits === 0 || !may(code.type, NIL)
    ? cx.helper("truthy", code)
    : ts.binary(code, "!==", NIL_CODE);
}
