/** Giving up on an object: anything may then be done to it, and all that it leads to is given up too. */
import { invoke } from "./calls.js";
import { keysOf, valuesOf } from "./heap.js";
import type { Known } from "./objects.js";
import type { Flow } from "./solver.js";
import type { World } from "./world.js";

export function escapeAll(world: World, flow: Flow): void {
  world.solver.forEach(flow, (object) => escapeObject(world, object));
}

export function escapeObject(world: World, object: Known): void {
  if (object.kind === "literal" || object.hasEscaped) return;
  object.hasEscaped = true;
  const { solver, anything, anyValues } = world;
  solver.later(() => {
    if (object.kind === "table") {
      for (const flow of [object.unnamed, object.laterItems, object.others, object.keys, object.meta, object.shifted]) {
        solver.connect(anything, flow);
      }
      for (const flow of [valuesOf(world, object), keysOf(world, object), object.meta]) escapeAll(world, flow);
    } else if (object.kind === "thread") {
      object.args.add(anyValues);
      escapeAll(world, object.results.from(0));
    } else {
      const call = { world, args: anyValues, action: world.outside.action, how: "nested", depth: 0 } as const;
      escapeAll(world, invoke(solver.single(object), call).from(0));
    }
  });
}
