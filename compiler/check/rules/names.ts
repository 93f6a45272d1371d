/** What the rules on names have in common. */

import { TABLES } from "../../analysis/library/catalogue.js";
import { GLOBALS } from "../../analysis/source/names.js";
import type { Variable } from "../../analysis/source/program.js";
import type { Routine } from "../../analysis/values/objects.js";
import { FUNCTION, may, NIL, objectsOf, only, TABLE, type Type, UNKNOWN } from "../../analysis/values/types.js";
import { type Expression, isLogical, type Name, type SyntaxNode } from "../../syntax/tree.js";
import { contains, hasNode } from "../outline.js";
import { closest, isSlip, wordsOf } from "../spelling.js";
import { conditionsOf, isDead, isTested, isUnreached, otherSide } from "../values/conditions.js";
import type { Read, Store } from "../values/places.js";
import { isCommonWord } from "../vocabulary.js";
import { isWritten } from "./calls.js";
import { isAtTop } from "./code-shapes.js";
import { memoised, type Review } from "./review.js";

/** The keys that the tables, and those that they inherit from, are given. */
export function keysOf({ places }: Review, tables: Type): Set<string> {
  const keysOfSite = [...places.holdersOf(tables)].map((site) => [
    ...(places.storesBySite.get(site) ?? []).flatMap((store) =>
      store.key === undefined || isUpdate(places, store) || isMaker(store) ? [] : [store.key],
    ),
    ...(typeof site.origin === "string" ? (TABLES.get(site.origin)?.keys() ?? []) : []),
  ]);
  return new Set(keysOfSite.flat());
}

/** The author knows nothing of the function that makes the instances of a helper's class. */
function isMaker({ value }: Store): boolean {
  return value?.kind === "function" && !isWritten(value) && value.body.statements.at(-1)?.kind === "return";
}

/** `n = n + 1` sets nothing that was not set before. */
export function isUpdate(places: Review["places"], { target, value }: Store): boolean {
  return value?.kind === "binary" && !isLogical(value) && hasNode(value, (node) => places.isSamePlace(node, target));
}

function localsOf({ outline }: Review, node: SyntaxNode): Variable[] {
  return [...new Set(outline.moduleOf(node).scopes.variables.values())];
}

/** The locals that are declared before a node, in the functions around it. */
export function localsNear(review: Review, node: SyntaxNode): string[] {
  const locals = localsOf(review, node).filter(
    ({ owner, declaration }) => contains(owner, node) && declaration.start < node.start,
  );
  return locals.map(({ name }) => name).reverse();
}

/** The local of the same name that was most likely meant. */
export function namesake(review: Review, node: Name): Variable | undefined {
  const cost = ({ owner, declaration, declaredBy }: Variable): number =>
    Math.abs(declaration.line - node.line) +
    (contains(owner, node) ? 0 : 1e6) +
    (declaredBy.kind === "function" ? 1e7 : 0);
  return localsOf(review, node)
    .filter(({ name }) => name === node.name)
    .sort((a, b) => cost(a) - cost(b))[0];
}

export function isUnset({ facts, places }: Review, { index, key }: Read): boolean {
  const base = facts.typeOf(index.object);
  if (facts.typeOf(index).bits !== NIL || may(base, UNKNOWN)) return false;
  // A store into a table that the analysis never sees arrive may be the one that was meant to set it.
  const isAstray = ({ tables }: Store): boolean =>
    !may(tables as Type, TABLE) && (index.object !== GLOBALS || facts.areGlobalsOpen);
  return (
    !places.stores.get(key)?.some(isAstray) && places.storesUnder(base, key).every((store) => isUpdate(places, store))
  );
}

