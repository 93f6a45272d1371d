/** Operations that fail on every value that can reach them. */
import { append } from "../../analysis/flow/world.js";
import {
  BOOLEAN,
  masked,
  may,
  NIL,
  NUMBER,
  only,
  onlyOrNil,
  TABLE,
  TEXT,
  type Type,
  within,
} from "../../analysis/values/types.js";
import type { Expression } from "../../syntax/tree.js";
import { conditionsOf, isDead, isOrdering, mentions, truthOf } from "../values/conditions.js";
import { type Demand, describeDemand, type Fault, faultOf, isMeantToWrap } from "../values/demands.js";
import type { Refusal } from "../values/refusals.js";
import { fixedValue, isTrusted, originsOf, parameterOf } from "../values/sources.js";
import { isPickedOnly } from "./names.js";
import type { Review } from "./review.js";

/** Others wrap around, which a moving value may count on. */
const STRICT_RANGES = /^(?:mode|rnd|mousebutton)$/;

function hintFor({ facts }: Review, { operand, user, code, hint }: Demand, fault: Fault): string {
  const type = facts.typeOf(operand);
  if (fault.kind === "fraction") return "Round it with `flr`, or divide with `//`.";
  if (type.bits === NIL) return "Give it a value first.";
  if (hint !== undefined) return hint;
  if (code === "bad-concatenation" && may(type, BOOLEAN)) return 'Use `tostring(value)`, or `value and "ON" or "OFF"`.';
  if (code === "bad-comparison" && isOrdering(operand)) return "Comparisons don't chain: write `a < b and b < c`.";
  if (code === "bad-comparison" && !may(type, TABLE | BOOLEAN)) return "Lua does not convert here. Use `tonumber`.";
  if (may(type, TEXT) && user.kind === "binary" && user.operator === "+") return "Strings are joined with `..`.";
  if (
    code !== "bad-call" &&
    code !== "bad-index" &&
    type.objects.some(({ kind }) => kind === "closure" || kind === "builtin")
  )
    return "To get a function's result, call it: add `()`.";
  return may(type, TABLE) && code !== "bad-call"
    ? "Use one of its fields, or its length with `#`."
    : "See what is stored in it.";
}

/** Whether the code spells out the nil, as opposed to the analysis having seen no value arrive. */
function isPlainlyNil(review: Review, operand: Expression): boolean {
  const isUpdate = (origin: Expression): boolean => origin.kind === "binary" && mentions(review, origin, operand);
  return originsOf(review, operand).every(
    (origin) => origin !== undefined && (origin.kind === "nil" || isUpdate(origin)),
  );
}

function isOutOfRange(review: Review, demand: Demand): boolean {
  const { facts, places } = review;
  const { operand, user } = demand;
  const type = facts.typeOf(operand);
  if (isMeantToWrap(demand, { type, node: operand })) return false;
  if (type.low !== type.high && !places.isCallOf(user, STRICT_RANGES)) return false;
  return !conditionsOf(review, user).some(
    ({ test, holds }) =>
      mentions(review, test, operand) || truthOf(review, test, (node) => facts.typeOf(node)) === !holds,
  );
}

/** In `name = name + "s"`, the numbers that `name` seems to hold come from the sum, which fails. */
function typeOnArrival(review: Review, { operand, user, code }: Demand): Type {
  const { facts } = review;
  const type = facts.typeOf(operand);
  if (code !== "bad-arithmetic" || !may(type, TEXT) || !may(type, NUMBER)) return type;
  const origins = originsOf(review, operand);
  const isText =
    origins.includes(user as Expression) &&
    origins.every((origin) => origin === user || (origin && only(facts.typeOf(origin), TEXT)));
  return isText ? masked(type, TEXT) : type;
}

/** How a demand fails, if the mistake is its own. */
function ownFault(review: Review, demand: Demand): Fault | undefined {
  const { operand, need } = demand;
  const type = typeOnArrival(review, demand);
  const fault = faultOf(review, need, { type, node: operand });
  if (fault === undefined || isDead(review, operand) || !isTrusted(review, operand)) return undefined;
  // What a library's handler is given depends on the key that picks it.
  if (parameterOf(review.names.local(operand)) && isPickedOnly(review, operand)) return undefined;
  if (operand.kind === "index" && !isTrusted(review, operand.key)) return undefined;
  const isShown =
    fault.kind === "range" ? isOutOfRange(review, demand) : type.bits !== NIL || isPlainlyNil(review, operand);
  return isShown ? fault : undefined;
}

