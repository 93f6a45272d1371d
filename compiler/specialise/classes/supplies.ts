/** Finds what the plain idiom must store into a class, to have the effect that a call of the helper had. */
import type { Expression } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { isData } from "./exact/data.js";
import { ANY_KEY, Closure, isIdentical, isScalar, Table, type Trace, type Value } from "./exact/heap.js";
import { EVENTS, type Inspector } from "./inspector.js";
import type { LuaClass, Member, Side, Step, Supply } from "./model.js";
import type { Outline } from "./outline.js";

/** A call of what may be a helper, with the value of each expression in it. */
export interface Use {
  readonly step: Step;
  readonly trace: Trace;
  readonly seen: ReadonlyMap<Expression, Value>;
  /** Those that name a table, and can be spelled again. */
  readonly paths: readonly (readonly [Expression, Table])[];
}

export function contains(outer: Expression, inner: Expression): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The members that the statement itself spells. */
export function givenMembers(inspector: Inspector, { seen }: Use, owner: LuaClass): Supply[] {
  const view = inspector.probes.view(owner.handle)?.value.values ?? new Map<string, Value>();
  const keys = new Map([...view].map(([key, value]) => [value, key]));
  const supplies: Supply[] = [];
  const isSetting = (node: Expression): boolean =>
    [...seen].some(([part, value]) => inspector.classes.has(value) && contains(node, part));
  for (const [node] of seen) {
    for (const { key, value } of node.kind === "table" ? node.fields : []) {
      const name = key?.kind === "string" ? key.value : undefined;
      if (name === undefined || view.get(name) === undefined || !isIdentical(view.get(name), seen.get(value))) continue;
      const isWanted =
        EVENTS.has(name) || owner.family.lesson.demands.has(name) || !(name.startsWith("__") || isSetting(value));
      if (isWanted && !owner.ways.includes(`:${name}`))
        supplies.push({ key: name, member: view.get(name), node: value });
    }
  }
  for (const [node, member] of seen) {
    const key = node.kind === "function" ? keys.get(member) : undefined;
    if (key !== undefined && !supplies.some((supply) => supply.node === node)) supplies.push({ key, member, node });
  }
  const isInner = ({ node }: Supply): boolean =>
    supplies.some((outer) => outer.node !== node && contains(outer.node as Expression, node as Expression));
  return supplies.filter((supply) => !isInner(supply)).sort((a, b) => (a.node?.start ?? 0) - (b.node?.start ?? 0));
}

/** A member of one of the tables that the statement names. */
function borrowed(inspector: Inspector, use: Use, owner: LuaClass, key: string, member: Value): Supply | undefined {
  for (const [source, table] of use.paths) {
    const other = inspector.classes.get(table);
    if (other !== owner && other && isIdentical(other.lookUp(key), member)) return { key, member, source };
    const wasRead = (holder: Value): boolean =>
      holder instanceof Table &&
      isIdentical(holder.peek(key), member) &&
      use.trace.reads.some(([read, at]) => read === holder && (at === key || at === ANY_KEY));
    if (
      table.isPrivate ||
      table === owner.family.base?.table ||
      (member instanceof Closure && use.trace.ran.has(member.node))
    )
      continue;
    if (wasRead(table)) return { key, member, source };
    const within = table.keys().find((name) => typeof name === "string" && wasRead(table.peek(name)));
    if (within !== undefined) return { key, member, source, within: within as string };
  }
  return undefined;
}

function makesClasses({ node }: Closure): boolean {
  let isFound = false;
  walk(node, (part) => {
    isFound ||= part.kind === "string" && part.value === "__index";
    return !isFound;
  });
  return isFound;
}

function standIn(inspector: Inspector, { trace }: Use, owner: LuaClass, side: Side, key: string, value: Value): Member {
  if (value instanceof Closure) {
    if (inspector.probes.members.has(value) && !inspector.copied.has(value)) return undefined;
    const simpler = inspector.standInFor(owner, value, side);
    if (simpler !== undefined || !owner.family.lesson.demands.has(key) || makesClasses(value)) return simpler;
    inspector.copied.add(value);
    // Classes that shared it now have one each.
    if (!EVENTS.has(key)) owner.family.calledOnly.set(key, "call");
    return value;
  }
  if (value instanceof Table && isData(value, owner.handle, trace)) return value;
  return isScalar(value) || value === owner.handle || value === owner.parent?.handle ? value : undefined;
}

/** What the class lacks, as far as it can be spelled and may be needed. */
export function suppliesFor(inspector: Inspector, outline: Outline, use: Use, owner: LuaClass): Supply[] {
  const supplies = new Map<string, Supply>();
  for (const [side, view] of inspector.viewsOf(owner)) {
    for (const [key, value] of view) {
      if (owner.family.lesson.aliases.has(key) && side !== "event" && key !== "__tostring") continue;
      if (key === "__index" || value === undefined || supplies.has(key) || (side === "event" && !EVENTS.has(key)))
        continue;
      if (inspector.agrees(owner, side, key, value)) continue;
      const isCalled = value instanceof Closure && !EVENTS.has(key) && outline.isMethodOfOthers(key, value, use.step);
      const wanted = owner.family.lesson.demands.get(key) ?? (isCalled ? "instance" : undefined);
      const member =
        wanted === side || (wanted?.startsWith(".") && side === "class")
          ? standIn(inspector, use, owner, side, key, value)
          : undefined;
      const supply =
        borrowed(inspector, use, owner, key, value) ?? (member === undefined ? undefined : { key, member });
      if (supply !== undefined) supplies.set(key, supply);
    }
  }
  return [...supplies.values()];
}
