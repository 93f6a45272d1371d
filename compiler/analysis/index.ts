/** Runs the flow analysis: as closely as the allowance of work permits, and again if it took too much for granted. */
import { siteField } from "./flow/access.js";
import { solveWithAssignments } from "./flow/assignment.js";
import { builtin, invoke } from "./flow/calls.js";
import { escapeAll } from "./flow/escape.js";
import { instanceOf } from "./flow/instances.js";
import { readLost } from "./flow/lost.js";
import { listPack } from "./flow/packs.js";
import { readBody } from "./flow/statements.js";
import { giveSelves } from "./flow/uncalled.js";
import { type Attempt, World } from "./flow/world.js";
import { stringify } from "./library/base.js";
import { installLibrary, isReplaced } from "./library/tables.js";
import { modulesThatRerun } from "./reruns.js";
import { Names } from "./source/names.js";
import type { Cart, Module } from "./source/program.js";
import { Action, Closure, type Flow, type Instance, type Moment } from "./values/objects.js";
import { FALSY } from "./values/types.js";

const SECOND_CHANCE = { leastSteps: 300_000, stepsPerByte: 12 };

/** Each is tried once the one before has proved too much work. The last goes on to the end, and gives up on large sets. */
const CLOSENESS: readonly Omit<Attempt, "level" | "replaced" | "rerun">[] = [
  {
    setUpDepth: 8,
    depth: 4,
    splitsLoops: true,
    mostObjects: Infinity,
    allowance: { leastSteps: 2_000_000, stepsPerByte: 24 },
  },
  { setUpDepth: 3, depth: 1, splitsLoops: true, mostObjects: 200, allowance: SECOND_CHANCE },
  { setUpDepth: 0, depth: 0, splitsLoops: false, mostObjects: 100, allowance: SECOND_CHANCE },
];

class TooMuchWork extends Error {}

/** What a host does: it runs the chunk, then `init`, then `update`, and shows an error that nothing caught. */
function hostOf(world: World): Instance {
  const { solver } = world;
  const { host } = world;
  const args = listPack(solver, []);
  const skipped = builtin("<skipped>", () => args);
  const run = (find: (action: Action) => Flow): void => {
    const action = new Action(host, undefined, host.moments.at(-1));
    const callee = find(action);
    invoke(callee, { world, args, action, how: "direct", depth: 0 }, 1);
    solver.when(callee, FALSY, () => action.link(skipped, "direct"));
    host.moments.push({ after: host.moments.slice(-1), call: action } satisfies Moment);
  };
  stringify({ world, action: new Action(host, undefined, undefined), how: "barrier" }, world.errors);
  run(() => world.chunks.get(world.cart.main) as Flow);
  for (const name of ["init", "update"]) {
    run((action) => siteField({ world, action, how: "nested" }, world.libraryTable("_G"), name));
  }
  return host;
}

/** A module runs once for each name that it is required under, and a file whenever `dofile` names it. */
function runsOnce({ cart, attempt }: World, module: Module): boolean {
  const starts = module.requireNames.length + (module === cart.main ? 1 : 0);
  return starts < 2 && !module.loaded && !attempt.rerun.has(module);
}

/**
 * What becomes of the functions that nothing calls. A guess at a method's `self` is no ground for a warning.
 * What a library returns, carts that are not in sight may use in any way.
 */
export type Uncalled = "unread" | "read" | "read with selves" | "read as a library";

function solve(world: World, treatment: Uncalled): void {
  installLibrary(world);
  for (const module of world.cart.modules) {
    const chunk = new Closure(module.chunk.main, module, undefined, runsOnce(world, module));
    world.closures.push(chunk);
    world.chunks.set(module, world.solver.single(chunk));
  }
  // Functions that nothing calls are still emitted and checked, so they need facts too.
  const read = new Set<Closure["node"] | undefined>();
  const uncalled = new Map<Closure | undefined, Instance>();
  let [closuresSeen, instancesSeen] = [0, 0];
  const readUncalled = (): boolean => {
    for (; instancesSeen < world.instances.length; instancesSeen++)
      read.add(world.instances[instancesSeen].closure?.node);
    for (; closuresSeen < world.closures.length; closuresSeen++) {
      const closure = world.closures[closuresSeen];
      if (!read.has(closure.node)) uncalled.set(closure, instanceOf(world, closure));
      read.add(closure.node);
    }
    return instancesSeen < world.instances.length;
  };
  let isHandedOut = treatment !== "read as a library";
  const handOut = (): boolean => {
    const chunk = world.instances.find(({ closure }) => closure?.node === world.cart.main.chunk.main);
    if (isHandedOut || chunk === undefined) return false;
    escapeAll(world, chunk.results.from(0));
    isHandedOut = true;
    return true;
  };
  const addMore = (): boolean =>
    handOut() ||
    (treatment !== "unread" && readUncalled()) ||
    (treatment === "read with selves" && giveSelves(world, uncalled)) ||
    world.rechecks.some((recheck) => recheck());
  solveWithAssignments(world, hostOf(world), addMore);
  world.isSolved = true;
}

function analyse(cart: Cart, names: Names, uncalled: Uncalled, earlier?: Attempt): World {
  const sourcesThatRerun = new Set(Array.from(earlier?.rerun ?? [], ({ chunk }) => chunk.source));
  const rerun = new Set(cart.modules.filter(({ chunk }) => sourcesThatRerun.has(chunk.source)));
  const replaced = new Set(earlier?.replaced);
  for (let level = earlier?.level ?? 0; ; ) {
    const onSpent = (): void => {
      if (level < CLOSENESS.length - 1) throw new TooMuchWork();
    };
    const world = new World(
      cart,
      names,
      { ...CLOSENESS[level], level, replaced, rerun },
      { body: readBody, lost: readLost, onSpent },
    );
    try {
      solve(world, uncalled);
    } catch (error) {
      if (!(error instanceof TooMuchWork)) throw error;
      level++;
      continue;
    }
    const doubts = replaced.size + rerun.size;
    for (const name of world.trusted) if (isReplaced(world, name)) replaced.add(name);
    for (const module of modulesThatRerun(world)) rerun.add(module);
    if (replaced.size + rerun.size === doubts) return world;
  }
}

/** Follows every value through a cart. */
export function analyseFlow(cart: Cart, names: Names, uncalled: Uncalled = "read with selves"): World {
  return analyse(cart, names, uncalled);
}

/** Follows one rewriting of a cart after another, each from the attempt that the one before had to come down to. */
export function follower(): (cart: Cart, uncalled?: Uncalled) => World {
  let earlier: Attempt | undefined;
  return (cart, uncalled = "read with selves") => {
    const world = analyse(cart, new Names(cart), uncalled, earlier);
    earlier = world.attempt;
    return world;
  };
}

/** Whether the flow has had to give up on both its own readings and its objects, so that it can prove little. */
export function isLastResort({ attempt, sites }: World): boolean {
  return attempt.level === CLOSENESS.length - 1 && sites.some(({ hasEscaped }) => hasEscaped);
}
