/** The passes that rewrite a cart into an equivalent one, of which more can be known. */

import type { Facts } from "../analysis/facts/facts.js";
import type { World } from "../analysis/flow/world.js";
import { analyseFlow } from "../analysis/index.js";
import { InferredFacts } from "../analysis/inferred.js";
import { Names } from "../analysis/source/names.js";
import type { Cart } from "../analysis/source/program.js";
import { uninferredFacts } from "../analysis/uninferred.js";
import { withPlainClasses, withPlainDeclarations } from "./classes/index.js";
import { withCopiers } from "./copiers/index.js";
import { withHelperCopies } from "./helpers/index.js";
import { withModuleLocals } from "./module-globals.js";

function flowOf(cart: Cart): World {
  return analyseFlow(cart, new Names(cart));
}

function withClassesAndHelpers(cart: Cart): World {
  const first = withPlainClasses(cart) ?? flowOf(cart);
  const declared = withPlainDeclarations(first);
  const world = declared === undefined ? first : flowOf(declared);
  const copied = withHelperCopies(world);
  return copied === undefined ? world : flowOf(copied);
}

/** The facts of the rewritten cart. Without inference, the cart stays as it was written. */
export function specialise(cart: Cart, infer: boolean): Facts {
  return infer
    ? new InferredFacts(withCopiers(withModuleLocals(cart), withClassesAndHelpers))
    : uninferredFacts(cart, new Names(cart));
}
