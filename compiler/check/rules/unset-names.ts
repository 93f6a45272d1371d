/** Reads of a global, a field or a method that nothing sets. */
import { TABLES } from "../../analysis/library/catalogue.js";
import type { Variable } from "../../analysis/program.js";
import { may, NIL, NUMBER, only, TABLE, TEXT, type Type, UNKNOWN } from "../../analysis/types.js";
import { type Expression, isCall, type Name, type SyntaxNode } from "../../syntax/tree.js";
import { contains, hasNode } from "../outline.js";
import type { Review } from "../review.js";
import { closest, didYouMean, slipOf, variantOf } from "../spelling.js";
import { conditionsOf, isDead, isEquality, isLogical, isTested, mentions, otherSide } from "../values/conditions.js";
import { listedStrings } from "../values/kinds.js";
import type { Read, Store } from "../values/places.js";
import { NIL_VALUE, Trail } from "../values/refusals.js";
import { followsFromReported, isGuessed } from "../values/sources.js";
import { FOREIGN_NAMES } from "./foreign-names.js";

/** Nil has no text that a game would want to show. */
const SHOWS_VALUE = /^(?:tostr|tostring|string\.format|table\.insert)$/;

/** The keys that the tables, and those that they inherit from, are given. */
export function keysOf({ places }: Review, tables: Type): Set<string> {
  const keysOfSite = [...places.holdersOf(tables)].map((site) => [
    ...(places.storesBySite.get(site) ?? []).flatMap((store) =>
      store.key === undefined || isUpdate(places, store) ? [] : [store.key],
    ),
    ...(typeof site.origin === "string" ? (TABLES.get(site.origin)?.keys() ?? []) : []),
  ]);
  return new Set(keysOfSite.flat());
}

