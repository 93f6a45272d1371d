/** Indexing as Lua does it, through metatables. */
import { EVERYTHING, FUNCTION, NIL, PRESENT, STRING, TABLE, TEXT, UNKNOWN } from "../types.js";
import { callHandler } from "./calls.js";
import { escapeAll } from "./escape.js";
import { cellOf, rawWrite, readCell, readUnlisted } from "./heap.js";
import { type Action, type Link, Query, type TableSite } from "./objects.js";
import { Flow } from "./solver.js";
import type { World } from "./world.js";

/** Who is acting, and whether a metamethod that it runs may yield. */
export interface Actor {
  readonly world: World;
  readonly action: Action;
  readonly how: Link;
}

export function forEachTable(world: World, flow: Flow, visit: (site: TableSite) => void): void {
  world.solver.forEach(flow, (object) => object.kind === "table" && visit(object));
}

/** Visits the tables, and the stand-in for strings. */
export function forEachIndexable(world: World, flow: Flow, visit: (site: TableSite) => void): void {
  forEachTable(world, flow, visit);
  world.solver.when(flow, STRING, () => visit(world.strings));
}

function query(actor: Actor, site: TableSite, name: string, answer: (query: Query) => void): Flow {
  let known = site.queries.get(name);
  if (known === undefined) {
    const made = new Query();
    known = made;
    site.queries.set(name, made);
    actor.world.solver.later(() => answer(made));
  }
  actor.action.link(known, actor.how);
  return known.value;
}

/** The handler that the tables of one site have for an event. */
export function siteMetamethod(actor: Actor, site: TableSite, event: string): Flow {
  const { world } = actor;
  return query(actor, site, event, ({ value, action }) => {
    world.solver.connect(site.meta, value, NIL);
    world.solver.when(site.meta, UNKNOWN, () => world.solver.connect(world.anything, value));
    forEachTable(world, site.meta, (meta) =>
      world.solver.connect(readCell(world, cellOf(world, meta, event), action), value),
    );
    if (event === "__index" || event === "__newindex") {
      forEachTable(world, value, (holder) => {
        holder.servesOthers = true;
      });
    }
  });
}

/** The handlers for an event that any of the values may have. */
export function metamethods(actor: Actor, values: Flow, event: string): Flow {
  const { solver, anything } = actor.world;
  const handlers = new Flow();
  forEachIndexable(actor.world, values, (site) =>
    solver.when(site.meta, PRESENT, () => solver.connect(siteMetamethod(actor, site, event), handlers, PRESENT)),
  );
  solver.when(values, UNKNOWN, () => solver.connect(anything, handlers));
  return handlers;
}

/** `table.key` for the tables of one site. */
export function siteField(actor: Actor, site: TableSite, key: string): Flow {
  const { world } = actor;
  const { solver } = world;
  return query(actor, site, `.${key}`, ({ value, action }) => {
    const own = readCell(world, cellOf(world, site, key), action);
    solver.connect(own, value, PRESENT);
    solver.when(own, NIL, () => {
      const inner = { world, action, how: "nested" } as const;
      const handlers = siteMetamethod(inner, site, "__index");
      solver.connect(handlers, value, NIL);
      forEachIndexable(world, handlers, (holder) => solver.connect(siteField(inner, holder, key), value));
      solver.when(handlers, FUNCTION, () => {
        const args = [world.tableFlow(site), solver.single(world.literal(key))];
        solver.connect(callHandler(inner, solver.filtered(handlers, FUNCTION | UNKNOWN), args), value);
      });
    });
  });
}

export function readUnknown({ world, action, how }: Actor, base: Flow, into: Flow, key?: Flow): void {
  world.solver.when(base, UNKNOWN, () => {
    action.link(world.outside, how);
    world.solver.connect(world.anything, into);
    if (key !== undefined) escapeAll(world, key);
  });
}

export function readField(actor: Actor, base: Flow, key: string): Flow {
  const value = new Flow();
  forEachIndexable(actor.world, base, (site) => actor.world.solver.connect(siteField(actor, site, key), value));
  readUnknown(actor, base, value);
  return value;
}

/** Everything that an access may reach by following an event, and the functions at which it may end. */
function chain(actor: Actor, base: Flow, event: string, callWith: (holders: Flow, handlers: Flow) => void): Flow {
  const { solver } = actor.world;
  const holders = solver.filtered(base, TABLE | TEXT | UNKNOWN);
  const handlers = metamethods(actor, holders, event);
  solver.connect(handlers, holders, TABLE | TEXT | UNKNOWN);
  solver.when(handlers, TABLE, () =>
    actor.world.inspections.push({ action: actor.action, tables: holders, what: "reads" }),
  );
  solver.when(handlers, FUNCTION, () => callWith(holders, solver.filtered(handlers, FUNCTION | UNKNOWN)));
  return holders;
}

export function readKey(actor: Actor, base: Flow, key: Flow): Flow {
  const { world } = actor;
  const { solver } = world;
  const value = new Flow();
  const holders = chain(actor, base, "__index", (receivers, handlers) =>
    solver.connect(callHandler(actor, handlers, [receivers, key]), value),
  );
  forEachTable(world, holders, (site) => readUnlisted(world, site, key, value));
  solver.when(base, STRING, () => solver.connect(world.nil, value));
  solver.forEach(key, (name) => name.kind === "literal" && solver.connect(readField(actor, base, name.value), value));
  readUnknown(actor, holders, value, key);
  return value;
}

/** `store` stands in for the raw store where the caller knows better what it does. */
export function writeKey(actor: Actor, base: Flow, key: Flow, value: Flow, store?: (site: TableSite) => void): void {
  const { world } = actor;
  const holders = chain(actor, base, "__newindex", (receivers, handlers) =>
    callHandler(actor, handlers, [receivers, key, value]),
  );
  forEachTable(world, holders, store ?? ((site) => rawWrite(world, site, key, value)));
}

/** Notes that items may move or go, so that none is known to be in its first place. */
export function markShifted(world: World, site: TableSite): void {
  world.solver.connect(world.nil, site.shifted, EVERYTHING);
}
