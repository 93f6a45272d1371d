/** Finds the modules that `require` may run twice under one name, so that what they make is not one of a kind. */

import type { World } from "./flow/world.js";
import type { Module } from "./source/program.js";
import { type Action, calleesOf, type Instance, type Routine } from "./values/objects.js";
import { FALSY, may } from "./values/types.js";

function reachedFrom(roots: Iterable<Routine>, skipped?: Routine): Set<Routine> {
  const reached = new Set(roots);
  const add = (_: unknown, target: Routine): unknown => reached.add(target);
  for (const routine of reached) {
    if (routine.kind === "cell" || routine.kind === "builtin" || routine === skipped) continue;
    for (const { links } of routine.actions) links?.forEach(add);
  }
  return reached;
}

function calls({ links }: Action, name: RegExp): boolean {
  for (const target of links?.keys() ?? []) if (target.kind === "builtin" && name.test(target.name)) return true;
  return false;
}

/** Whether an entry of `package.loaded` may be cleared, or be the false that a module gave. */
function mayForget(world: World): boolean {
  const loaded = world.libraryTable("package.loaded");
  return [loaded.unnamed, ...Array.from(loaded.cells.values(), ({ stored }) => stored)].some((values) =>
    may(values, FALSY),
  );
}

/**
 * `require` forgets a module that has failed or has given false, and does not know one that is still loading. `dofile`
 * remembers nothing.
 */
export function modulesThatRerun(world: World): Module[] {
  const chunks = world.instances.filter(
    ({ closure }) =>
      closure?.isSingle &&
      closure.parent === undefined &&
      closure.module.requireNames.length + closure.module.dofileNames.length > 0,
  );
  if (chunks.length === 0) return [];
  const mayLoadAgain = mayForget(world);
  const actions = [...world.instances, world.outside].flatMap((routine) => routine.actions);
  const catching = actions.filter((action) => calls(action, /^x?pcall$/));
  // An error in one of these does not end the cart.
  const retried = reachedFrom([
    ...calleesOf(actions, (how) => how === "body"),
    ...calleesOf(catching, (how) => how !== "direct"),
  ]);
  const done = calleesOf(actions.filter((action) => calls(action, /^dofile$/)));
  const requiresItself = (chunk: Instance): boolean => reachedFrom(calleesOf(chunk.actions), world.outside).has(chunk);
  return chunks
    .filter((chunk) => mayLoadAgain || done.has(chunk) || retried.has(chunk) || requiresItself(chunk))
    .flatMap(({ closure }) => closure?.module ?? []);
}
