/** Moves values between representations, and checks them where an operation needs more than is known. */
import type { Slot } from "../analysis/facts.js";
import {
  BOOLEAN,
  FALSE,
  FLOAT,
  FLOAT_TYPE,
  FUNCTION,
  INT,
  isSafeInteger,
  masked,
  may,
  NIL,
  NUMBER,
  only,
  PRESENT,
  STRAY,
  TABLE,
  THREAD,
  type Type,
} from "../analysis/types.js";
import {
  applied,
  asserted,
  atom,
  type Code,
  EQUALITY,
  infix,
  joinedUnion,
  reworded,
  type Text,
  typed,
  type Union,
} from "./code.js";
import type { Emitter } from "./context.js";

/** Lua and JavaScript agree on which of these are true. */
export const SAME_TRUTH = NIL | BOOLEAN | TABLE | FUNCTION | THREAD;

/** Whether a value of this type may go without boxes. */
export function suitsRaw(type: Type): boolean {
  return may(type, FLOAT) && !may(type, INT | STRAY);
}

export function rawFloat(text: Text, type: Type = FLOAT_TYPE): Code {
  return typed(text, type, ["Float"], true);
}

/** A value read from a slot, where the analysis may know it better than the slot's type. */
export function fromSlot(e: Emitter, text: Text, slot: Slot, type: Type, declared: Union = e.types.ofSlot(slot)): Code {
  return typed(text, type, declared, slot.isRaw);
}

/** Lets TypeScript know all that the analysis does. */
export function narrowed(e: Emitter, code: Code): Code {
  return asserted(code, e.types.of(code.type, code.isRaw));
}

function withNumbers(declared: Union, name: string): Union {
  return joinedUnion(declared.map((member) => (member === "Float" || member === "Num" ? name : member)));
}

export function toDynamic(e: Emitter, code: Code): Code {
  if (!code.isRaw) return code;
  const { low, high } = code.type;
  const needsNoBox = !may(code.type, FLOAT) || (low === high && !Number.isSafeInteger(low));
  return needsNoBox
    ? typed(code, code.type, code.declared)
    : typed(e.helper("box", code), code.type, withNumbers(code.declared, "Num"));
}

export function toRaw(e: Emitter, code: Code): Code {
  if (code.isRaw || !may(code.type, FLOAT | STRAY)) return typed(code, code.type, code.declared, true);
  if (only(code.type, NUMBER)) return rawFloat(e.helper("toFloat", asserted(code, ["Num"])), code.type);
  // It is no bigint, though TypeScript cannot tell.
  return typed(
    e.helper("unbox", code),
    code.type,
    code.declared.includes("Value") ? code.declared : withNumbers(code.declared, "Long"),
    true,
  );
}

export function toSlot(e: Emitter, code: Code, slot: Slot, declared: Union = e.types.ofSlot(slot)): Code {
  return asserted(slot.isRaw ? toRaw(e, code) : toDynamic(e, code), declared);
}

/** Raises Lua's error if the value is nil. */
export function required(e: Emitter, code: Code, line: number, message: string): Code {
  if (!may(code.type, NIL)) return code;
  const checked = applied(e.use("need"), [code], e.site(line, ["", message]));
  return typed(
    checked,
    masked(code.type, PRESENT),
    code.declared.filter((member) => member !== "undefined"),
    code.isRaw,
  );
}

/** A number as a JavaScript number. */
export function asFloat(e: Emitter, code: Code): Code {
  if (code.isRaw || isSafeInteger(code.type)) return asserted(code, ["Float"]);
  return rawFloat(code.float?.(false) ?? e.helper("toFloat", asserted(code, ["Num"])), code.type);
}

/** A number as something that JavaScript's `<` compares exactly. */
export function comparable(e: Emitter, code: Code): Code {
  if (code.isRaw || only(code.type, INT)) return asserted(code, ["Long"]);
  return reworded(code, e.helper("unbox", asserted(code, ["Num"])), ["Long"]);
}

/** Something that JavaScript finds true exactly when Lua finds the value true. */
export function truthOf(e: Emitter, code: Code): Text {
  // TypeScript takes a bare test of a function or a literal for a mistake.
  const isPlainTest =
    only(code.type, SAME_TRUTH) &&
    !may(code.type, FUNCTION) &&
    may(code.type, NIL | BOOLEAN) &&
    may(code.type, PRESENT);
  if (isPlainTest) return code;
  return may(code.type, FALSE) || code.type.bits === 0 || !may(code.type, NIL)
    ? e.helper("truthy", code)
    : infix(code, "!==", atom("undefined"), EQUALITY);
}
