/** How the catalogue describes a library function to the flow analysis. */
import type { Actor } from "../flow/access.js";
import type { Invocation, Link } from "../flow/objects.js";
import { listPack, MergedPack, type Pack, repeatedPack } from "../flow/packs.js";
import type { Flow } from "../flow/solver.js";
import type { Inspection } from "../flow/world.js";
import { NIL, plain, type Type, union } from "../types.js";

export interface Entry {
  /** What the runtime's function returns: nothing, one bare value, or `Results`. */
  readonly returns: "none" | "one" | "many";
  readonly model: (call: Invocation) => Pack;
  /** The type of its one result, where the arguments don't matter. */
  readonly result?: Type;
  /** Its export from the runtime, where that does not follow from its Lua name. */
  readonly runtimeName?: string;
}

export type Entries = Readonly<Record<string, Entry>>;

export function orNil(type: Type): Type {
  return union([type, plain(NIL)]);
}

export function values({ world }: Invocation, ...flows: Flow[]): Pack {
  return listPack(world.solver, flows);
}

export function eitherOf({ world }: Invocation, ...packs: Pack[]): Pack {
  const either = new MergedPack(world.solver);
  for (const pack of packs) either.add(pack);
  return either;
}

/** A function that runs none of the cart's code and keeps none of its values. */
export function one(result: Type): Entry {
  return { returns: "one", result, model: (call) => values(call, call.world.constant(result)) };
}

/** The same, with some fixed results and then up to `most` of another type. */
export function many(fixed: readonly Type[], rest?: Type, most?: number): Entry {
  return {
    returns: "many",
    model: ({ world }) => {
      const tail = rest && repeatedPack(world.solver, world.constant(rest), most);
      return listPack(
        world.solver,
        fixed.map((type) => world.constant(type)),
        tail,
      );
    },
  };
}

/** A function whose one result is worked out from the call. */
export function computed(result: (call: Invocation) => Flow): Entry {
  return { returns: "one", model: (call) => values(call, result(call)) };
}

/** The library function as one who acts: what it calls cannot yield. */
export function behindBarrier({ world, action, depth }: Invocation): Actor & { depth: number } {
  return { world, action, how: "barrier", depth };
}

/** The link for a call that a library function makes and lets yield, as far as its own caller does. */
export function nestedIn({ how }: Invocation): Link {
  return how === "direct" ? "nested" : how;
}

export function inspect({ world, action }: Invocation, tables: Flow, what: Inspection): void {
  world.inspections.push({ action, tables, what });
}
