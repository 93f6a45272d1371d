/** Finds the class-level values that can be written as `static MAX = 5` or `solid = true`, with no change in meaning. */
import { type Constructor, type LuaClass, lineOf, type Member, memberIn, subtreeOf } from "../facts/classes.js";
import { isScalar, isTimeless } from "./constants.js";
import { mayBeSeenHalfway } from "./interruptions.js";
import type { Members } from "./members.js";
import type { Survey } from "./survey.js";

/** Each instance pays for each, so a class with more keeps them on its prototype. */
const MOST_COPIED_DEFAULTS = 4;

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
      members.computed.size > 0 ||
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
