/** A lowered expression, with what is known of its value and what TypeScript believes of it. */
import { propertyOf } from "../../../runtime/lua/keys.js";
import { ANY, NIL_TYPE, type Type } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { contains, withoutAssertions } from "../../output/walk.js";
import { admits, has, isAssignable, spelledOut, T, without } from "./unions.js";

export interface Code {
  readonly expression: ts.Expression;
  readonly type: Type;
  /** Whether its floats are plain numbers even when they are whole. */
  readonly isRaw: boolean;
  readonly declared: ts.Union;
  /** A cheaper expression for the low 32 bits of an integer. Only one of the two may be used. */
  readonly low32?: () => ts.Operand;
  /** The same for its remainder by a positive constant. */
  readonly remainder?: (divisor: number) => ts.Operand;
  /** The same for its value as a float, or for the absolute value of that. */
  readonly float?: (isAbsolute: boolean) => ts.Operand | undefined;
  /** The variable that evaluating it leaves its value in. */
  readonly savedAs?: string;
}

/** A longer string is kept in a variable rather than written twice. */
const LONGEST_REPEATED_STRING = 76;

export function typed(operand: ts.Operand, type: Type, declared: ts.Union, isRaw = false): Code {
  return { expression: ts.nodeOf(operand), type, isRaw, declared };
}

export const NIL_CODE: Code = typed(ts.literal(undefined), NIL_TYPE, T.undefined);

/** The same value in other words. */
export function reworded(code: Code, operand: ts.Operand, declared = code.declared): Code {
  return typed(operand, code.type, declared, code.isRaw);
}

export function dynamic(operand: ts.Operand, type: Type = ANY): Code {
  return typed(operand, type, T.Value);
}

export function int(operand: ts.Operand, type: Type): Code {
  return typed(operand, type, T.Int);
}

/** The value, after some things that are evaluated first. */
export function after(steps: readonly ts.Operand[], code: Code): Code {
  return steps.length === 0 ? code : reworded(code, ts.chain(",", [...steps, code]));
}

/** The property that holds a Lua key. */
export function field(table: ts.Operand, key: string, site?: ts.Member["site"]): ts.Member {
  return ts.member(table, propertyOf(key), site);
}

export function literalOf(operand: ts.Operand): ts.Literal | undefined {
  const node = withoutAssertions(ts.nodeOf(operand));
  return node.kind === "literal" ? node : undefined;
}

export function isNilLiteral(operand: ts.Operand): boolean {
  const literal = literalOf(operand);
  return literal !== undefined && literal.value === undefined;
}

/** A name or a literal, which can be repeated freely. */
export function isSimple(operand: ts.Operand): boolean {
  const node = withoutAssertions(ts.nodeOf(operand));
  if (node.kind !== "literal") return node.kind === "name";
  return typeof node.value !== "string" || node.value.length <= LONGEST_REPEATED_STRING;
}

export function isLiteral(operand: ts.Operand): boolean {
  return literalOf(operand) !== undefined && isSimple(operand);
}

/** Whether it has an operation that can raise an error or run the cart's code. */
export function mayFail(operand: ts.Operand): boolean {
  return contains(ts.nodeOf(operand), (node) => "site" in node && node.site !== undefined);
}

/** Tells TypeScript what the analysis has proved, with the mildest assertion that will do. */
export function asserted(code: Code, target: ts.Union): Code {
  const { declared } = code;
  if (isAssignable(declared, target)) return code;
  const present = without(declared, T.undefined);
  if (present.length > 0 && isAssignable(present, target)) return reworded(code, ts.present(code), present);
  const isNarrowing =
    has(declared, T.unknown) ||
    present.some((member) => admits(target, member)) ||
    spelledOut(without(target, T.undefined)).some((member) => admits(declared, member));
  return reworded(code, ts.cast(isNarrowing ? code : ts.cast(code, T.unknown), target), target);
}
