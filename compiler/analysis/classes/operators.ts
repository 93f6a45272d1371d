/** Metamethods: which operators can call a method, and what the runtime must still find in a metatable. */
import type { FunctionExpression, Index, SyntaxNode } from "../../syntax/tree.js";
import {
  commonBases,
  type Handlers,
  isEvent,
  type LuaClass,
  type Member,
  memberIn,
  nearestIn,
  type Operation,
  obstruct,
} from "../facts/classes.js";
import { EVENTS } from "../flow/expressions.js";
import { BOOLEAN, FUNCTION, INT, masked, may, NIL, objectsOf, only, onlyOrNil, TABLE } from "../values/types.js";
import type { Ground, Members } from "./members.js";

/** `>` has its operands the other way round, and `==` looks at them first. */
const DIRECT_OPERATORS = ["+", "-", "*", "/", "//", "%", "^", "&", "|", "~", "<<", ">>", "<", "<="];

/** The runtime's stand-in for a first operand that is nil has these. */
const NIL_EVENTS = ["__add", "__sub", "__mul", "__div"];

const OPERATOR_NAMES: Readonly<Record<string, string>> = {
  __unm: "negate",
  __eq: "equals",
  __lt: "lessThan",
  __le: "lessEqual",
  __len: "size",
  __call: "invoke",
  __tostring: "toString",
};

/** Names the metamethods. An instance that is itself a metatable would show those that keep their keys. */
export function nameEvents({ survey, instances }: Ground, members: Members): void {
  for (const member of members.all.filter((each) => each.isEvent)) {
    const { key, top } = member;
    const { classes } = top.family;
    const word = Object.hasOwn(OPERATOR_NAMES, key) ? OPERATOR_NAMES[key] : key.slice(2);
    const sites = [...members.sitesOf(classes[0]), ...classes.map(({ site }) => site)];
    if (sites.every(({ cells, unnamed }) => !cells.has(word) && !unnamed.bits)) member.word = word;
  }
  for (const { meta, queries } of survey.findings.world.sites) {
    const shows = (owner: LuaClass, key: string): boolean =>
      memberIn(members, owner, "__name") !== undefined ||
      (memberIn(members, owner, key) ?? { word: "" }).word === undefined;
    for (const owner of objectsOf(meta, "table").flatMap((site) => instances.get(site) ?? []))
      if ([...queries.keys()].some((key) => isEvent(key) && shows(owner, key)))
        obstruct(owner, "an instance is a metatable");
  }
}

/** Lua converts what these give, or the flow takes it for that. */
const RESULT_KINDS: Readonly<Record<string, number>> = { __lt: BOOLEAN, __le: BOOLEAN, __len: INT };

function eventOf(node: SyntaxNode): string | undefined {
  if (node.kind === "unary") return node.operator === "-" ? "__unm" : node.operator === "#" ? "__len" : undefined;
  return node.kind === "binary" && DIRECT_OPERATORS.includes(node.operator)
    ? EVENTS[node.operator as keyof typeof EVENTS]
    : undefined;
}

/** The method that an operator always calls on its first operand. */
function methodOf(
  { survey, effects, instances }: Ground,
  members: Members,
  node: Operation,
  event: string,
): Member | undefined {
  const { findings } = survey;
  const type = findings.typeOf(node.kind === "binary" ? node.left : node.operand);
  const sites = objectsOf(type, "table");
  const [base] = commonBases(sites.flatMap((site) => instances.get(site) ?? []));
  const member = base && memberIn(members, base, event);
  if (!onlyOrNil(type, TABLE) || member?.form !== "method") return undefined;
  if (!only(findings.metamethod(masked(type, TABLE), event), FUNCTION)) return undefined;
  const passesOn =
    NIL_EVENTS.includes(event) && [...member.functions.values()].every(({ params }) => params.length === 2);
  if (may(type, NIL) && !passesOn) return undefined;
  // A field could hide the method.
  const isOurs = sites.every(
    (site) =>
      instances.get(site)?.every((owner) => owner.family === base.family) &&
      !site.unnamed.bits &&
      !site.cells.has(event),
  );
  const givesOne = (handler: FunctionExpression): boolean => {
    const packs = (findings.instances.get(handler) ?? []).map(({ results }) => results);
    const { low, high } = findings.fromPacks(packs, (pack) => pack.count());
    const result = findings.fromPacks(packs, (pack) => pack.at(0));
    const fits = !Object.hasOwn(RESULT_KINDS, event) || only(result, RESULT_KINDS[event]);
    const takesOwn = handler.params.length <= (node.kind === "binary" ? 2 : 1) && !handler.isVararg;
    return low === 1 && high === 1 && takesOwn && !effects.generators.has(handler) && fits;
  };
  return isOurs && [...member.functions.values()].every(givesOne) ? member : undefined;
}

export function findOperations(ground: Ground, members: Members): Map<Operation, Member> {
  const operations = new Map<Operation, Member>();
  for (const node of ground.survey.nodes) {
    const event = eventOf(node);
    const member = event && methodOf(ground, members, node as Operation, event);
    if (member) operations.set(node as Operation, member);
  }
  return operations;
}

/** For each class that needs a metatable other than its parent's. */
export function findHandlers(
  { survey, families, live }: Ground,
  members: Members,
  operations: ReadonlyMap<SyntaxNode, Member>,
): Map<LuaClass, Handlers> {
  const { findings } = survey;
  const reached = new Set<FunctionExpression | undefined>();
  for (const [node, actions] of findings.actions) {
    const mayBeNil = node.kind === "binary" && may(findings.typeOf(node.left), NIL);
    // A field may hold an instance that is called through its `__call`.
    const isMember =
      node.kind === "call" && members.accesses.has(node.callee as Index) && !may(findings.typeOf(node.callee), TABLE);
    const isSpelled = (operations.has(node) && !mayBeNil) || isMember;
    for (const { links } of isSpelled ? [] : actions)
      for (const target of links?.keys() ?? []) if (target.kind === "instance") reached.add(target.closure?.node);
  }
  const all = new Map<LuaClass, Handlers>();
  for (const family of live) {
    // The host shows an error that nothing caught.
    const isNeeded = ({ key, functions }: Member): boolean =>
      isEvent(key) &&
      [...functions.values()].some(
        (node) => reached.has(node) || (key === "__tostring" && findings.world.runtimeCalls.has(node)),
      );
    for (const owner of family.classes) {
      const definitions = families.metatableOf(owner)?.definitions ?? [];
      const own = definitions.flatMap(({ key }) => memberIn(members, owner, key) ?? []).filter(isNeeded);
      const handlers = new Map<string, LuaClass | string>();
      for (const { key, functions } of own) handlers.set(key, nearestIn(functions, owner) as LuaClass);
      for (const { key, value } of definitions)
        if (key === "__name" && value.kind === "string") handlers.set(key, value.value);
      const inherited: Handlers = all.get(nearestIn(all, owner.parent) as LuaClass) ?? new Map();
      if (handlers.size !== inherited.size || [...handlers].some(([key, holder]) => inherited.get(key) !== holder))
        all.set(owner, handlers);
    }
  }
  return all;
}