/** Whether the read is tested, at once or in the local that it is put in. */
export function isOptional(review: Review, { node }: Pick<Read, "node">): boolean {
  if (node.kind === "method") return false;
  const parent = review.outline.parentOf(node);
  const outer = parent && review.outline.parentOf(parent);
  const isChosen =
    isLogical(parent) &&
    parent.operator === "and" &&
    parent.right === node &&
    isLogical(outer) &&
    outer.operator === "or";
  // `opts and opts.size or 1` tests the field, but `big and LARGE or SMALL` only picks a name.
  if (isChosen && node.kind === "name" && !isTested(review, outer)) return false;
  const [store] = review.places.storesByValue.get(isLogical(parent) ? parent : node) ?? [];
  return isTested(review, node) || (store?.variable?.reads.some((read) => isTested(review, read)) ?? false);
}

/** `opts.color or opts.colour` names both on purpose. */
export function isBeside({ outline }: Review, node: SyntaxNode, key: string): boolean {
  const parent = outline.parentOf(node);
  const other = isLogical(parent) && parent.operator === "or" ? otherSide(parent, node) : undefined;
  const last = other?.kind === "index" ? other.key : other;
  return (last?.kind === "string" && last.value === key) || (last?.kind === "name" && last.name === key);
}

export function lineCount(reads: readonly Read[]): number {
  return new Set(reads.map(({ node }) => node.line)).size;
}

export function spanOfKey(node: Expression): Expression {
  return node.kind === "index" ? node.key : node;
}

/** How often the cart's names and strings have each word, and each way to join two. */
const vocabularyOf = memoised(({ outline }: Review): Map<string, number> => {
  const counts = new Map<string, number>();
  for (const node of outline.all("name", "string"))
    for (const part of partsOf(node.kind === "name" ? node.name : node.value))
      counts.set(part, (counts.get(part) ?? 0) + 1);
  return counts;
});

function partsOf(name: string): string[] {
  return [...wordsOf(name), ...(name.match(/(?<=[a-z])[ _-](?=[a-z])|(?<=[a-z])(?=[A-Z])/g) ?? [])];
}

/** Of two spellings of one name, the one that is less like the rest of the cart, if either is. */
export function oddOneOf(review: Review, a: string, b: string): string | undefined {
  if (closest(a, [b]) === undefined) return undefined;
  const isSpelled = (name: string, other: string): boolean =>
    wordsOf(name).every((word) => wordsOf(other).includes(word) || isCommonWord(word));
  if (wordsOf(a).length === wordsOf(b).length && isSpelled(a, b) !== isSpelled(b, a)) return isSpelled(a, b) ? b : a;
  const counts = vocabularyOf(review);
  const familiarity = (name: string, other: string): number =>
    Math.min(
      ...partsOf(name)
        .filter((part) => !partsOf(other).includes(part))
        .map((part) => counts.get(part) ?? 0),
    );
  const [first, second] = [familiarity(a, b), familiarity(b, a)];
  if (first !== second && Number.isFinite(first + second)) return first < second ? a : b;
  // Letters are dropped more often than added.
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return long.length === short.length + 1 && isSlip(a, b) && !/(.)\1|[ _-]/.test(long) ? short : undefined;
}

/** Where a name is used on many lines and its near twin is only ever set, the slip is in the twin. */
export function reportTwin(review: Review, reads: readonly Read[], meant: string | undefined): boolean {
  const { places, facts } = review;
  const [{ index, key }] = reads;
  const base = facts.typeOf(index.object);
  if (meant === undefined || places.readsUnder(base, meant).length > 0) return false;
  const stores = places.storesUnder(base, meant);
  const isInTwin =
    stores.length === 1 && (lineCount(reads) > 1 || (isSlip(key, meant) && oddOneOf(review, key, meant) === meant));
  if (isInTwin)
    review.report(
      stores[0].target,
      "misspelled-name",
      `\`${meant}\` is set but never read, and \`${key}\` is read but never set`,
      ...review.suggest(spanOfKey(stores[0].target), key),
    );
  else for (const { target } of stores) review.settle(target);
  return isInTwin;
}

