/** Which functions of the library a call may run, and what each may be given. */
import { isMultiValued } from "../../syntax/tree.js";
import type { AnyCall } from "../facts/classes.js";
import type { Findings } from "../facts/findings.js";
import { may, objectsOf, PRESENT, type Type, union } from "../values/types.js";

/** No check looks at a later position by itself. */
const POSITIONS = 3;

/** By position. Where the number of arguments is open, the last stands for all that may follow. */
function argumentsOf(findings: Findings, call: AnyCall): Type[] {
  const args = call.kind === "method" ? [call.object, ...call.args] : call.args;
  const last = call.args.at(-1);
  const packs = last && isMultiValued(last) ? findings.world.packs.get(last) : undefined;
  const types = args.map((arg) => findings.typeOf(arg));
  if (packs === undefined) return types;
  const count = Math.min(findings.fromPacks(packs, (pack) => pack.count()).high, POSITIONS + 1);
  const rest = Array.from({ length: count }, (_, at) =>
    findings.fromPacks(packs, (pack) => (at < POSITIONS ? pack.at(at) : pack.from(at))),
  );
  return [...types.slice(0, -1), ...rest];
}

export function libraryCallsOf(findings: Findings, call: AnyCall): Map<string, Type[]> {
  const links = (findings.actions.get(call) ?? []).flatMap((action) => [...(action.links ?? [])]);
  const calls = new Map<string, Type[]>();
  if (!links.some(([target]) => target.kind === "builtin")) return calls;
  const args = argumentsOf(findings, call);
  const callee = findings.calleeType(call);
  const isShifted = may(findings.metamethod(callee, "__call"), PRESENT);
  const handed = union(args);
  for (const [target] of links) {
    if (target.kind !== "builtin") continue;
    // Through `pcall`, say, any argument may be in any place.
    const isExact = !isShifted && objectsOf(callee, "builtin").includes(target) && !handed.objects.includes(target);
    calls.set(target.name, isExact ? args : Array.from({ length: POSITIONS }, () => handed));
  }
  return calls;
}
