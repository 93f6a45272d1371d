/** The keys that a function counts on finding in a table that it is given. */
import type { Variable } from "../../analysis/source/program.js";
import { may, NUMBER } from "../../analysis/values/types.js";
import { argumentsOf, type Expression, isCall } from "../../syntax/tree.js";
import { conditionsOf, mentions } from "../values/conditions.js";
import { NIL_VALUE, Trail } from "../values/refusals.js";
import { receiversOf } from "./calls.js";
import { isOptional } from "./names.js";
import { memoised, type Review } from "./review.js";

export interface Want {
  /** Absent for the items of a list. */
  readonly key?: string;
  readonly use: Expression;
  /** Whether the table is kept in a field first, which other tables may share. */
  readonly isLater: boolean;
}

const MOST_STEPS = 12;

/** Whether nil in the place of what a node reads is sure to fail. */
export function isNeeded(review: Review, node: Expression): boolean {
  return node.kind === "method" || new Trail(review, NIL_VALUE).from(node) !== undefined;
}

function wantsAt(review: Review, read: Expression, seen: Set<object>): Want[] {
  const { facts, outline, places } = review;
  const use = outline.parentOf(read);
  if (conditionsOf(review, read, outline.ownerOf(read)).some(({ test }) => mentions(review, test, read))) return [];
  if (use?.kind === "method" && use.object === read) return [{ key: use.method.value, use, isLater: false }];
  if (use?.kind === "index" && use.object === read) {
    const key = use.key.kind === "string" ? use.key.value : undefined;
    const isRead = !places.isTarget(use) && (key !== undefined || may(facts.typeOf(use.key), NUMBER));
    return isRead && !isOptional(review, { node: use }) && isNeeded(review, use) ? [{ key, use, isLater: false }] : [];
  }
  if (use !== undefined && isCall(use)) {
    const isTaken = places.storesByValue.get(use)?.some((store) => new Trail(review, NIL_VALUE).fromStore(store));
    if (places.libraryCallee(use) === "table.unpack") return isTaken ? [{ use, isLater: false }] : [];
    const [receiver, other] = receiversOf(review, use);
    const position = argumentsOf(use).indexOf(read);
    const parameter =
      receiver && !other && position >= 0 ? receiver.callee.params[position + receiver.shift] : undefined;
    return parameter ? wantsIn(review, review.names.declared(parameter), seen) : [];
  }
  const [store] = places.storesByValue.get(read) ?? [];
  if (store?.variable) return wantsIn(review, store.variable, seen);
  if (store?.key === undefined || store.tables === undefined || seen.has(store) || seen.size > MOST_STEPS) return [];
  seen.add(store);
  const reads = places.readsUnder(store.tables, store.key).filter(({ node }) => node.kind !== "method");
  return reads.flatMap(({ node }) => wantsAt(review, node, seen)).map((want) => ({ ...want, isLater: true }));
}

function wantsIn(review: Review, variable: Variable, seen: Set<object>): Want[] {
  if (variable.writes.length > 0 || seen.has(variable) || seen.size > MOST_STEPS) return [];
  seen.add(variable);
  return variable.reads.flatMap((read) => wantsAt(review, read, seen));
}

export const wantsOf = memoised((review: Review, variable: Variable): Want[] => wantsIn(review, variable, new Set()));
