/** What a piece of code may set off. */
import type { SyntaxNode } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { Findings } from "../facts/findings.js";
import { FUNCTIONS } from "../library/catalogue.js";
import type { Action, Routine, TableSite } from "../values/objects.js";
import { objectsOf } from "../values/types.js";

/** All that the actions may run or read. */
export function reachOf(actions: readonly Action[]): Set<Routine> {
  const reached = new Set(actions.flatMap(({ links }) => [...(links?.keys() ?? [])]));
  for (const routine of reached)
    for (const { links } of "actions" in routine ? routine.actions : [])
      for (const next of links?.keys() ?? []) reached.add(next);
  return reached;
}

/** Whether it runs none of the cart's code, and nothing of the library that has an effect. */
export function isQuiet(findings: Findings, root: SyntaxNode): boolean {
  const isPure = (routine: Routine): boolean =>
    routine.kind === "builtin"
      ? FUNCTIONS.get(routine.name)?.isPure === true
      : routine.kind !== "instance" && routine !== findings.world.outside;
  const actions: Action[] = [];
  walk(root, (node) => {
    actions.push(...(findings.actions.get(node) ?? []));
    return node.kind !== "function";
  });
  const reached = new Set(actions.flatMap(({ links }) => [...(links?.keys() ?? [])]));
  for (const routine of reached)
    for (const { links } of routine.kind === "query" ? routine.actions : [])
      for (const next of links?.keys() ?? []) reached.add(next);
  return [...reached].every(isPure);
}

/**
 * An instance that is made of data may be any field of itself, so the flow finds it in `__index` too, where a helper's
 * `__call` makes it a metatable. Gives the keys that are looked up in instances that way.
 */
export function lookUpsThrough(
  sites: readonly TableSite[],
  isInstance: (site: TableSite) => boolean,
): [TableSite, string][] {
  return sites.flatMap(({ meta, queries }) => {
    const indexes = objectsOf(meta, "table")
      .filter(isInstance)
      .flatMap(({ cells }) => cells.get("__index")?.stored ?? []);
    const holders = indexes.flatMap((index) => objectsOf(index, "table")).filter(isInstance);
    const keys = holders.length > 0 ? [...queries.keys()].filter((name) => name.startsWith(".")) : [];
    return holders.flatMap((holder) => keys.map((name): [TableSite, string] => [holder, name.slice(1)]));
  });
}
