/** Finds the class-level values that can be written as `static MAX = 5` or `solid = true`, with no change in meaning. */
import { type Expression, isCall } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { type Constructor, type LuaClass, lineOf, type Member, memberIn, subtreeOf } from "../facts/classes.js";
import { literalType } from "../values/literals.js";
import { mayBeSeenHalfway } from "./interruptions.js";
import type { Members } from "./members.js";
import type { Survey } from "./survey.js";

/** Each instance pays for each, so a class with more keeps them on its prototype. */
const MOST_COPIED_DEFAULTS = 4;

function isLibraryConstant({ findings }: Survey, node: Expression): boolean {
  const { names } = findings.world;
  const index = names.indexOf(node);
  const sites = index ? findings.typeOf(index.object).objects : [];
  const [site] = sites;
  const key = index?.key.kind === "string" ? index.key.value : "";
  const isPreset =
    sites.length === 1 && site.kind === "table" && site.presets?.has(key) && !site.cells.get(key)?.stored.bits;
  return isPreset === true && findings.isInert(node) && findings.typeOf(node).objects.length === 0;
}

function isScalar(survey: Survey, node: Expression): boolean {
  const bare = node.kind === "unary" && node.operator === "-" ? node.operand : node;
  const isLiteral = bare.kind === "string" ? bare === node : bare.kind !== "nil" && literalType(bare) !== undefined;
  return isLiteral || isLibraryConstant(survey, node);
}

/** Whether it gives the same, and does nothing else, whenever it is evaluated. */
function isTimeless(survey: Survey, root: Expression): boolean {
  let holds = true;
  walk(root, (node) => {
    if (node.kind === "function" || isScalar(survey, node as Expression)) return false;
    holds &&= !isCall(node) && node.kind === "table" && node.fields.every(({ key }) => key?.kind !== "nil");
    return holds;
  });
  return holds;
}

export function markInitialisers(
  survey: Survey,
  members: Members,
  constructors: ReadonlyMap<LuaClass, Constructor>,
): void {
  const throughClasses = new Set<Member | undefined>();
  for (const { key, classes, target } of members.accesses.values())
    for (const owner of target === "class" ? classes : []) throughClasses.add(memberIn(members, owner, key));
  /** An initialiser runs after the parent's constructor, which must not be able to tell. */
  const isInTime = (owner: LuaClass, key: string): boolean => {
    const sites = members.sitesOf(owner);
    const earlier = lineOf(owner.parent).flatMap((each) => constructors.get(each) ?? []);
    if (owner.parent && sites.some(({ cells }) => cells.get(key)?.stored.bits)) return false;
    if (earlier.some(({ node }) => mayBeSeenHalfway(survey, node))) return false;
    const queries = sites.flatMap((site) => site.queries.get(`.${key}`) ?? []);
    return earlier.every(({ node }) => !queries.some((query) => survey.reachOf(node).has(query)));
  };
  const copies = new Map<LuaClass, number>();
  for (const member of members.all) {
    const { key, form, top } = member;
    const classes = subtreeOf(top);
    const definitions = classes.map((owner) => owner.definitions.filter((each) => each.key === key));
    const values = definitions.flat().map(({ value }) => value);
    if (values.length === 0 || definitions.some((own) => own.length > 1 || own[0]?.isEarly)) continue;
    if (form === "static") member.isInitialised = values.every((value) => isTimeless(survey, value));
    const needsPrototype =
      members.mixins.size > 0 ||
      members.walked.has(top.family) ||
      top.family.hasConverts ||
      throughClasses.has(member) ||
      member.clearing;
    const count = lineOf(top).reduce((sum, owner) => sum + (copies.get(owner) ?? 0), 0);
    if (form !== "shared" || needsPrototype || count >= MOST_COPIED_DEFAULTS) continue;
    const fits = classes.every((owner, at) => definitions[at].length === 0 || isInTime(owner, key));
    member.isInitialised = fits && values.every((value) => isScalar(survey, value));
    if (member.isInitialised) copies.set(top, (copies.get(top) ?? 0) + 1);
  }
}
