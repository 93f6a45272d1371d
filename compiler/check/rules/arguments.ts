/** Arguments that the cart's own functions cannot do with. The call is blamed, not the line that fails. */
import { BOOLEAN, NIL, NUMBER, TABLE, TEXT } from "../../analysis/values/types.js";
import { argumentsOf, type Expression, type FunctionExpression } from "../../syntax/tree.js";
import { faultOf } from "../values/demands.js";
import { kindsOf } from "../values/kinds.js";
import type { AnyCall, Receiver } from "../values/places.js";
import { describeRefusal, NIL_VALUE, type Refusal, Trail } from "../values/refusals.js";
import { followsFromReported } from "../values/sources.js";
import { argumentCount, entrancesOf, isWritten, signatureOf } from "./calls.js";
import type { Extras, Review } from "./review.js";

/** What a parameter's name says that it holds. */
const NAMED_KINDS: readonly [pattern: RegExp, kind: number][] = [
  [
    /(?:^|_)(?:s|str|string|te?xt|name|label|title|msg|message|event|word|caption|prefix|suffix|letter|glyph|char)$/i,
    TEXT,
  ],
  [
    /(?:^|_)(?:[dv]?[xy]\d?|[ijnwh]|row|col|column|count|amount|points|speed|width|height|size|colou?r|ink|tint|pitch|freq|key|damage|steps?)$/i,
    NUMBER,
  ],
  [/^(?:on|flag|enabled|active|ok|is_.*|has_.*)$/i, BOOLEAN],
  [/(?:^|_)(?:list|items|t|self|obj|pos)$/i, TABLE],
];

export function kindNamedBy(name: string): number | undefined {
  return NAMED_KINDS.find(([pattern]) => pattern.test(name))?.[1];
}

function failingAt(review: Review, { demand: { operand } }: Refusal): Extras {
  return isWritten(operand) ? { related: [review.remark(operand, "it fails here")] } : {};
}

function checkMissing(review: Review, call: AnyCall, receiver: Receiver): void {
  const { callee, shift } = receiver;
  for (let position = argumentCount(review, call); position + shift < callee.params.length; position++) {
    const refusal = new Trail(review, NIL_VALUE).fromArgument(call, position);
    if (refusal === undefined) continue;
    const message = `the call of ${signatureOf(review, call, receiver)} gives nothing for \`${callee.params[position + shift].name}\``;
    review.report(
      call,
      "too-few-arguments",
      message,
      `It is then nil, and ${describeRefusal(review, refusal, call)}.`,
      call,
      failingAt(review, refusal),
    );
    for (const arg of call.args) review.settle(arg);
    if (entrancesOf(review, callee).length === 1)
      for (const read of review.names.declared(callee.params[position + shift]).reads) review.settle(read);
    return;
  }
}

/** Where every call agrees on what a parameter is, the fault is more likely in the function. */
function isCallAtFault(
  review: Review,
  callee: FunctionExpression,
  position: number,
  arg: Expression,
  { demand, fault }: Refusal,
): boolean {
  const { facts, names, places, demands } = review;
  const variable = names.declared(callee.params[position]);
  const [given, usual] = [facts.typeOf(arg), facts.variableType(variable)];
  const isSole = places.callers.get(callee)?.length === 1;
  if (fault.kind !== "type")
    return isSole || fault.kind === "fraction" || faultOf(review, demand.need, { type: usual }) === undefined;
  if ((kindsOf(usual) & ~kindsOf(given) & ~NIL) !== 0 || given.bits === NIL) return true;
  const named = kindNamedBy(variable.name);
  const isUsedSo = variable.reads.some((read) => {
    const other = demands.get(read);
    return (
      other !== undefined &&
      other.code !== "bad-concatenation" &&
      faultOf(review, other.need, { type: given, node: arg }) === undefined
    );
  });
  if (!isSole || isUsedSo) return false;
  return named === undefined ? ["string", "integer", "float"].includes(arg.kind) : (named & given.bits) === 0;
}

function checkGiven(review: Review, call: AnyCall, receiver: Receiver, position: number): void {
  const { callee, shift } = receiver;
  const arg = argumentsOf(call)[position];
  const type = review.facts.typeOf(arg);
  if (type.bits === 0 || (type.bits === NIL && arg.kind !== "nil") || (call.kind === "method" && position === 0))
    return;
  const refusal = new Trail(review, { type, node: arg }).fromArgument(call, position);
  if (
    refusal === undefined ||
    !isCallAtFault(review, callee, position + shift, arg, refusal) ||
    followsFromReported(review, arg)
  )
    return;
  const { fault } = refusal;
  if (fault.kind === "range" && type.low !== type.high) return;
  const message = `${signatureOf(review, call, receiver)} cannot take ${fault.is} for \`${callee.params[position + shift].name}\``;
  review.report(
    call,
    fault.kind === "range" ? "out-of-range" : "argument-type",
    message,
    `${describeRefusal(review, refusal, call).replace(/^[a-z]/, (letter) => letter.toUpperCase())}.`,
    arg,
    failingAt(review, refusal),
  );
  for (const other of call.args) review.settle(other);
}

export function checkArguments(review: Review): void {
  for (const call of review.places.allCalls) {
    const [receiver] = review.places.receiversOf(call);
    if (receiver === undefined) continue;
    checkMissing(review, call, receiver);
    const count = Math.min(argumentsOf(call).length, receiver.callee.params.length - receiver.shift);
    for (let position = 0; position < count; position++) checkGiven(review, call, receiver, position);
  }
}