/** Whether it stands behind a test for some other version of Lua, or for a name that is not there. */
export function isBehindProbe(review: Review, { node }: Read): boolean {
  const { facts, places } = review;
  const isVersion = (part: SyntaxNode): boolean =>
    part.kind === "name" && (part.name === "_VERSION" || part.name === "rawget");
  const isProbe = (part: SyntaxNode): boolean => {
    if (part.kind !== "name" && part.kind !== "index") return false;
    if (isVersion(part) || facts.typeOf(part).bits === NIL) return true;
    const isLibrary = facts.typeOf(part).objects.some(({ kind }) => kind === "builtin") && isTested(review, part);
    return (
      isLibrary || places.storesTo(part).some(({ value }) => value?.kind === "binary" && hasNode(value, isVersion))
    );
  };
  const parent = review.outline.parentOf(node);
  const isFallback = isLogical(parent) && parent.operator === "or" && isDead(review, node);
  return isFallback || conditionsOf(review, node).some(({ test }) => hasNode(test, isProbe));
}

/** The functions that a run gets to, other than by way of a module's own `handlers[key](…)`, which may never pick them. */
const surelyCalled = memoised(({ facts, outline, places }: Review): Set<SyntaxNode | undefined> => {
  const isPicked = (node: SyntaxNode | undefined, callee: SyntaxNode): boolean => {
    const head = node?.kind === "call" ? (places.soleValueOf(node.callee) ?? node.callee) : undefined;
    if (head?.kind !== "index" || head.key.kind === "string") return false;
    return outline.moduleOf(head) === outline.moduleOf(callee) && outline.moduleOf(head) !== facts.cart.main;
  };
  // Where the analysis has lost track of tables, it takes most functions for called.
  if (facts.world.sites.some(({ hasEscaped }) => hasEscaped))
    return new Set(facts.cart.modules.map(({ chunk }) => chunk.main));
  const routines = new Set<Routine>([facts.world.host]);
  for (const routine of routines) {
    for (const { node, links } of routine.kind === "builtin" || routine.kind === "cell" ? [] : routine.actions)
      for (const target of links?.keys() ?? [])
        if (target.kind !== "instance" || !target.closure || !isPicked(node, target.closure.node)) routines.add(target);
  }
  return new Set([...routines].map((routine) => (routine.kind === "instance" ? routine.closure?.node : undefined)));
});

export function isPickedOnly(review: Review, node: SyntaxNode): boolean {
  if (review.outline.moduleOf(node) === review.facts.cart.main || isUnreached(review, node)) return false;
  return !review.failsAt(node) && !surelyCalled(review).has(review.outline.ownerOf(node));
}

/** Whether it stands in a library's function that this cart may never call, or that no cart in sight could. */
export function isSpare(review: Review, node: SyntaxNode): boolean {
  const { facts, outline, places } = review;
  const isLibrary = places.returns.has(facts.cart.main.chunk.main) && !facts.names.isAssigned("update");
  return (
    isUnreached(review, node) ||
    isPickedOnly(review, node) ||
    (isLibrary && outline.parentOf(outline.ownerOf(node)) !== undefined)
  );
}

export function isSetAnywhere({ places }: Review, key: string): boolean {
  return places.stores.get(key)?.some((store) => !isUpdate(places, store)) ?? false;
}

/** A smaller table of functions is more likely the cart's own, and is looked into by computed names. */
const LEAST_EXPORTS = 12;

/** `M.alias = M.gone` in a library, where this cart never asks for the alias. */
export function isIdleExport(review: Review, { node }: Read): boolean {
  const { facts, outline, places } = review;
  const key = places.storesByValue.get(node)?.[0].key;
  const isOfModule = isAtTop(review, node) && outline.moduleOf(node) !== facts.cart.main;
  if (key === undefined || !isOfModule || key.startsWith("__")) return false;
  const { tables, target } = (places.storesByValue.get(node) as Store[])[0];
  const isOfFunctions = objectsOf(tables as Type, "table").every(
    (site) =>
      (places.storesBySite.get(site) ?? []).filter(({ value }) => value && only(facts.typeOf(value), FUNCTION)).length >
      LEAST_EXPORTS,
  );
  return isOfFunctions && !places.isGlobal(target) && places.readsUnder(tables as Type, key).length === 0;
}
