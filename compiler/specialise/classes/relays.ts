/**
 * Some helpers let an initialiser reach its parent's with a method, as in `self:super(...)`, and keep track of how far
 * up the chain is. Such a relay becomes a plain call of the parent's, if nothing can find the helper halfway.
 */

import { reachOf } from "../../analysis/classes/reach.js";
import type { Routine } from "../../analysis/values/objects.js";
import type { FunctionExpression, MethodCall } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { Closure, type Trace } from "./exact/heap.js";
import { type Family, type LuaClass, lineOf } from "./model.js";
import type { Link } from "./probes.js";
import type { SetUp } from "./set-up.js";
import type { Survey } from "./survey.js";

const CATCHERS = ["pcall", "xpcall", "coroutine.resume", "coroutine.close", "<wrapped>"];

/** The statements in which an initialiser calls, on its own object, a method that only the helper has. */
function candidatesIn(owner: LuaClass, { node, scope }: Closure): MethodCall[] {
  const { variables } = scope.module.scopes;
  const self = variables.get(node.params[0]);
  const calls: MethodCall[] = [];
  walk(node.body, (part) => {
    const call = part.kind === "callStatement" && part.call.kind === "method" ? part.call : undefined;
    const isOwn = call?.object.kind === "name" && self?.writes.length === 0 && variables.get(call.object) === self;
    if (
      call &&
      isOwn &&
      !(owner.lookUp(call.method.value) instanceof Closure) &&
      owner.doubts.get("instance")?.has(call.method.value)
    )
      calls.push(call);
    return part.kind !== "function";
  });
  return calls;
}

/** Notes the family's relays, if each leads to the parent's initialiser for the instances of every class. */
export function findRelays({ inspector }: SetUp, family: Family): void {
  const key = family.classes.find(({ making }) => making?.recipe.initialiser)?.making?.recipe.initialiser?.key ?? "";
  const relays = new Map<LuaClass, MethodCall[]>();
  for (const owner of family.classes) {
    const member = owner.own.get(key);
    const calls = owner.parent && member instanceof Closure ? candidatesIn(owner, member) : [];
    if (calls.length > 0) relays.set(owner, calls);
  }
  const keys = new Set([...relays.values()].flat().map(({ method }) => method.value));
  const isFound = (owner: LuaClass): boolean => owner.lookUp(key) !== undefined || family.emptyInitialiser === key;
  if (keys.size !== 1 || ![...relays.keys()].every(({ parent }) => isFound(parent as LuaClass))) return;
  const [relay] = keys;
  const findings = family.classes.flatMap((owner) => {
    const holders = lineOf(owner).filter(({ own }) => own.has(key));
    const last = holders.findIndex((holder) => !relays.has(holder));
    const chain = holders
      .slice(0, last < 0 ? undefined : last + 1)
      .map((holder): Link => ({ member: holder.own.get(key), relay: relays.has(holder) ? relay : undefined }));
    const ways = [...owner.recipes.keys()].filter((way) => way === "" || way === family.maker?.way);
    return ways.map((way) => [owner, inspector.probes.chain(owner.handle, way, chain)] as const);
  });
  if (findings.some(([, finding]) => finding === undefined)) return;
  for (const [owner, finding] of findings) inspector.rely(owner, finding);
  for (const owner of family.lesson.demands.has(relay) ? [] : family.classes) {
    // It was supplied on a guess.
    const { step } = owner.declaration;
    step.supplies = step.supplies?.filter((supply) => supply.key !== relay || supply.source !== undefined);
    for (const side of ["class", "instance"] as const) owner.doubt(side, relay);
  }
  for (const [owner, calls] of relays) for (const call of calls) family.relays.set(call, { owner, key });
}

/** Whether the cart, or a function of the helper's that has been replaced, reads what moves. */
function isStateSeen({ inspector, stepOf }: SetUp, { sites }: Survey, { evidence, classes }: Family): boolean {
  const { movers } = inspector.probes;
  const moved = [...evidence].flatMap((trace) => (movers.has(trace) ? trace.writes : []));
  const keys = new Set(moved.map(([, key]) => key));
  const isMoved = ([table, key]: Trace["reads"][number]): boolean =>
    keys.has(key) && moved.some(([other]) => other === table);
  const isRead = (owner: LuaClass): boolean =>
    [...keys].some((key) => typeof key === "string" && sites.get(owner)?.cells.has(key));
  return (
    classes.some(isRead) ||
    [...evidence].some((trace) => !movers.has(trace) && !stepOf.has(trace) && trace.reads.some(isMoved))
  );
}

/** While the helper is halfway, no other instance may be made, and the work may not be broken off. */
export function checkRelays(setUp: SetUp, survey: Survey, family: Family): void {
  const { findings, rewriter } = survey;
  const isMoving = (owner: LuaClass): boolean =>
    owner.making?.recipe.movesState === true ||
    [...family.relays.values()].some((relay) => owner.descendsFrom(relay.owner));
  const moving = family.classes.filter(isMoving);
  if (moving.length === 0) return;
  const makers = new Set<FunctionExpression | undefined>(moving.flatMap((owner) => rewriter.makers.get(owner) ?? []));
  const mayMake = (reach: ReadonlySet<Routine>): boolean =>
    reach.has(findings.world.outside) ||
    [...reach].some((routine) => routine.kind === "instance" && makers.has(routine.closure?.node));
  const halfway = reachOf([
    ...[...family.relays.keys()].flatMap((call) => findings.actions.get(survey.successors.get(call) ?? call) ?? []),
    ...moving
      .flatMap((owner) =>
        owner.making?.recipe.movesState
          ? (findings.instances.get(rewriter.makers.get(owner) as FunctionExpression) ?? [])
          : [],
      )
      .flatMap(({ actions }) => actions),
  ]);
  const catching = [...survey.owners.keys()].filter((call) =>
    CATCHERS.some((name) => survey.libraryCallsOf(call).has(name)),
  );
  const coroutines = findings.world.instances.flatMap(({ actions }) =>
    actions.filter(({ links }) => [...(links?.values() ?? [])].some((hows) => hows.includes("body"))),
  );
  const guarded = reachOf([...catching.flatMap((call) => findings.actions.get(call) ?? []), ...coroutines]);
  if (isStateSeen(setUp, survey, family) || mayMake(halfway) || mayMake(guarded))
    survey.refuse(moving, "the helper may be found halfway up its initialisers");
}
