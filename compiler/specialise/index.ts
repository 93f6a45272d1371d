/** The passes that rewrite a cart into an equivalent one, of which more can be known. */

import type { Facts } from "../analysis/facts/facts.js";
import type { World } from "../analysis/flow/world.js";
import { follower, type Uncalled } from "../analysis/index.js";
import { InferredFacts } from "../analysis/inferred.js";
import { Names } from "../analysis/source/names.js";
import type { Cart } from "../analysis/source/program.js";
import { uninferredFacts } from "../analysis/uninferred.js";
import { withPlainClasses, withPlainDeclarations } from "./classes/index.js";
import { withCopiers } from "./copiers/index.js";
import { withHelperCopies } from "./helpers/index.js";

import { withPlainRequires } from "./modules/index.js";
import { looksPartlyUnused, withoutUnreached } from "./unreached.js";

const DEEPEST_HEIRS = 5;

/** The facts of the rewritten cart. Without inference, the cart stays as it was written. */
export function specialise(cart: Cart, infer: boolean, prune: boolean): Facts {
  if (!infer) return uninferredFacts(cart, new Names(cart));
  const uncalled = prune && looksPartlyUnused(cart) ? "unread" : undefined;
  const flowOf = follower();
  const after = (world: World, next: Cart | undefined, treatment?: Uncalled): World =>
    next === undefined ? world : flowOf(next, treatment);
  // Classes come before pruning, since the flow through a class helper is many times the work, and reaches more.
  const follow = (given: Cart): World => {
    let world = withPlainClasses(given, undefined, (next) => flowOf(next, uncalled)) ?? flowOf(given, uncalled);
    // Only once a class is plain does the flow show what its subclasses find in it.
    for (let depth = 0, last: World | undefined; depth < DEEPEST_HEIRS && world !== last; depth++)
      [last, world] = [world, after(world, withPlainDeclarations(world), uncalled)];
    if (uncalled === "unread") world = after(world, withoutUnreached(world));
    return after(world, withHelperCopies(world));
  };
  return new InferredFacts(withCopiers(withPlainRequires(cart), follow), prune);
}
