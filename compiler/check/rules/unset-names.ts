/** Reads of a global, a field or a method that nothing sets. Each name is reported once. */

import type { Read } from "../values/places.js";
import { lastName } from "./calls.js";
import { isIdleExport, isSetAnywhere, isUnset } from "./names.js";
import type { Review } from "./review.js";
import { checkField, checkFileMethods, checkStringItems } from "./unset-fields.js";
import { checkGlobal } from "./unset-globals.js";

export function checkUnsetNames(review: Review): void {
  const { places } = review;
  const unset = [...places.reads.values()].map((reads) =>
    reads.filter((read) => isUnset(review, read) && !isIdleExport(review, read)),
  );
  const groups = (test: (read: Read) => boolean): Read[][] => unset.map((reads) => reads.filter(test));
  // The class that reads its own field is nearest to where that should be set.
  const rankOf = ({ node, index }: Read): number =>
    review.failsAt(node) ? 2 : Number(lastName(index.object) === "self");
  const checkFields = (isSet: boolean): void => {
    for (const reads of groups(({ node, key }) => node.kind !== "name" && isSetAnywhere(review, key) === isSet))
      reads.toSorted((a, b) => rankOf(b) - rankOf(a)).some((read) => checkField(review, read, reads));
  };
  if (!review.hasHiddenModules)
    for (const reads of groups(({ node }) => places.isGlobal(node))) checkGlobal(review, reads);
  checkFields(false);
  // Tables that do have the key may fail to arrive only for a mistake that is already known.
  if (review.diagnostics.every(({ severity }) => severity !== "error")) checkFields(true);
  for (const { node } of unset.flat()) if (node.kind !== "method") review.settle(node);
  checkStringItems(review);
  checkFileMethods(review);
}
