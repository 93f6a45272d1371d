/** The places where Lua or the console takes only some values. */
import { EVENTS } from "../../analysis/flow/expressions.js";
import {
  FUNCTION,
  masked,
  may,
  NIL,
  NUMBER,
  only,
  onlyOrNil,
  PRESENT,
  TABLE,
  TEXT,
  type Type,
  UNKNOWN,
} from "../../analysis/values/types.js";
import {
  argumentsOf,
  type Binary,
  type Expression,
  isCall,
  isEquality,
  isLogical,
  type SyntaxNode,
} from "../../syntax/tree.js";
import type { Code } from "../catalogue.js";
import { isOrdering, otherSide } from "./conditions.js";
import { hasFraction, isWord } from "./evidence.js";
import { describeKinds, listedStrings } from "./kinds.js";
import type { Knowledge } from "./knowledge.js";
import { conversionsOf, NEEDS, type Need, parametersOf, usageHint } from "./parameters.js";
import type { AnyCall } from "./places.js";

export interface Demand {
  readonly operand: Expression;
  readonly user: SyntaxNode;
  readonly need: Need;
  readonly code: Code;
  /** Who demands, as the subject of a sentence. */
  readonly subject: string;
  readonly hint?: string;
}

/** A value on its way to a demand. */
export interface Value {
  readonly type: Type;
  /** The expression that gives it, if there is one. */
  readonly node?: Expression;
}

/** How a value fails a need. */
export interface Fault {
  readonly kind: "type" | "fraction" | "range";
  /** What the value is, for a message. */
  readonly is: string;
}

const INDEXED: Need = { kinds: TABLE | TEXT, wants: "a table" };
const CALLED: Need = { kinds: FUNCTION, wants: "a function", event: "__call" };
const MEASURED: Need = { kinds: TABLE | TEXT, wants: "a table or a string" };

function hasEvent({ facts }: Knowledge, type: Type, event: string | undefined): boolean {
  const events = event === "__le" ? [event, "__lt"] : event === undefined ? [] : [event];
  return events.some((name) => may(facts.metamethod(masked(type, TABLE | TEXT), name), PRESENT));
}

/** Only where no value that it may be will do. */
export function faultOf(review: Knowledge, need: Need, { type, node }: Value): Fault | undefined {
  if (type.bits === 0 || may(type, UNKNOWN) || hasEvent(review, type, need.event)) return undefined;
  // The analysis adds nil freely, so nil speaks for a value only where it stands alone.
  if (!may(type, type.bits === NIL ? need.kinds : need.kinds & PRESENT)) {
    const mayConvert = need.takesNumerals && may(type, TEXT) && !(node && isWord(review, node));
    return mayConvert ? undefined : { kind: "type", is: describeKinds(type) };
  }
  if (!onlyOrNil(type, NUMBER)) return undefined;
  const { range } = need;
  if (range && (Math.trunc(type.high) < range[0] || Math.trunc(type.low) > range[1]))
    return {
      kind: "range",
      is:
        type.low === type.high ? `${type.low}` : type.high < range[0] ? `at most ${type.high}` : `at least ${type.low}`,
    };
  return need.isInteger && node && hasFraction(review, node)
    ? { kind: "fraction", is: "a number with a fraction" }
    : undefined;
}

/** "`+` needs a number" */
export function describeDemand({ subject, need }: Demand, fault: Fault): string {
  const range = need.range?.join(" to ").replace("to Infinity", "or more");
  return `${subject} needs ${fault.kind === "range" ? range : need.wants}`;
}

/** Cutting a number to a byte is a common way to split it, or to store its sign. */
export function isMeantToWrap({ operand, need }: Demand, { type, node }: Value): boolean {
  const isByte = "name" in need && /^(?:value|row\d)$/.test(`${need.name}`);
  return isByte && (node !== operand || node.kind !== "integer" || type.low < 0);
}

function operandDemand(review: Knowledge, user: Binary, operand: Expression): Demand | undefined {
  if (isLogical(user) || isEquality(user)) return undefined;
  const { operator } = user;
  const event = EVENTS[operator as keyof typeof EVENTS];
  const other = review.facts.typeOf(otherSide(user, operand));
  if (other.bits === 0 || may(other, UNKNOWN) || hasEvent(review, other, event)) return undefined;
  const base = { operand, user, subject: `\`${operator}\`` };
  if (operator === "..")
    return { ...base, code: "bad-concatenation", need: { ...NEEDS.string, wants: "a string or a number", event } };
  if (!isOrdering(user)) {
    const isBitwise = /^[&|~<>]/.test(operator);
    return { ...base, code: "bad-arithmetic", need: { ...(isBitwise ? NEEDS.integer : NEEDS.number), event } };
  }
  const kinds = [NUMBER, TEXT].find((kind) => onlyOrNil(other, kind)) ?? NUMBER | TEXT;
  const subject = kinds === (NUMBER | TEXT) ? base.subject : `${base.subject} with ${describeKinds(other)}`;
  return {
    ...base,
    subject,
    code: "bad-comparison",
    need: { kinds, wants: kinds === (NUMBER | TEXT) ? "numbers or strings" : "another", event },
  };
}

