/** Tells which of a library table's functions must be in it when the cart runs. */
import type { Expression, SyntaxNode } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { World } from "../flow/world.js";
import { TABLES } from "../library/catalogue.js";
import type { Action, Query } from "../values/objects.js";

type Spared = (node: SyntaxNode | undefined) => boolean;

/** The look-ups that any action can lead to. */
function queriesReached(world: World, isSpared: Spared): Set<Query> {
  const reached = new Set<Query>([world.outside]);
  const follow = ({ links }: Action): void => {
    for (const target of links?.keys() ?? []) if (target.kind === "query") reached.add(target);
  };
  for (const { actions } of [world.host, ...world.instances])
    for (const action of actions) if (!isSpared(action.node)) follow(action);
  for (const { actions } of reached) actions.forEach(follow);
  return reached;
}

/** `isSpared` tells the nodes that need no look-up when they run. */
export function usedKeys(world: World, table: string, isSpared?: Spared): string[] {
  const { cells, queries, cellVisitors } = world.libraryTable(table);
  const keys = [...(TABLES.get(table)?.keys() ?? [])].filter((key) => cells.get(key)?.isReadEarly);
  // A walk, a copy and a raw read make no look-up.
  if (isSpared === undefined || cellVisitors.length > 0 || world.names.isMentioned("rawget")) return keys;
  const reached = queriesReached(world, isSpared);
  return keys.filter((key) => !queries.has(`.${key}`) || reached.has(queries.get(`.${key}`) as Query));
}

/** Each call of a library function that may happen. It has a node if that makes the call itself. */
export function libraryCalls(world: World): { name: string; node: SyntaxNode | undefined }[] {
  const actions = [world.host, ...world.instances, ...queriesReached(world, () => false)].flatMap(
    (owner) => owner.actions,
  );
  const calls: ReturnType<typeof libraryCalls> = [];
  for (const { node, links } of actions) {
    for (const [target, hows] of links ?? []) {
      if (target.kind === "builtin")
        calls.push({ name: target.name, node: hows.every((how) => how === "direct") ? node : undefined });
    }
  }
  return calls;
}

/**
 * The library's functions that may be called as values, or that the cart names and so could compare with. Any other is
 * only ever read under a computed key, as all of `string` is where a decoded value may be indexed.
 */
export function neededFunctions(
  world: World,
  isCalledByName: Spared,
  libraryName: (node: Expression) => string | undefined,
): Set<string | undefined> {
  // `pairs` gives it.
  const needed = new Set<string | undefined>(["next"]);
  for (const { name, node } of libraryCalls(world)) if (!isCalledByName(node)) needed.add(name);
  const callees = new Set<SyntaxNode>();
  for (const { chunk } of world.cart.modules) {
    walk(chunk.main, (node) => {
      if (node.kind === "call") callees.add(node.callee);
      else if ((node.kind === "index" || node.kind === "name") && !callees.has(node)) needed.add(libraryName(node));
      return true;
    });
  }
  return needed;
}
