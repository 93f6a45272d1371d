/** `pairs` and `ipairs` over a value that may be of any form, or no table at all. */

import { COUNTLESS } from "../../analysis/flow/packs.js";
import { hasOneRound } from "../../analysis/source/rounds.js";
import { masked, may, PRESENT, SIZE_TYPE, UNKNOWN } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { type Call, type GenericFor, isMultiValued } from "../../syntax/tree.js";
import { type Code, dynamic, int, NIL_CODE, typed } from "../core/code.js";
import type { Context, Loop } from "../core/context.js";
import { toDynamic } from "../core/convert.js";
import { callSite } from "../core/typed-calls.js";
import { has, T } from "../core/unions.js";
import { lowerList, spread } from "../core/values.js";
import { meetsFloats } from "../tables/described.js";
import { advance, counterFor } from "./numeric-for.js";

/** Declares the loop's variables from `skipped` on, and lowers its body. */
type Round = (loop: Loop, values: readonly Code[], skipped?: number) => void;

function lowerWalk(cx: Context, node: GenericFor, table: Code, lowerRound: Round): void {
  const types = [0, 1].map((position) => masked(cx.facts.resultType(node, position), PRESENT));
  const typeArgs = types.map((type) => cx.types.of(type, false));
  const call = cx.helper("entriesOf", ts.call(cx.use("walkable"), [table], callSite(cx, node, true)));
  const items = typeArgs.every((union) => has(union, T.Value)) ? call : { ...call, typeArgs };
  const entry = ts.name(cx.fresh("entry"));
  const values = types.map((type, position) =>
    typed(ts.element(entry, ts.literal(position)), type, typeArgs[position]),
  );
  cx.loop({ kind: "forOf", name: entry.name, items }, true, (loop) => lowerRound(loop, values));
}

function lowerCount(cx: Context, node: GenericFor, table: Code, lowerRound: Round): void {
  const list = cx.constant(dynamic(ts.call(cx.use("countable"), [table], callSite(cx, node, true))), "items");
  cx.module.scopes.within(() => {
    const [counter, isOwn] = counterFor(cx, node.names[0], false);
    const start = ts.variable("let", counter.name, undefined, ts.literal(1));
    cx.loop({ kind: "for", start, advance: advance(counter) }, true, (loop) => {
      const read = ts.call(cx.use("index"), [list, counter], cx.site(node.line));
      const item = cx.constant(dynamic(read, masked(cx.facts.resultType(node, 1), PRESENT)), "item");
      cx.add(ts.when(ts.binary(item, "===", NIL_CODE), { kind: "break" }));
      lowerRound(loop, [int(counter, SIZE_TYPE), item], isOwn ? 1 : 0);
    });
  });
}

/** The function of the library that starts the loop, and its call, which has one argument written. */
function sourceOf({ facts }: Context, { values }: GenericFor): [name: string, call: Call] | undefined {
  const [call] = values;
  if (values.length !== 1 || call.kind !== "call" || call.args.length !== 1) return undefined;
  const callee = facts.callee(call);
  return callee.kind === "library" && facts.isInert(call.callee) ? [callee.name, call] : undefined;
}

function lowerArgument(cx: Context, name: string, call: Call): Code {
  const [table] = call.args;
  if (!isMultiValued(table) || cx.facts.resultCount(table).low > 0) return toDynamic(cx, cx.expression(table));
  const given = spread(cx, lowerList(cx, call.args, COUNTLESS));
  return dynamic(ts.call(cx.use("firstArgument"), [ts.literal(name), ...given], callSite(cx, call, true)));
}

/** Says whether the loop is one of these. */
export function lowerOpenLoop(cx: Context, node: GenericFor, lowerRound: Round): boolean {
  const { facts } = cx;
  const [name = "", call] = sourceOf(cx, node) ?? [];
  if (call === undefined || facts.mayYield(node)) return false;
  const type = facts.typeOf(call.args[0]);
  const isWalk = name === "pairs" && !hasOneRound(node) && !may(facts.metamethod(type, "__pairs"), PRESENT);
  if (!(isWalk || name === "ipairs") || may(type, UNKNOWN) || meetsFloats(cx, type, facts.resultType(node, 1)))
    return false;
  (isWalk ? lowerWalk : lowerCount)(cx, node, lowerArgument(cx, name, call), lowerRound);
  return true;
}