/** `n = n + 1` sets nothing that was not set before. */
function isUpdate(places: Review["places"], { target, value }: Store): boolean {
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

function isUnset({ facts, places }: Review, { index, key }: Read): boolean {
  const base = facts.typeOf(index.object);
  if (facts.typeOf(index).bits !== NIL || may(base, UNKNOWN)) return false;
  // A store into a table that the analysis never sees arrive may be the one that was meant to set it.
  const isAstray = ({ tables }: Store): boolean => !may(tables as Type, TABLE);
  return (
    !places.stores.get(key)?.some(isAstray) && places.storesUnder(base, key).every((store) => isUpdate(places, store))
  );
}

/** Whether the read is tested, at once or in the local that it is put in. */
function isOptional(review: Review, { node }: Read): boolean {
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
function isBeside({ outline }: Review, node: SyntaxNode, key: string): boolean {
  const parent = outline.parentOf(node);
  const other = isLogical(parent) && parent.operator === "or" ? otherSide(parent, node) : undefined;
  const last = other?.kind === "index" ? other.key : other;
  return (last?.kind === "string" && last.value === key) || (last?.kind === "name" && last.name === key);
}

function lineCount(reads: readonly Read[]): number {
  return new Set(reads.map(({ node }) => node.line)).size;
}

/** Where a name is used on many lines and its near twin is only ever set, the slip is in the twin. */
function reportTwin(review: Review, reads: readonly Read[], meant: string | undefined): boolean {
  const { places, facts } = review;
  const [{ index, key }] = reads;
  const base = facts.typeOf(index.object);
  if (meant === undefined || places.readsUnder(base, meant).length > 0) return false;
  const stores = places.storesUnder(base, meant);
  const isInTwin = stores.length === 1 && lineCount(reads) > 1;
  if (isInTwin)
    review.report(
      stores[0].target,
      "misspelled-name",
      `\`${meant}\` is set but never read, and \`${key}\` is read but never set`,
      didYouMean(key),
      spanOfKey(stores[0].target),
    );
  else for (const { target } of stores) review.settle(target);
  return isInTwin;
}

export function spanOfKey(node: Expression): Expression {
  return node.kind === "index" ? node.key : node;
}

/** Whether it stands behind a test for some other version of Lua, or for a name that is not there. */
function isBehindProbe(review: Review, { node }: Read): boolean {
  const isProbe = (part: SyntaxNode): boolean =>
    (part.kind === "name" && (part.name === "_VERSION" || part.name === "rawget")) ||
    ((part.kind === "name" || part.kind === "index") && review.facts.typeOf(part).bits === NIL);
  const parent = review.outline.parentOf(node);
  const isFallback = isLogical(parent) && parent.operator === "or" && isDead(review, node);
  return isFallback || conditionsOf(review, node).some(({ test }) => hasNode(test, isProbe));
}

function reportScope(review: Review, node: Name, local: Variable, reads: readonly Read[]): void {
  const { declaration, name, owner } = local;
  if (
    local.reads.length === 0 &&
    lineCount(reads) > 1 &&
    owner !== review.outline.ownerOf(node) &&
    declaration.start < node.start
  ) {
    const message = `\`${name}\` is declared local here, but is used on line ${node.line}, where this local is not in scope`;
    review.report(
      declaration,
      "local-out-of-scope",
      message,
      "Leave out `local`, or declare it at the top of the file.",
    );
    return;
  }
  const isLater = declaration.start > node.start || contains(local.declaredBy, node);
  const hint = isLater
    ? `A local exists only after its declaration. Put \`local ${name}\` above this line.`
    : `A local ends with its block. Declare \`${name}\` further out.`;
  review.report(
    node,
    "local-out-of-scope",
    `the local \`${name}\` of line ${declaration.line} is not in scope here`,
    hint,
  );
}

function checkGlobal(review: Review, reads: readonly Read[]): void {
  const { facts, outline } = review;
  const live = reads.filter((read) => !isBehindProbe(review, read));
  const needed = reads.some((read) => isOptional(review, read) && FOREIGN_NAMES.has(read.key))
    ? undefined
    : live.find((read) => !isOptional(review, read));
  const read = needed ?? live[0];
  if (read === undefined || read.key === "_") return;
  const { key, index } = read;
  const node = read.node as Name;
  const parent = outline.parentOf(node);
  const isUsedAsApi =
    (parent?.kind === "call" && parent.callee === node) || (parent?.kind === "index" && key.startsWith("bit"));
  const foreign = isUsedAsApi || !needed ? FOREIGN_NAMES.get(key) : undefined;
  const local = namesake(review, node);
  const isOwnDefault =
    local !== undefined && contains(local.declaredBy, node) && local.declaredBy.kind === "local" && !needed;
  if (isOwnDefault || (foreign && !needed)) return;
  const isPlainLocal = local?.declaredBy.kind === "local" || local?.declaredBy.kind === "localFunction";
  if (local && (needed ? !foreign || (isPlainLocal && contains(local.owner, node)) : isPlainLocal)) {
    reportScope(review, node, local, reads);
    return;
  }
  const known = keysOf(review, facts.typeOf(index.object));
  const meant = closest(key, [...localsNear(review, node), ...known]) ?? CONSTANT_SYNONYMS.get(key);
  if (!needed && (meant?.[0] !== key[0] || isBeside(review, node, meant) || /\d$/.test(key))) return;
  if (reportTwin(review, reads, meant)) return;
  if (foreign) review.report(node, foreign.code, foreign.message, foreign.hint);
  else {
    const isConstant = /^(?:KEY|COLOR)_/.test(key);
    const advice = isConstant
      ? "The console's manual lists the constants."
      : "Give it a value first, in `init` for instance.";
    const guess = CONSTANT_SYNONYMS.get(key) ?? meant;
    review.report(node, "undefined-global", `\`${key}\` is never given a value`, guess ? didYouMean(guess) : advice);
  }
}

const CONSTANT_SYNONYMS: ReadonlyMap<string, string> = new Map([
  ["KEY_ENTER", "KEY_RETURN"],
  ["KEY_ESC", "KEY_ESCAPE"],
  ["KEY_SHIFT", "KEY_LSHIFT"],
  ["KEY_CTRL", "KEY_LCTRL"],
  ["KEY_ALT", "KEY_LALT"],
  ["KEY_DEL", "KEY_DELETE"],
  ["KEY_SPACEBAR", "KEY_SPACE"],
  ["COLOR_GRAY", "COLOR_LIGHT_GRAY"],
  ["COLOR_GREY", "COLOR_LIGHT_GRAY"],
  ["COLOR_PURPLE", "COLOR_MAGENTA"],
  ["COLOR_PINK", "COLOR_LIGHT_MAGENTA"],
  ["COLOR_ORANGE", "COLOR_BROWN"],
]);

/** `thing.type == "bat"`, where the tables keep "bat" under `kind`. */
function keyHolding(review: Review, { node, index }: Read, keys: Iterable<string>): string | undefined {
  const { outline, places, facts } = review;
  const parent = outline.parentOf(node);
  const tag = isEquality(parent) ? otherSide(parent, node) : undefined;
  if (tag?.kind !== "string") return undefined;
  const holdsTag = ({ value }: Store): boolean =>
    value !== undefined && listedStrings(facts.typeOf(value))?.includes(tag.value) === true;
  return [...keys].find((key) => places.storesUnder(facts.typeOf(index.object), key).some(holdsTag));
}

function isNeeded(review: Review, read: Read): boolean {
  const { node, key, index } = read;
  const { outline, places } = review;
  // Where the key is set on other tables, a test of this one may be there to tell them apart.
  const isSelected = (): boolean =>
    conditionsOf(review, node).some(({ test }) =>
      hasNode(test, (part) => (isEquality(part) || isCall(part)) && mentions(review, part, index.object)),
    );
  if (places.stores.has(key) && isSelected() && node.kind !== "method" && !outline.ownerOf(node).isMethod) return false;
  if (node.kind === "method" || new Trail(review, NIL_VALUE).from(node) !== undefined) return true;
  return !places.stores.has(key) && SHOWS_VALUE.test(places.libraryCallee(outline.parentOf(node)) ?? "");
}

function libraryNameOf({ facts }: Review, { index, key }: Read): string | undefined {
  const base = facts.typeOf(index.object);
  const [site] = base.objects;
  if (only(base, TEXT | NIL)) return `string.${key}`;
  return base.objects.length === 1 && site.kind === "table" && typeof site.origin === "string"
    ? `${site.origin}.${key}`
    : undefined;
}

function fieldHint(key: string, keys: ReadonlySet<string>): string {
  if (/^(?:len|length|size|count)$/.test(key)) return "The length of a list or a string is `#value`.";
  if (TABLES.get("table")?.has(key)) return `A table has no methods of its own: write \`table.${key}(list, …)\`.`;
  const names = [...keys].filter((name) => !name.startsWith("__"));
  return names.length > 0 && names.length <= 12
    ? `It has ${names.map((name) => `\`${name}\``).join(", ")}.`
    : "Set it where the table is made.";
}

function checkField(review: Review, read: Read, reads: readonly Read[]): boolean {
  const { facts, places, outline } = review;
  const { node, index, key } = read;
  const base = facts.typeOf(index.object);
  const libraryName = libraryNameOf(review, read);
  const foreign = FOREIGN_NAMES.get(libraryName ?? "");
  const keys = keysOf(review, base);
  const isNew = (places.stores.get(key) ?? []).every((store) => isUpdate(places, store));
  const close = closest(key, keys);
  const isUnused =
    close !== undefined &&
    libraryName === undefined &&
    !places.reads.has(close) &&
    key.length > 3 &&
    close[0] === key[0];
  const slip =
    isNew && !foreign
      ? (slipOf(key, keys) ?? (isUnused ? close : undefined) ?? keyHolding(review, read, keys))
      : undefined;
  const variant = isNew ? variantOf(key, keys) : undefined;
  const isConstant = isNew && /^[A-Z_]{3,}$/.test(key);
  const isSure =
    !isOptional(review, read) &&
    (libraryName !== undefined || variant !== undefined || isConstant || isNeeded(review, read));
  if (!isSure && (slip === undefined || isBeside(review, node, slip))) return false;
  if (isDead(review, node) || isGuessed(review, index.object) || followsFromReported(review, index.object))
    return false;
  if (libraryName !== undefined && isBehindProbe(review, read)) return false;
  const meant = slip ?? close ?? variant;
  if (reportTwin(review, reads, meant)) return true;
  const parent = outline.parentOf(node);
  const noun =
    node.kind === "method" ? "method" : parent?.kind === "call" && parent.callee === node ? "function" : "field";
  const message = `${outline.quote(index.object)} has no ${noun} \`${key}\``;
  if (foreign) review.report(node, foreign.code, foreign.message, foreign.hint, index.key);
  else
    review.report(
      node,
      noun === "field" ? "undefined-field" : "undefined-method",
      message,
      meant ? didYouMean(meant) : fieldHint(key, keys),
      index.key,
    );
  return true;
}

