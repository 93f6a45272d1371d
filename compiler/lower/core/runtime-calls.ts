/** Calls of the runtime's dynamic operations, and the finishing of calls that may yield. */
import type { Pending } from "../../analysis/facts/facts.js";
import { may, NUMBER, type Type } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { isCall, type SyntaxNode } from "../../syntax/tree.js";
import { asserted, type Code, dynamic, reworded, typed } from "./code.js";
import type { Context } from "./context.js";
import { toDynamic } from "./convert.js";
import { describeCallee } from "./describe.js";
import { has, stepsOf, T } from "./unions.js";

/** Runs a call to its end. `settled` is what TypeScript should then take it for. */
export function finished(cx: Context, node: SyntaxNode, outcome: Code, pending: Pending, settled: ts.Union): Code {
  if (pending === "never" || !(cx.isGenerator || cx.facts.mayMeetSteps(cx.node))) return asserted(outcome, settled);
  // What a call leaves to be finished runs under the finisher's frame, so that needs the call's line too.
  const operands = cx.facts.areCallsNamed && isCall(node) ? [describeCallee(cx, node)] : [];
  const finisher = (name: string, started: Code): ts.Call =>
    ts.call(cx.use(name), [started], cx.site(node.line, operands));
  if (!cx.isGenerator || !cx.facts.mayYield(node))
    return reworded(outcome, finisher("settle", outcome), has(outcome.declared, T.Value) ? T.Value : settled);
  if (pending === "generator") {
    const steps = asserted(outcome, stepsOf(settled === T.Value ? T.Results : settled));
    return reworded(outcome, ts.unary("yield*", steps), settled);
  }
  const [started, again] = cx.saved(reworded(outcome, outcome, T.unknown));
  const either = ts.conditional(cx.helper("isPending", started), ts.unary("yield*", finisher("proceed", again)), again);
  return asserted(reworded(outcome, either, T.unknown), has(settled, T.void) ? T.unknown : settled);
}

/** An operation that may fail, or call a metamethod. */
export function dynamicOperation(
  cx: Context,
  node: SyntaxNode,
  helper: string,
  args: readonly Code[],
  descriptions: readonly string[],
  type: Type,
  declared = T.Value,
  line = node.line,
): Code {
  const operands = args.map((arg) => toDynamic(cx, arg));
  const site = cx.site(line, descriptions);
  cx.effects++;
  if (!cx.isGenerator || !cx.facts.mayYield(node)) {
    const missesItems = (helper === "index" || helper === "setIndex") && !may(args[1].type, NUMBER);
    return typed({ ...ts.call(cx.use(helper), operands, site), ...(missesItems && { missesItems }) }, type, declared);
  }
  const outcome = dynamic(ts.call(cx.use("yieldable"), [cx.use(helper), ...operands], site), type);
  return finished(cx, node, outcome, "maybe", declared);
}
