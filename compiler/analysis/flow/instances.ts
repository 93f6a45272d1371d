/**
 * Decides which calls get their own reading of a function. One reading for all is cheapest, but it mingles the values
 * of a generic helper's callers, and makes one class of all that a class library creates.
 */
import type { FunctionExpression } from "../../syntax/tree.js";
import { type Closure, Instance } from "../values/objects.js";
import { Conduct } from "./generic.js";
import { MergedPack } from "./packs.js";
import type { Invocation, World } from "./world.js";

/** Each instance of a function that makes tables adds kinds of table, which all that handles them must follow. */
const MOST_MAKERS = 100;

/** Helpers that call each other multiply their readings. A cart is crowded once it has this many, and so many for each function. */
const LEAST_CROWD = 600;
const CROWD_PER_FUNCTION = 6;
const MOST_IN_CROWD = 12;

const conducts = new WeakMap<FunctionExpression, Conduct>();

/** Whether a call of the same function has led to its making. Each reading of it would then make one more. */
function comesOfItself({ node, parent }: Closure): boolean {
  let maker = parent;
  while (maker !== undefined && maker.closure?.node !== node) maker = maker.caller;
  return maker !== undefined;
}

function deservesOwn(world: World, closure: Closure, { action }: Invocation): boolean {
  const { node, parent, instances } = closure;
  const { owner, runsOnce } = action;
  if (parent === undefined || owner === world.outside) return false;
  const depth = owner.kind === "instance" ? owner.depth : 0;
  if (
    depth >=
    (runsOnce || (owner.kind === "instance" && (owner.runsOnce || owner.isReflective))
      ? world.attempt.setUpDepth
      : world.attempt.depth)
  )
    return false;
  const isCrowded = world.instances.length > LEAST_CROWD + CROWD_PER_FUNCTION * world.readings.size;
  if (isCrowded && (depth > 0 || !runsOnce) && (world.readings.get(node) ?? 0) >= MOST_IN_CROWD) return false;
  const conduct = conducts.get(node) ?? new Conduct(world.names, node);
  conducts.set(node, conduct);
  return (
    (conduct.isGeneric || conduct.isConduit) &&
    !(conduct.makesTables && instances.size >= MOST_MAKERS) &&
    !comesOfItself(closure)
  );
}

/** The reading that a recursive call goes back into. One that runs once cannot take it. */
function enclosing(closure: Closure, caller: Instance | undefined): Instance | undefined {
  let instance = caller;
  while (instance !== undefined && (instance.closure !== closure || instance.runsOnce)) instance = instance.caller;
  return instance;
}

export function instanceOf(world: World, closure: Closure, call?: Invocation): Instance {
  const owner = call?.action.owner;
  const caller = owner?.kind === "instance" ? owner : undefined;
  const wanted = call?.context ?? call?.action;
  const own = wanted && (closure.instances.get(wanted) ?? enclosing(closure, caller));
  if (own !== undefined) return own;
  const key = call && deservesOwn(world, closure, call) ? wanted : undefined;
  const shared = key === undefined ? closure.instances.get(key) : undefined;
  if (shared !== undefined) return shared;
  const { solver } = world;
  const isCalledOnce = key !== undefined && call?.how === "direct" && call.action.runsOnce;
  const runsOnce = closure.parent === undefined ? closure.isSingle : isCalledOnce;
  const depth = key === undefined ? (closure.parent?.depth ?? 0) : (caller?.depth ?? 0) + 1;
  const instance = new Instance(
    closure,
    new MergedPack(solver),
    new MergedPack(solver),
    runsOnce,
    depth,
    // A coroutine that starts another is no recursion, and its values should not meet those of its own start.
    call?.how === "body" ? undefined : key && caller,
  );
  instance.isReflective =
    key !== undefined && (isCalledOnce || call?.how !== "direct" || caller?.isReflective === true);
  closure.instances.set(key, instance);
  world.instances.push(instance);
  world.readings.set(closure.node, (world.readings.get(closure.node) ?? 0) + 1);
  solver.later(() => world.reader.body(world, instance));
  return instance;
}
