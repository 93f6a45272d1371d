import { checkAnnotations } from "./annotations.js";
import { checkAnswers } from "./answers.js";
import { checkArgumentOrder } from "./argument-order.js";
import { checkArguments } from "./arguments.js";
import { checkAxes } from "./axes.js";
import { checkComparisons } from "./comparisons.js";
import { checkConstructors } from "./constructors.js";
import { checkKeys } from "./keys.js";
import { checkFinalisers, checkLibraryCalls } from "./library-calls.js";
import { checkLibraryCounts } from "./library-counts.js";
import { checkLibraryHabits } from "./library-habits.js";
import { checkLoops } from "./loops.js";
import { checkDroppedResults, checkLostValues } from "./lost-values.js";
import { checkMethodCalls } from "./method-calls.js";
import { checkNegatives } from "./negatives.js";
import { checkOperands } from "./operands.js";
import { checkOverwrites } from "./overwrites.js";
import { checkLookups } from "./registries.js";
import { checkRemovals } from "./removals.js";
import { checkRepeats } from "./repeats.js";
import { checkRequireCycles } from "./require-cycles.js";
import { checkCallbacks, checkResults } from "./results.js";
import type { Review } from "./review.js";
import { checkSharing } from "./sharing.js";
import { checkStates } from "./states.js";
import { checkSteps } from "./steps.js";
import { checkHiddenMethods, checkStores } from "./stores.js";
import { checkTexts } from "./texts.js";
import { checkTruths } from "./truths.js";
import { checkTwinNames } from "./twins.js";
import { checkUnmadeClasses } from "./unmade-classes.js";
import { checkEarlyReads, checkFieldsSetAsGlobals, checkMetamethodNames, checkUnreadNames } from "./unread-names.js";
import { checkStraySelves } from "./unset-globals.js";
import { checkUnsetNames } from "./unset-names.js";

/** Causes come before their effects, as a later rule keeps off what an earlier one has settled. */
export const RULES: readonly ((review: Review) => void)[] = [
  checkMetamethodNames,
  checkRequireCycles,
  checkStraySelves,
  checkMethodCalls,
  checkRepeats,
  checkAxes,
  checkLostValues,
  checkConstructors,
  checkArgumentOrder,
  checkFieldsSetAsGlobals,
  checkUnsetNames,
  checkUnmadeClasses,
  checkUnreadNames,
  checkEarlyReads,
  checkCallbacks,
  checkAnnotations,
  checkResults,
  checkLibraryCalls,
  checkArguments,
  checkLookups,
  checkStates,
  checkKeys,
  checkHiddenMethods,
  checkOperands,
  checkStores,
  checkComparisons,
  checkTexts,
  checkNegatives,
  checkFinalisers,
  checkLibraryCounts,
  // A warning must not stand in the way of an error.
  checkLibraryHabits,
  checkDroppedResults,
  checkTruths,
  checkLoops,
  checkRemovals,
  checkSharing,
  checkOverwrites,
  checkTwinNames,
  checkSteps,
  checkAnswers,
];