function argumentDemands(review: Knowledge, user: AnyCall): Demand[] {
  const name = review.places.libraryCallee(user);
  if (name === undefined || (name === "load" && review.facts.cart.loadsChunks)) return [];
  const args = argumentsOf(user);
  const hint = usageHint(name, args.length);
  const demands = parametersOf(name, args.length)
    .slice(0, args.length)
    .map((need, position): Demand => {
      const subject = `argument ${position + 1} of \`${name}\` (${need.name})`;
      // `print` takes x and y both, or neither.
      const partner = name === "print" && position > 0 ? args[3 - position] : undefined;
      const kinds = partner && !may(review.facts.typeOf(partner), NIL) ? need.kinds & PRESENT : need.kinds;
      return { operand: args[position], user, need: { ...need, kinds }, code: "argument-type", subject, hint };
    });
  const type = args.length > 0 && name === "string.format" ? review.facts.typeOf(args[0]) : undefined;
  const formats = type && only(type, TEXT) ? listedStrings(type) : undefined;
  const conversions = formats?.length === 1 ? conversionsOf(formats[0]).slice(0, args.length - 1) : [];
  return conversions.reduce(
    (all, { text, need }, position) =>
      all.concat({
        operand: args[position + 1],
        user,
        need,
        code: "format-mismatch",
        subject: `\`${text}\``,
        hint: "`%s` takes any value.",
      }),
    demands,
  );
}

function demandsOf(review: Knowledge, user: SyntaxNode): (Demand | undefined)[] {
  const demand = (operand: Expression, need: Need, code: Code, subject: string): Demand => ({
    operand,
    user,
    need,
    code,
    subject,
  });
  if (isCall(user)) {
    const head =
      user.kind === "call"
        ? demand(user.callee, CALLED, "bad-call", "a call")
        : demand(user.object, INDEXED, "bad-index", "a method call");
    return [head, ...argumentDemands(review, user)];
  }
  switch (user.kind) {
    case "binary":
      return [operandDemand(review, user, user.left), operandDemand(review, user, user.right)];
    case "unary":
      if (user.operator === "#") return [demand(user.operand, MEASURED, "bad-length", "`#`")];
      if (user.operator === "not") return [];
      return [
        demand(
          user.operand,
          { ...NEEDS.number, event: user.operator === "-" ? "__unm" : "__bnot" },
          "bad-arithmetic",
          `\`${user.operator}\``,
        ),
      ];
    case "index": {
      if (!review.places.isTarget(user)) return [demand(user.object, INDEXED, "bad-index", "indexing")];
      const key = demand(user.key, { kinds: PRESENT, wants: "a value" }, "bad-index", "a key that is stored under");
      return [demand(user.object, NEEDS.table, "bad-index", "storing a field"), key];
    }
    case "numericFor":
      return [user.first, user.limit, user.step].map(
        (bound) => bound && demand(bound, NEEDS.number, "bad-loop", "a counting `for`"),
      );
    case "genericFor":
      return [
        {
          ...demand(user.values[0], CALLED, "bad-loop", "`for … in`"),
          hint: "Step through a table with `ipairs(t)` or `pairs(t)`.",
        },
      ];
    default:
      return [];
  }
}

/** In `ink(hot and "red" or 7)`, each literal must do by itself. */
function choicesOf(demand: Demand): Demand[] {
  const { operand, code } = demand;
  if (!isLogical(operand) || operand.operator !== "or" || code === "bad-comparison") return [];
  const choices = [operand.right, ...(isLogical(operand.left) ? [operand.left.right] : [])];
  return choices
    .filter(({ kind }) => kind === "string" || kind === "integer")
    .map((choice) => ({ ...demand, operand: choice }));
}

export function findDemands(review: Knowledge): Map<SyntaxNode, Demand> {
  const demands = review.outline.nodes.flatMap((node) => demandsOf(review, node));
  const all = demands.flatMap((demand) => (demand ? [demand, ...choicesOf(demand)] : []));
  return new Map(all.map((demand) => [demand.operand, demand]));
}
