/** Errors, coroutines, varargs and `type`. */
import { COUNTLESS } from "../../analysis/flow/packs.js";
import { masked, only, SIZE_TYPE, THREAD, TRUTHY } from "../../analysis/types.js";
import { isCall, isMultiValued } from "../../syntax/tree.js";
import { int } from "../arithmetic.js";
import { emitCall } from "../calls.js";
import { ASSIGN, applied, asserted, at, atom, dynamic, type Text, typed } from "../code.js";
import { toDynamic } from "../convert.js";
import type { LibraryCall } from "../library-calls.js";
import { quoted } from "../literals.js";
import { emitResults } from "../returns.js";
import { valuesOf } from "../values.js";
import { type Intrinsic, string } from "./intrinsic.js";

const select: Intrinsic = ({ e, nodes: [selector, rest, ...others] }) => {
  const isCount =
    selector?.kind === "string" && selector.value === "#" && rest?.kind === "vararg" && others.length === 0;
  return isCount ? int(atom(`${e.varargs}.length`), SIZE_TYPE) : undefined;
};

/** Writing the position out spares a stack trace. */
function positionText({ e, node }: LibraryCall): Text {
  return atom(quoted(`${e.module.file}:${node.line}: `));
}

const error: Intrinsic = (call) => {
  const { e } = call;
  if (call.types?.length !== 1) return undefined;
  const position = positionText(call);
  return {
    code: dynamic(applied(e.use("raise"), [toDynamic(e, call.argument(0)), position], call.site())),
    count: "many",
  };
};

const yieldHere: Intrinsic = (call) => {
  if (!call.e.isGenerator) return undefined;
  return {
    code: dynamic({ text: `yield ${at(ASSIGN, emitResults(call.e, call.rest()))}`, precedence: ASSIGN }),
    count: "many",
  };
};

const resume: Intrinsic = (call) => {
  const { e, nodes } = call;
  if (nodes.length === 0 || isMultiValued(nodes[0]) || !only(e.facts.typeOf(nodes[0]), THREAD)) return undefined;
  const args = [asserted(call.argument(0), ["Coroutine"]), emitResults(e, call.rest(1))];
  return { code: dynamic(applied(e.use("resume"), args, call.site())), count: "many" };
};

const status: Intrinsic = (call) => {
  if (call.types?.length !== 1 || !only(call.types[0], THREAD)) return undefined;
  return string(call.e.helper("statusOf", asserted(call.argument(0), ["Coroutine"])));
};

/** `assert(f())` hands the results on as they are. */
const assert: Intrinsic = (call) => {
  const { e, nodes } = call;
  if (call.types?.length === 2 && call.wanted <= 1) {
    const value = call.argument(0);
    const args = [value, toDynamic(e, call.argument(1)), positionText(call)];
    return typed(
      applied(e.use("assertAt"), args, call.site()),
      masked(value.type, TRUTHY),
      value.declared,
      value.isRaw,
    );
  }
  if (nodes.length !== 1 || !isCall(nodes[0]) || call.types !== undefined) return undefined;
  const outcome = emitCall(e, nodes[0], COUNTLESS);
  const given = outcome.count === "many" ? outcome.code : emitResults(e, valuesOf(e, nodes[0], outcome, COUNTLESS));
  return { code: dynamic(applied(e.use("assertResults"), [given], call.site())), count: "many" };
};

export const CONTROL: readonly [name: string, Intrinsic][] = [
  ["select", select],
  ["type", (call) => (call.types?.length === 1 ? string(call.e.helper("typeOf", call.argument(0))) : undefined)],
  ["error", error],
  ["coroutine.yield", yieldHere],
  ["coroutine.resume", resume],
  ["coroutine.status", status],
  ["assert", assert],
];
