/**
 * Decides which calls get their own reading of a function. One reading for all is cheapest, but it mingles the values
 * of a generic helper's callers, and makes one class of all that a class library creates.
 */
import type { Expression, FunctionExpression } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { Names } from "../names.js";
import { type Action, type Closure, Instance } from "./objects.js";
import { MergedPack } from "./packs.js";
import type { World } from "./world.js";

const LONGEST_FACTORY = 1500;
const LONGEST_HELPER = 500;
const MOST_INSTANCES = 100;
const DEEPEST_INSTANCE = 3;
/** With this much source read again on top of the cart's own length, the work stays within a constant factor. */
const REREAD_ALLOWANCE = 200_000;

const verdicts = new WeakMap<FunctionExpression, boolean>();

/** Whether it makes classes or objects, or passes on, calls or fills whatever it is given. */
function isGeneric(names: Names, node: FunctionExpression): boolean {
  const length = node.end - node.start;
  if (length > LONGEST_FACTORY) return false;
  const isParameter = (value: Expression): boolean => names.local(value)?.declaredBy === node;
  let [setsMetatable, returns, isHelper] = [false, false, node.isVararg];
  walk(node.body, (inner) => {
    setsMetatable ||=
      (inner.kind === "name" && inner.name === "setmetatable") ||
      (inner.kind === "string" && inner.value === "__index");
    returns ||= inner.kind === "return" && inner.values.length > 0;
    if (inner.kind === "call")
      isHelper ||=
        isParameter(inner.callee) ||
        (inner.args.length > 0 && isParameter(inner.args[0]) && isTableFunction(inner.callee));
    if (inner.kind === "index")
      isHelper ||= inner.key.kind !== "string" && (isParameter(inner.object) || isParameter(inner.key));
    if (inner.kind === "return") isHelper ||= inner.values.some((value) => value.kind === "function");
    return inner.kind !== "function";
  });
  return (setsMetatable && returns) || (isHelper && length <= LONGEST_HELPER);
}

function isTableFunction(callee: Expression): boolean {
  const root = callee.kind === "index" ? callee.object : callee;
  return root.kind === "name" && ["table", "pairs", "ipairs", "next"].includes(root.name);
}

function deservesOwn(world: World, { node, parent, instances }: Closure, caller: Action): boolean {
  if (parent === undefined || caller.owner.kind !== "instance") return false;
  if (caller.owner.depth >= DEEPEST_INSTANCE || instances.size >= MOST_INSTANCES) return false;
  if (world.rereadLength > world.sourceLength + REREAD_ALLOWANCE) return false;
  if (!verdicts.has(node)) verdicts.set(node, isGeneric(world.names, node));
  return verdicts.get(node) as boolean;
}

export function instanceOf(world: World, closure: Closure, caller?: Action): Instance {
  const key = caller && (closure.instances.has(caller) || deservesOwn(world, closure, caller)) ? caller : undefined;
  const known = closure.instances.get(key);
  if (known !== undefined) return known;
  const { solver } = world;
  const runsOnce = closure.parent === undefined ? closure.isSingle : key?.runsOnce === true;
  const depth = key === undefined ? (closure.parent?.depth ?? 0) : (key.owner as Instance).depth + 1;
  const instance = new Instance(closure, new MergedPack(solver), new MergedPack(solver), runsOnce, depth);
  if (closure.instances.size > 0) world.rereadLength += closure.node.end - closure.node.start;
  closure.instances.set(key, instance);
  world.instances.push(instance);
  solver.later(() => world.readBody(world, instance));
  return instance;
}
