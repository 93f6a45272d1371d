/** Puts the library into a world. */
import { builtin } from "../flow/objects.js";
import type { Flow } from "../flow/solver.js";
import type { World } from "../flow/world.js";
import { type Constant, FUNCTIONS, STRING_METATABLE, TABLES, VALUES } from "./catalogue.js";

function firstValue(world: World, name: string): Flow {
  if (TABLES.has(name)) return world.tableFlow(world.libraryTable(name));
  const entry = FUNCTIONS.get(name);
  return entry ? world.solver.single(builtin(name, entry.model)) : world.constant((VALUES.get(name) as Constant).type);
}

export function installLibrary(world: World): void {
  for (const [name, members] of TABLES) {
    const site = world.newSite(name, true);
    site.presets = new Map(Array.from(members, ([key, member]) => [key, () => world.libraryValue(member)]));
    world.library.set(name, site);
  }
  const values = new Map<string, Flow>();
  world.libraryValue = (name) => {
    if (!values.has(name)) values.set(name, firstValue(world, name));
    return values.get(name) as Flow;
  };
  world.solver.addObject(world.strings.meta, world.libraryTable(STRING_METATABLE));
}
