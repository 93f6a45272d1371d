/** Warns where a nil from a known source is shown to reach a use that it fails. */
import { NIL_TYPE } from "../../analysis/values/types.js";
import type { Expression, SyntaxNode } from "../../syntax/tree.js";
import type { Review } from "../rules/review.js";
import { conditionsOf } from "../values/conditions.js";
import { describeDemand, faultOf } from "../values/demands.js";
import { followsFromReported } from "../values/sources.js";
import { OutOfSteps } from "./budget.js";
import { emptiedLists } from "./empty-lists.js";
import type { Frame } from "./frames.js";
import type { Step } from "./guide.js";
import { Inquiry } from "./inquiry.js";
import { libraryNils } from "./library-nils.js";
import { failedLookups } from "./lookups.js";
import { missingFields } from "./missing-fields.js";
import { spelledNils } from "./spelled-nils.js";
import { Trails } from "./trails.js";
import { checkUnproven } from "./unproven.js";
import type { Witness } from "./witness.js";

interface Use {
  readonly user: SyntaxNode;
  readonly operand: Expression;
  readonly message: string;
  /** How many tests stand between the console and it. The use with the fewest is most likely the first to fail. */
  readonly remoteness: number;
}

function useAt(review: Review, { node, scene, hops }: Step): Use | undefined {
  const { outline, demands } = review;
  const demand = demands.get(node);
  const fault = demand && faultOf(review, demand.need, { type: NIL_TYPE });
  const isMethod = outline.parentOf(node) === undefined && node.kind === "index";
  if (!fault && !isMethod) return undefined;
  const user = demand?.user ?? (outline.parentOf((node as Expression & { kind: "index" }).object) as SyntaxNode);
  let remoteness = hops.length;
  let [place, frame]: [SyntaxNode | undefined, Frame | undefined] = [user, scene.frame];
  for (; place !== undefined && frame !== undefined; [place, frame] = [frame.cause, frame.caller])
    remoteness += conditionsOf(review, place, frame.owner).length;
  const message =
    demand && fault
      ? `${describeDemand(demand, fault)}, but ${outline.quote(node)} can be nil`
      : `${outline.quote((node as Expression & { kind: "index" }).object)} can be a table that has no method ${outline.quote((node as Expression & { kind: "index" }).key)}`;
  return { user, operand: node, message, remoteness };
}

function checkWitnesses(inquiry: Inquiry): void {
  const { review } = inquiry;
  const trails = new Trails(inquiry);
  /** The sources and the uses of what has been reported. */
  const told = new Set<SyntaxNode>();
  const hadFindings = review.diagnostics.length > 0;
  const report = ({ source, span, remark, hint, steps }: Witness): void => {
    const uses = steps.flatMap((step) => useAt(review, step) ?? []);
    if (uses.length === 0) return;
    // Globals that one function sets are missing for one reason.
    const origin = source.kind === "name" && review.places.isGlobal(source) ? review.outline.ownerOf(source) : source;
    const isKnown =
      told.has(origin) || uses.some(({ user }) => told.has(user) || (hadFindings && review.isSettled(user)));
    for (const node of [origin, ...uses.map(({ user }) => user)]) told.add(node);
    const nearest = uses.reduce((best, use) => (use.remoteness < best.remoteness ? use : best));
    const { user, operand, message } =
      uses.find((use) => use.user.line !== nearest.user.line && review.failsAt(use.user)) ?? nearest;
    if (isKnown || (hadFindings && followsFromReported(review, operand))) return;
    const related = Number.isInteger(source.start) ? [review.remark(source, remark, span)] : [];
    review.report(user, "possible-nil", message, hint, operand, { related });
  };
  // Any error may be what keeps a table from getting its fields.
  const hasErrors = review.diagnostics.some(({ severity }) => severity === "error");
  for (const find of [failedLookups, spelledNils, libraryNils, emptiedLists, ...(hasErrors ? [] : [missingFields])])
    for (const witness of find(trails)) report(witness);
}

/** Says whether the search got to its end. */
export function checkNils(review: Review): boolean {
  const inquiry = new Inquiry(review);
  let isComplete = true;
  try {
    // Where the analysis has had to mingle calls, a chain of them proves nothing.
    if (review.facts.world.attempt.mostObjects === Infinity) checkWitnesses(inquiry);
  } catch (error) {
    if (!(error instanceof OutOfSteps)) throw error;
    isComplete = false;
  }

  if (review.isPedantic) checkUnproven(new Inquiry(review, Infinity));
  return isComplete;
}
