/**
 * Rewrites the classes that a helper makes into the plain idiom. The set-up is evaluated to see what each class is like,
 * the cart is rewritten on that guess, and the flow analysis of the result must then show that nothing in it can tell.
 */

import { Findings } from "../../analysis/facts/findings.js";
import type { World } from "../../analysis/flow/world.js";
import { follower, isLastResort } from "../../analysis/index.js";
import type { Cart } from "../../analysis/source/program.js";
import { CompileError } from "../../syntax/diagnostics.js";
import { Callables } from "./callables.js";
import { Claims, ownDeeds } from "./claims.js";
import { Edits } from "./edits.js";
import { addHandlers } from "./handlers.js";
import { addHeirs } from "./heirs.js";
import { addInitialisers } from "./initialisers.js";
import { settle } from "./makers.js";
import { Members } from "./members.js";
import { Lessons } from "./model.js";
import { mayChangeLoading, mayHaveHelper, Outline } from "./outline.js";
import { prepared } from "./preparation.js";
import { checkRelays } from "./relays.js";
import { Rewriter } from "./rewriter.js";
import { SetUp } from "./set-up.js";
import { Survey } from "./survey.js";
import { Sweep } from "./sweep.js";
import { Uses } from "./uses.js";

/** Each attempt either succeeds, or learns of a call, a member or a family that needs other treatment. */
const MOST_ATTEMPTS = 10;

type Follow = (cart: Cart) => World;

/** Gives nothing if no class is left to rewrite. */
function attempt(cart: Cart, lessons: Lessons, outline: Outline, follow: Follow): World | "again" | undefined {
  const setUp = new SetUp(cart, lessons, outline);
  const { families } = setUp.declarations;
  if (families.length === 0) return undefined;
  const helpers = settle(setUp);
  const { size } = lessons.shared;
  const rewriter = new Rewriter(setUp);
  if (lessons.shared.size > size) return "again";
  const sweep = new Sweep(setUp, rewriter, helpers);
  // Unless a family that stays as it is needs it, a base that is still there serves the cart, and so is a class.
  const kept = new Set(Array.from(sweep.live, ({ statement }) => statement));
  const bases = families.flatMap(({ base }) => (base && kept.has(base.statement) ? [base.statement] : []));
  if (bases.length > 0 && [...lessons.families.values()].every(({ refusal }) => refusal === undefined)) {
    for (const base of bases) lessons.classBases.add(base);
    return "again";
  }
  let world: World | undefined;
  if (families.every(({ obstacle }) => obstacle === undefined)) {
    world = follow(sweep.cart());
    if (isLastResort(world)) return undefined;
    const survey = new Survey(new Findings(world), rewriter);
    const classes = families.flatMap((family) => family.classes);
    const defining = classes.flatMap(({ definitions, handle }) => [
      ...[...definitions.values()].flat(),
      setUp.stepOf.get(handle.slots.get("__index")?.writer ?? handle.maker),
    ]);
    // Then a `require` need not give what its file returns.
    const loader = survey.nodes.find(
      (node) => node.kind === "name" && node.name === "package" && survey.isReached(node),
    );
    if (loader && mayChangeLoading(cart)) survey.refuse(classes, "the cart may change what `require` gives", loader);
    new Uses(setUp, survey);
    const { types } = new Members(
      setUp,
      survey,
      ownDeeds(survey, [...defining, ...setUp.steps.filter(({ owner }) => owner)]),
    );
    for (const family of families) checkRelays(setUp, survey, family);
    new Claims(setUp, survey, sweep, types);
    if (survey.hasLearnt) return "again";
  }
  const refused = families.filter(({ obstacle }) => obstacle !== undefined);
  for (const { lesson, obstacle, blamesRecipes } of refused) {
    if (blamesRecipes && !lesson.copiesMakers) lesson.copiesMakers = true;
    else lesson.refusal = obstacle;
  }
  return refused.length === 0 ? world : "again";
}

/** The flow analysis of the rewritten cart, if any of its classes can be rewritten. */
export function withPlainClasses(given: Cart, lessons = new Lessons(), follow: Follow = follower()): World | undefined {
  try {
    const cart = prepared(given);
    if (!mayHaveHelper(cart)) return undefined;
    const outline = new Outline(cart);
    while (lessons.attempts++ < MOST_ATTEMPTS) {
      const result = attempt(cart, lessons, outline, follow);
      if (result !== "again") return result;
    }
  } catch (error) {
    // The new code may exceed one of Lua's limits.
    if (!(error instanceof CompileError)) throw error;
  }
  return undefined;
}

/** The cart with the classes that it makes callable by hand, or makes as instances, in the plain idiom, if it has any. */
export function withPlainDeclarations(world: World): Cart | undefined {
  if (!world.names.isMentioned("setmetatable")) return undefined;
  const [findings, edits] = [new Findings(world), new Edits()];
  addHeirs(findings, edits);
  addHandlers(findings, edits);
  addInitialisers(findings, edits);
  new Callables(findings).addTo(edits);
  return edits.appliedTo(world.cart);
}
