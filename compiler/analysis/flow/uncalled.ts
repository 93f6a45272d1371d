/** A method that the cart never calls is read as if its class's instances called it, so that its `self` has a type. */
import type { FunctionExpression } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { Closure, Flow, Instance, TableSite } from "../values/objects.js";
import { listPack, repeatedPack } from "./packs.js";
import { append, type World } from "./world.js";

/** Their second operand is most likely of the same class. */
const PAIRED_EVENTS = /^__(?:add|sub|eq|lt|le)$/;

/** Such a function takes the class itself for `self`. */
function makesObjects({ body }: FunctionExpression): boolean {
  let isFound = false;
  walk(body, (node) => {
    isFound ||=
      node.kind === "call" &&
      node.args[1]?.kind === "name" &&
      node.args[1].name === "self" &&
      node.callee.kind === "name" &&
      node.callee.name === "setmetatable";
    isFound ||= node.kind === "string" && node.value === "__index";
    return !isFound;
  });
  return isFound;
}

function tablesIn({ objects }: { readonly objects: TableSite["meta"]["objects"] }): TableSite[] {
  return objects.filter((object) => object.kind === "table");
}

/** For each table, the instances that have it for a metatable or inherit from it. */
function heirsIn({ sites }: World): Map<TableSite, TableSite[]> {
  const heirs = new Map<TableSite, TableSite[]>();
  const metatables = new Set(sites.flatMap(({ meta }) => tablesIn(meta)));
  const parentsOf = ({ meta }: TableSite): TableSite[] =>
    tablesIn(meta).flatMap(({ cells }) => tablesIn(cells.get("__index")?.stored ?? { objects: [] }));
  const classes = new Set(sites.flatMap(parentsOf));
  for (const site of sites) {
    if (metatables.has(site) || classes.has(site) || site.hasEscaped || site.cells.get("__index")?.stored.bits)
      continue;
    const line = new Set(parentsOf(site));
    for (const ancestor of line) for (const next of parentsOf(ancestor)) line.add(next);
    for (const holder of new Set([...line, ...tablesIn(site.meta)])) append(heirs, holder, site);
  }
  return heirs;
}

/** Each function that is all that a table has under a key. */
function membersOf(holder: TableSite): [key: string, closure: Closure][] {
  return [...holder.cells.values()].flatMap(({ key, stored: { objects } }): [string, Closure][] =>
    objects.length === 1 && objects[0].kind === "closure" ? [[key, objects[0]]] : [],
  );
}

/** Whether it gives back what a function of the same key makes of its `self`, as in `Parent.new(self)`. */
function handsOn({ body }: FunctionExpression, key: string): boolean {
  let isFound = false;
  walk(body, (node) => {
    const [first] = node.kind === "local" || node.kind === "return" ? node.values : [];
    const name = first?.kind === "call" && first.callee.kind === "index" ? first.callee.key : undefined;
    const [self] = first?.kind === "call" ? first.args : [];
    isFound ||= name?.kind === "string" && name.value === key && self?.kind === "name" && self.name === "self";
    return !isFound;
  });
  return isFound;
}

function give({ solver }: World, instance: Instance, selves: readonly TableSite[], count: number): void {
  const self = solver.joined(selves.map((site) => solver.single(site)));
  const nothing = { ...repeatedPack(solver, solver.joined([])), at: () => solver.joined([]) };
  instance.args.add(listPack(solver, new Array<Flow>(count).fill(self), nothing));
}

/** A subclass's maker takes its class. Says whether there was one. */
function giveClasses(world: World, unread: Map<Closure | undefined, Instance>): boolean {
  const members = world.sites.filter(({ isSingle }) => isSingle).map((site) => [site, membersOf(site)] as const);
  const methods = members.flatMap(([, own]) => own).filter(([, closure]) => closure.node.params[0]?.name === "self");
  const makerKeys = new Set(methods.flatMap(([key, { node }]) => (makesObjects(node) ? [key] : [])));
  const { size } = unread;
  for (const [holder, own] of members) {
    for (const [key, closure] of own) {
      const instance = makerKeys.has(key) ? unread.get(closure) : undefined;
      if (instance === undefined || closure.node.params[0]?.name !== "self" || !handsOn(closure.node, key)) continue;
      give(world, instance, [holder], 1);
      unread.delete(closure);
    }
  }
  return unread.size < size;
}

/** The tables that are no class, and that the cart calls some of their own methods on. */
function singletonsIn({ sites }: World, heirs: ReadonlyMap<TableSite, unknown>): [TableSite, TableSite[]][] {
  const isCalledOn = (site: TableSite, { node, instances }: Closure): boolean =>
    node.isMethod &&
    [...instances.values()].some(({ variables }) =>
      [...variables].some(
        ([{ declaration }, { value }]) => declaration === node.params[0] && value.objects.includes(site),
      ),
    );
  return sites
    .filter((site) => site.isSingle && !site.hasEscaped && !heirs.has(site) && !site.cells.get("__index")?.stored.bits)
    .filter((site) => membersOf(site).some(([, closure]) => isCalledOn(site, closure)))
    .map((site) => [site, [site]]);
}

/** Says whether any of the readings, which nothing calls, has been given its `self`. Takes out those that it is done with. */
export function giveSelves(world: World, unread: Map<Closure | undefined, Instance>): boolean {
  if (unread.size === 0) return false;
  // The instances that those make are then there for the methods.
  if (giveClasses(world, unread)) return true;
  let isGiven = false;
  const heirs = heirsIn(world);
  for (const [holder, sites] of [...heirs, ...singletonsIn(world, heirs)]) {
    for (const [key, closure] of membersOf(holder)) {
      const instance = unread.get(closure);
      const isPaired = PAIRED_EVENTS.test(key);
      const takesSelf = closure.node.params[0]?.name === "self" || isPaired || key === "__unm" || key === "__tostring";
      if (instance === undefined || !takesSelf || makesObjects(closure.node)) continue;
      give(world, instance, sites, isPaired ? 2 : 1);
      isGiven = true;
    }
  }
  unread.clear();
  return isGiven;
}
