/** Raw contents of tables, with no metamethods. */
import { wholeType } from "../values/numbers.js";
import { type Action, Cell, Flow, type TableSite } from "../values/objects.js";
import {
  BOOLEAN,
  EVERYTHING,
  FLOAT,
  FUNCTION,
  INT,
  masked,
  NIL_TYPE,
  NUMBER,
  only,
  PRESENT,
  STRING,
  STRING_TYPE,
  TABLE,
  THREAD,
  UNKNOWN,
  UNLISTED,
} from "../values/types.js";
import type { World } from "./world.js";

const OTHER_KEYS = BOOLEAN | TABLE | FUNCTION | THREAD | UNKNOWN;

export function cellOf(world: World, site: TableSite, key: string): Cell {
  let cell = site.cells.get(key);
  if (cell === undefined) {
    const made = new Cell(site, key, site.presets?.get(key));
    cell = made;
    site.cells.set(key, made);
    world.solver.connect(made.stored, made.value);
    world.solver.connect(site.unnamed, made.stored);
    for (const visit of [...site.cellVisitors]) visit(made);
  }
  return cell;
}

export function forEachCell(site: TableSite, visit: (cell: Cell) => void): void {
  site.cellVisitors.push(visit);
  for (const cell of [...site.cells.values()]) visit(cell);
}

export function markReadEarly(world: World, cell: Cell): void {
  if (cell.isReadEarly) return;
  cell.isRead = cell.isReadEarly = true;
  world.solver.connect(cell.initial?.() ?? world.nil, cell.value);
}

/** The value of a cell, for an action that reads it. */
export function readCell(world: World, cell: Cell, action: Action): Flow {
  if (cell.isGiven || cell.isReadEarly) return cell.value;
  const { site } = cell;
  if (world.presence.awaits(cell)) {
    action.link(cell, "nested");
    cell.isRead = true;
    return cell.value;
  }
  const isNeverAssigned = site?.origin === "_G" ? !world.names.isAssigned(cell.key) : cell.initial !== undefined;
  if (site !== undefined && (!site.isSingle || isNeverAssigned)) {
    markReadEarly(world, cell);
  } else {
    action.link(cell, "nested");
    if (!cell.isRead) world.undecided.push(cell);
    cell.isRead = true;
  }
  return cell.value;
}

/** Gathers something of each cell whose key starts with `prefix`. */
function view(
  world: World,
  site: TableSite,
  name: "names" | "named",
  prefix: string,
  fill: (flow: Flow, cell: Cell) => void,
): Flow {
  const byPrefix = site.views.get(name) ?? new Map<string, Flow>();
  const known = byPrefix.get(prefix);
  if (known !== undefined) return known;
  const flow = new Flow();
  site.views.set(name, byPrefix.set(prefix, flow));
  for (const key of site.presets?.keys() ?? [])
    if (key.startsWith(prefix)) markReadEarly(world, cellOf(world, site, key));
  forEachCell(site, (cell) => cell.key.startsWith(prefix) && fill(flow, cell));
  return flow;
}

/** Everything under a string key. */
function namedValues(world: World, site: TableSite, prefix = ""): Flow {
  const named = view(world, site, "named", prefix, (flow, cell) => world.solver.connect(cell.value, flow, PRESENT));
  return world.solver.joined([named, site.unnamed]);
}

export function valuesOf(world: World, site: TableSite): Flow {
  return world.solver.filtered(world.solver.joined([namedValues(world, site), site.items, site.others]), PRESENT);
}

export function keysOf(world: World, site: TableSite): Flow {
  const { solver } = world;
  const names = view(world, site, "names", "", (flow, cell) =>
    solver.when(cell.value, PRESENT, () => solver.addObject(flow, world.literal(cell.key))),
  );
  return solver.joined([names, site.keys]);
}

function readItems(world: World, site: TableSite, key: Flow, into: Flow): void {
  const { solver } = world;
  const reached = new Set<Flow>();
  const reach = (flow: Flow): void => {
    if (!reached.has(flow)) solver.connect(flow, into);
    reached.add(flow);
  };
  const reachAll = (): void => [site.items, world.nil].forEach(reach);
  if (site.positions.length === 0) {
    reachAll();
    return;
  }
  reach(site.laterItems);
  solver.when(site.shifted, EVERYTHING, reachAll);
  solver.watch(key, () => {
    if (only(key, INT) && key.low >= 1) {
      site.positions.slice(key.low - 1, key.high).forEach(reach);
      if (key.high > site.positions.length) reach(world.nil);
    } else {
      reachAll();
    }
  });
}

/** Reads under every key but the listed literals, which the caller reads by name. */
export function readUnlisted(world: World, site: TableSite, key: Flow, into: Flow): void {
  const { solver } = world;
  solver.when(key, EVERYTHING & ~(NUMBER | STRING), () => solver.addType(into, NIL_TYPE));
  const { prefix = "", others = key } = world.beginnings.get(key) ?? {};
  if (prefix !== "") solver.when(key, UNLISTED, () => solver.connect(namedValues(world, site, prefix), into));
  solver.when(others, UNLISTED, () => solver.connect(namedValues(world, site), into));
  solver.when(key, NUMBER, () => readItems(world, site, key, into));
  solver.when(key, OTHER_KEYS, () => solver.connect(site.others, into));
}

export function rawWrite(world: World, site: TableSite, key: Flow, value: Flow): void {
  const { solver } = world;
  solver.connect(key, site.keys, NUMBER | OTHER_KEYS);
  // A whole float becomes an integer when it is a key.
  solver.when(key, FLOAT, () =>
    solver.connect(
      solver.derived([key], () => wholeType(masked(key, NUMBER))),
      site.keys,
    ),
  );
  solver.forEach(key, (name) => {
    if (name.kind === "literal") solver.connect(value, cellOf(world, site, name.value).stored);
  });
  solver.when(key, UNLISTED, () => {
    solver.addType(site.keys, STRING_TYPE);
    solver.connect(value, site.unnamed);
  });
  solver.when(key, NUMBER, () => solver.connect(value, site.laterItems));
  solver.when(key, OTHER_KEYS, () => solver.connect(value, site.others));
}
