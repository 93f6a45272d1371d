import { PRESENT, STRING, TABLE, TEXT, UNKNOWN } from "../types.js";
import { type Actor, forEachIndexable, metamethods, readUnknown, siteField } from "./access.js";
import { escapeAll } from "./escape.js";
import { instanceOf } from "./instances.js";
import type { Invocation, Known } from "./objects.js";
import { COUNTLESS, listPack, MergedPack, type Pack } from "./packs.js";
import { Flow } from "./solver.js";

/** `pcall(pcall, ...)` and callable metamethods can nest without end. */
const DEEPEST_LIBRARY_CALL = 4;

function callUnknown({ world, args, action, how }: Invocation, results: MergedPack): void {
  action.link(world.outside, how);
  escapeAll(world, args.from(0));
  results.add(world.anyValues);
}

/** `taken` is how many results the runtime takes, where it is the runtime that makes the call. */
export function invoke(callee: Flow, call: Invocation, taken = call.how === "direct" ? 0 : COUNTLESS): Pack {
  const { world, args, action, how, depth } = call;
  const { solver } = world;
  const results = new MergedPack(solver);
  if (depth > DEEPEST_LIBRARY_CALL) {
    escapeAll(world, callee);
    callUnknown(call, results);
    return results;
  }
  solver.forEach(callee, (target) => {
    if (target.kind === "closure") {
      const instance = instanceOf(world, target, how === "direct" ? action : undefined);
      action.link(instance, how);
      instance.args.add(args);
      results.add(instance.results);
      if (taken > (world.runtimeCalls.get(target.node) ?? 0)) world.runtimeCalls.set(target.node, taken);
    } else if (target.kind === "builtin") {
      action.link(target, how);
      results.add(target.model({ ...call, depth: depth + 1 }));
    }
  });
  solver.when(callee, UNKNOWN, () => callUnknown(call, results));
  solver.when(callee, TABLE | STRING, () => {
    const self = solver.filtered(callee, PRESENT & ~UNKNOWN);
    const handlers = metamethods({ world, action, how: "nested" }, self, "__call");
    const inner = { ...call, args: listPack(solver, [self], args), depth: depth + 1 };
    solver.when(handlers, PRESENT, () => results.add(invoke(handlers, inner, Math.max(taken, 1))));
  });
  return results;
}

/** Calls a metamethod or a library function's callback, and gives its first result. */
export function callHandler(actor: Actor & { depth?: number }, handlers: Flow, args: readonly Flow[]): Flow {
  const { world, action, how, depth = 0 } = actor;
  return invoke(handlers, { world, action, how, depth, args: listPack(world.solver, args) }, 1).at(0);
}

/** Calls the handlers that any of the values has for an event, if there are any. */
export function triggerEvent(actor: Actor, event: string, owners: Flow, args: readonly Flow[], into?: Flow): void {
  const { solver } = actor.world;
  solver.when(owners, TABLE | STRING | UNKNOWN, () => {
    const handlers = metamethods(actor, owners, event);
    solver.when(handlers, PRESENT, () => {
      const result = callHandler(actor, handlers, args);
      if (into !== undefined) solver.connect(result, into);
    });
  });
}

/** `object:name(...)`. Each method gets as its `self` only the objects that have that method. */
export function invokeMethod(object: Flow, name: string, method: Flow, call: Invocation): Pack {
  const { world, action, args } = call;
  const { solver } = world;
  const actor = { world, action, how: "nested" } as const;
  const results = new MergedPack(solver);
  const receivers = new Map<Known, Flow>();
  forEachIndexable(world, object, (site) => {
    const found = siteField(actor, site, name);
    solver.connect(found, method);
    solver.forEach(found, (target) => {
      let self = receivers.get(target);
      if (self === undefined) {
        self = new Flow();
        receivers.set(target, self);
        results.add(invoke(solver.single(target), { ...call, args: listPack(solver, [self], args) }));
      }
      if (site === world.strings) solver.connect(object, self, TEXT);
      else solver.addObject(self, site);
    });
  });
  readUnknown(actor, object, method);
  solver.when(method, UNKNOWN, () => callUnknown({ ...call, args: listPack(solver, [object], args) }, results));
  return results;
}