export function reportFault(review: Review, { demand, fault }: Refusal): void {
  const { operand, user } = demand;
  const quote = review.outline.quote(operand);
  const message = `${describeDemand(demand, fault)}, but ${quote === `\`${fault.is}\`` ? "gets" : `${quote} is`} ${fault.is}`;
  review.report(
    user,
    fault.kind === "range" ? "out-of-range" : demand.code,
    message,
    hintFor(review, demand, fault),
    operand,
  );
}

/** One of the numbers that a loop counts through or a table lists is out of range, though others are not. */
function checkEachValue(review: Review, demand: Demand): void {
  const { facts, names, outline, places } = review;
  const { operand, need, user } = demand;
  const root = operand.kind === "index" ? operand.object : operand;
  if (need.range === undefined || within(facts.typeOf(operand), ...need.range)) return;
  if (isMeantToWrap(demand, { type: facts.typeOf(operand) })) return;
  const loop = names.local(operand)?.declaredBy;
  const isCounted = loop?.kind === "numericFor" && loop.step === undefined && places.isCallOf(user, STRICT_RANGES);
  // A negative entry is most likely a marker.
  const isEntry = (origin: Expression | undefined): boolean =>
    origin?.kind === "integer" && origin.value > 0 && outline.parentOf(origin)?.kind === "table";
  const values = isCounted ? [loop.first, loop.limit] : originsOf(review, operand).filter(isEntry);
  for (const value of values) {
    const fault =
      value && fixedValue(review, value) !== undefined
        ? faultOf(review, need, { type: facts.typeOf(value) })
        : undefined;
    if (
      !value ||
      !fault ||
      review.isSettled(user) ||
      conditionsOf(review, user).some(({ test }) => mentions(review, test, root))
    )
      continue;
    const message = `${describeDemand(demand, fault)} on ${outline.placeOf(user, value)}, but gets ${fault.is}`;
    review.report(isCounted ? user : value, "out-of-range", message, demand.hint ?? "", isCounted ? operand : value);
  }
}

/** Arithmetic converts a numeral, and the bitwise operators do not. */
function checkBits(review: Review, { operand, user, need }: Demand): void {
  const isBitwise = (user.kind === "binary" || user.kind === "unary") && /^(?:[&|~]|<<|>>)$/.test(user.operator);
  const type = review.facts.typeOf(operand);
  if (!isBitwise || !onlyOrNil(type, TEXT) || may(review.facts.metamethod(type, need.event ?? ""), ~NIL)) return;
  const message = `\`${user.operator}\` needs an integer, but ${review.outline.quote(operand)} is a string`;
  const hint = "A bitwise operator does not convert a numeral. Use `tonumber`.";
  if (isTrusted(review, operand)) review.report(user, "bad-arithmetic", message, hint, operand);
}

export function checkOperands(review: Review): void {
  const byLiteral = new Map<Expression | undefined, Refusal[]>();
  for (const demand of review.demands.values()) {
    const fault = ownFault(review, demand);
    if (fault === undefined) {
      checkEachValue(review, demand);
      checkBits(review, demand);
      continue;
    }
    const [origin, ...others] = originsOf(review, demand.operand);
    const isLiteral = others.length === 0 && ["string", "integer"].includes(origin?.kind ?? "");
    append(byLiteral, isLiteral ? origin : undefined, { demand, fault });
  }
  for (const [literal, refusals] of byLiteral) {
    const lines = [...new Set(refusals.map(({ demand }) => demand.operand.line))];
    if (literal === undefined || lines.length < 2) {
      for (const refusal of refusals) reportFault(review, refusal);
      continue;
    }
    // One value that fails in many places is the mistake itself.
    const [{ demand, fault }] = refusals;
    const message = `${review.outline.quote(literal)} goes where ${describeDemand(demand, fault)}`;
    review.report(
      literal,
      fault.kind === "range" ? "out-of-range" : demand.code,
      message,
      `It fails on lines ${lines.join(", ")}.`,
    );
  }
}
