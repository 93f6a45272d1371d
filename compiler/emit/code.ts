/** An emitted expression, with what is known of its value and what TypeScript believes of it. */
import { ANY, NIL_TYPE, type Type } from "../analysis/types.js";
import { typeSyntax } from "./marks.js";

/** JavaScript's levels of precedence, loosest first. */
export const COMMA = 1;
export const ASSIGN = 2;
export const NULLISH = 3;
export const OR = 4;
export const AND = 5;
export const BIT_OR = 6;
export const BIT_XOR = 7;
export const BIT_AND = 8;
export const EQUALITY = 9;
export const RELATION = 10;
export const SHIFT = 11;
export const SUM = 12;
export const PRODUCT = 13;
export const PREFIX = 14;
export const POSTFIX = 15;

export interface Text {
  readonly text: string;
  readonly precedence: number;
}

/** The members of a TypeScript union. */
export type Union = readonly string[];

export interface Code extends Text {
  readonly type: Type;
  /** Whether its floats are plain numbers even when they are whole. */
  readonly isRaw: boolean;
  readonly declared: Union;
  /** A cheaper expression for the low 32 bits of an integer. Only one of the two may be used. */
  readonly low32?: () => Text;
  /** The same for its remainder by a positive constant. */
  readonly remainder?: (divisor: string) => Text;
  /** The same for its value as a float, or for the absolute value of that. */
  readonly float?: (isAbsolute: boolean) => Text | undefined;
  /** The variable that evaluating it leaves its value in. */
  readonly savedAs?: string;
  /** Set for a bare operator, so that `x = x + y` can become `x += y`. */
  readonly operation?: readonly [left: string, operator: string, right: string];
}

export const VALUE: Union = ["Value"];
export const NIL_CODE: Code = {
  text: "undefined",
  precedence: POSTFIX,
  type: NIL_TYPE,
  isRaw: false,
  declared: ["undefined"],
};

export function atom(text: string): Text {
  return { text, precedence: POSTFIX };
}

export function typed({ text, precedence }: Text, type: Type, declared: Union, isRaw = false): Code {
  return { text, precedence, type, isRaw, declared };
}

/** The same value in other words. */
export function reworded(code: Code, text: Text, declared = code.declared): Code {
  return typed(text, code.type, declared, code.isRaw);
}

export function dynamic(text: Text, type: Type = ANY): Code {
  return typed(text, type, VALUE);
}

/** The text, in parentheses if it binds less tightly than the place needs. */
export function at(precedence: number, { text, precedence: own }: Text): string {
  return own < precedence ? `(${text})` : text;
}

export function infix(left: Text, operator: string, right: Text, precedence: number): Text {
  // Readers should not need to know how JavaScript ranks its bit operators.
  const isBitwise = precedence >= BIT_OR && precedence <= BIT_AND;
  const operands = isBitwise || precedence === SHIFT ? PREFIX : precedence;
  const first = at(left.precedence === precedence ? precedence : operands, left);
  return { text: `${first} ${operator} ${at(Math.max(operands, precedence + 1), right)}`, precedence };
}

export function prefix(operator: string, operand: Text): Text {
  const text = at(PREFIX, operand);
  return { text: text.startsWith(operator) && operator === "-" ? `-(${text})` : operator + text, precedence: PREFIX };
}

export function list(items: readonly Text[]): string {
  return items.map((item) => at(ASSIGN, item)).join(", ");
}

/** `mark` is the site of a call that may fail. */
export function applied(callee: string, args: readonly Text[], mark = ""): Text {
  return atom(`${callee}${mark}(${list(args)})`);
}

export function conditional(test: Text, yes: Text, no: Text): Text {
  return { text: `${at(NULLISH, test)} ? ${at(NULLISH, yes)} : ${at(ASSIGN, no)}`, precedence: ASSIGN };
}

export function firstPresent(options: readonly Text[]): Text {
  const operands = options.map((option) => at(option.precedence === NULLISH ? NULLISH : BIT_OR, option));
  return options.length === 1 ? options[0] : { text: operands.join(" ?? "), precedence: NULLISH };
}

export function assignment(target: string, value: Text): Text {
  return { text: `${target} = ${at(ASSIGN, value)}`, precedence: ASSIGN };
}

/** The value, after some things that are evaluated first. */
export function after(steps: readonly Text[], code: Code): Code {
  return steps.length === 0 ? code : reworded(code, { text: list([...steps, code]), precedence: COMMA });
}

/** A name or a literal, which can be repeated freely. */
export function isSimple({ text }: Text): boolean {
  return text.length < 80 && /^(?:[\w$]+|-?[\d.]+|"(?:[^"\\]|\\.)*")$/.test(text);
}

export function isLiteral(code: Text): boolean {
  return isSimple(code) && /^(?:[-\d"]|undefined$|true$|false$)/.test(code.text);
}

export function unionText(members: Union): string {
  if (members.length === 0) return "never";
  return members.map((member) => (members.length > 1 && member.startsWith("(") ? `(${member})` : member)).join(" | ");
}

export function annotation(members: Union): string {
  return typeSyntax(`: ${unionText(members)}`);
}

export function joinedUnion(...unions: Union[]): Union {
  const members = new Set(unions.flat());
  return members.has("Value") ? VALUE : [...members];
}

const NUMBER_RANKS = new Map([
  ["Int", 0],
  ["Float", 0],
  ["Long", 1],
  ["Num", 2],
]);

/** The aliases of signatures, and no other types, have names that end so. */
export function isFunctionType(member: string): boolean {
  return member.startsWith("(") || /^\w*Function\d*$/.test(member);
}

function admits(target: Union, member: string): boolean {
  if (target.includes(member)) return true;
  if (member === "unknown" || member === "void") return false;
  if (target.includes("AnyFunction") && isFunctionType(member)) return true;
  const rank = NUMBER_RANKS.get(member);
  return (
    target.includes("Value") || (rank !== undefined && target.some((other) => (NUMBER_RANKS.get(other) ?? -1) >= rank))
  );
}

export function isAssignable(source: Union, target: Union): boolean {
  return source.every((member) => admits(target, member));
}

/** Tells TypeScript what the analysis has proved, with the mildest assertion that will do. */
export function asserted(code: Code, target: Union): Code {
  const { declared } = code;
  if (isAssignable(declared, target)) return code;
  const present = declared.filter((member) => member !== "undefined");
  if (present.length > 0 && isAssignable(present, target))
    return reworded(code, atom(at(POSTFIX, code) + typeSyntax("!")), present);
  const isNarrowing =
    declared.includes("unknown") || target.some((member) => member !== "undefined" && admits(declared, member));
  const cast = typeSyntax(`${isNarrowing ? "" : " as unknown"} as ${unionText(target)}`);
  return reworded(code, { text: at(RELATION + 1, code) + cast, precedence: ASSIGN }, target);
}
