/** Indexing as Lua does it, through metatables. */

import { Flow, type Known, type Pack, type TableSite } from "../values/objects.js";
import { EVERYTHING, FUNCTION, LOST, NIL, PRESENT, STRING, TABLE, TEXT, UNKNOWN } from "../values/types.js";
import { callHandler, callLost, invoke } from "./calls.js";
import { escapeAll } from "./escape.js";
import { cellOf, rawWrite, readCell, readUnlisted } from "./heap.js";
import { forEachIndexable, forEachTable, metamethods, query, siteMetamethod } from "./metatables.js";
import { listPack, MergedPack } from "./packs.js";
import type { Actor, Invocation, World } from "./world.js";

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
        solver.connect(callHandler(inner, solver.filtered(handlers, FUNCTION | LOST), args), value);
      });
    });
  });
}

function readLost({ world, action, how }: Actor, base: Flow, into: Flow, key?: Flow): void {
  world.solver.when(base, LOST, () => {
    action.link(world.outside, how);
    world.solver.connect(world.anything, into);
    if (key !== undefined) escapeAll(world, key);
  });
}

export function readField(actor: Actor, base: Flow, key: string): Flow {
  const value = new Flow();
  forEachIndexable(actor.world, base, (site) => actor.world.solver.connect(siteField(actor, site, key), value));
  readLost(actor, base, value);
  return value;
}

/** Everything that an access may reach by following an event, and the functions at which it may end. */
function chain(actor: Actor, base: Flow, event: string, callWith: (holders: Flow, handlers: Flow) => void): Flow {
  const { world } = actor;
  const { solver } = world;
  const holders = solver.filtered(base, TABLE | TEXT | UNKNOWN);
  const handlers = metamethods(actor, holders, event);
  solver.connect(handlers, holders, TABLE | TEXT | UNKNOWN);
  solver.when(handlers, TABLE, () =>
    actor.world.inspections.push({ action: actor.action, tables: holders, what: "reads", isChain: true }),
  );
  solver.when(handlers, FUNCTION, () => {
    // Only a value whose own handler is a function is given to one. The table of string functions never is.
    const receivers = solver.filtered(holders, LOST);
    forEachIndexable(world, holders, (site) =>
      solver.when(site.meta, PRESENT, () =>
        solver.when(siteMetamethod(actor, site, event), FUNCTION | LOST, () =>
          solver.connect(world.tableFlow(site), receivers),
        ),
      ),
    );
    callWith(receivers, solver.filtered(handlers, FUNCTION | LOST));
  });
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
  solver.when(base, STRING | UNKNOWN, () => solver.connect(world.nil, value));
  solver.forEach(key, (name) => name.kind === "literal" && solver.connect(readField(actor, base, name.value), value));
  readLost(actor, holders, value, key);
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
      solver.connect(site === world.strings ? solver.filtered(object, TEXT) : world.tableFlow(site), self);
    });
  });
  readLost(actor, object, method);
  solver.when(method, LOST, () => callLost({ ...call, args: listPack(solver, [object], args) }, results));
  return results;
}