/** `text[1]`, as other languages have it. */
function checkStringItems(review: Review): void {
  const { facts, outline } = review;
  for (const node of outline.all("index")) {
    const isItem = only(facts.typeOf(node.key), NUMBER) && facts.typeOf(node).bits === NIL;
    const base = facts.typeOf(node.object);
    if (isItem && may(base, TEXT) && only(base, TEXT | NIL) && !isGuessed(review, node.object))
      review.report(
        node,
        "bad-index",
        `${outline.quote(node.object)} is a string, and indexing one with a number gives nil`,
        "Use `text:sub(i, i)`.",
      );
  }
}

export function checkUnsetNames(review: Review): void {
  const unset = [...review.places.reads.values()].map((reads) => reads.filter((read) => isUnset(review, read)));
  for (const reads of review.hasHiddenModules ? [] : unset)
    checkGlobal(
      review,
      reads.filter(({ node }) => review.places.isGlobal(node)),
    );
  const fields = unset
    .map((reads) => reads.filter(({ node }) => node.kind !== "name"))
    .filter((reads) => reads.length > 0);
  const isSetElsewhere = ([{ key }]: Read[]): boolean =>
    review.places.stores.get(key)?.some((store) => !isUpdate(review.places, store)) ?? false;
  for (const reads of fields.filter((some) => !isSetElsewhere(some)))
    reads.some((read) => checkField(review, read, reads));
  // The tables that have the key may fail to arrive only for a mistake that is already known.
  for (const reads of review.diagnostics.length > 0 ? [] : fields.filter(isSetElsewhere))
    reads.some((read) => checkField(review, read, reads));
  for (const { node } of unset.flat()) if (node.kind !== "method") review.settle(node);
  checkStringItems(review);
}
