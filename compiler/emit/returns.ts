/** `return`, in the convention of the function that it stands in. */
import { COUNTLESS } from "../analysis/flow/packs.js";
import { type Call, isCall, type MethodCall, type Return } from "../syntax/tree.js";
import { assignAll, emitEffects, materialised } from "./assignments.js";
import { emitCall, emitCallParts, startDynamic } from "./calls.js";
import { ASSIGN, at, atom, list, NIL_CODE, type Text } from "./code.js";
import type { Emitter, Loop } from "./context.js";
import { toDynamic, toSlot } from "./convert.js";
import { emitList, spread, type Values, valuesOf } from "./values.js";

/** The values as `Results`. */
export function emitResults(e: Emitter, values: Values): Text {
  const { items, rest, leftover } = values;
  if (rest === undefined && leftover.length === 0 && items.length < 2)
    return items.length === 0 ? atom(e.use("NONE")) : toDynamic(e, items[0]);
  if (rest !== undefined && items.length + leftover.length === 0) return e.helper("results", rest);
  const array = atom(`[${list(spread(e, values))}]`);
  return items.length > 1 ? atom(`new ${e.use("Multi")}(${array.text})`) : e.helper("results", array);
}

export function returnValues(e: Emitter, given: Values, mark = ""): void {
  const { resultCount, results } = e.signature;
  const give = (text: Text): void => e.line(`${mark}return ${at(ASSIGN, text)};`);
  if (resultCount === "many") {
    give(emitResults(e, given));
  } else if (resultCount === 0) {
    emitEffects(e, [...given.items, ...(given.rest ? [given.rest] : []), ...given.leftover], mark);
    e.line("return;");
  } else {
    const items = materialised(e, given);
    const converted = results.map((slot, position) => toSlot(e, items[position] ?? NIL_CODE, slot));
    give(resultCount === 1 ? converted[0] : atom(`[${list(converted)}]`));
  }
}

/** A function's call of itself, as a jump to its start. */
function loopBack(e: Emitter, call: Call | MethodCall): void {
  const { params } = e.node;
  const nodes = call.kind === "call" ? call.args : [call.object, ...call.args];
  assignAll(e, params, nodes);
  e.line(e.jump("continue", e.loops[0] as Loop));
}

export function emitReturn(e: Emitter, { values }: Return, mark: string): void {
  const { resultCount, resultsTaken } = e.signature;
  const [call] = values;
  const wanted = resultCount === "many" ? resultsTaken : resultCount;
  if (values.length !== 1 || !isCall(call)) {
    returnValues(e, emitList(e, values, wanted), mark);
  } else if (e.facts.tailCall(call) === "loop") {
    loopBack(e, call);
  } else if (e.facts.tailCall(call) === "bounce") {
    e.line(`${mark}return ${startDynamic(e, call, ...emitCallParts(e, call, COUNTLESS), "tail").text};`);
  } else {
    const outcome = emitCall(e, call, wanted);
    const isSameForm =
      outcome.count === "many" ? resultCount === "many" : outcome.count > 1 && outcome.signature === e.signature;
    if (isSameForm) e.line(`${mark}return ${at(ASSIGN, outcome.code)};`);
    else returnValues(e, valuesOf(e, call, outcome, wanted), mark);
  }
}
