/** Reads of a field or a method that none of the tables has. */
import { STRING_METATABLE, TABLES } from "../../analysis/library/catalogue.js";
import { FILE, may, NIL, NUMBER, objectsOf, only, TEXT, UNKNOWN } from "../../analysis/values/types.js";
import { type Index, isCall, isEquality, type SyntaxNode } from "../../syntax/tree.js";
import { hasNode } from "../outline.js";
import { closest, isRenaming, isShortSlip, slipOf, variantOf } from "../spelling.js";
import { conditionsOf, isDead, mentions, otherSide } from "../values/conditions.js";
import { listedStrings } from "../values/kinds.js";
import type { Read, Store } from "../values/places.js";
import { NIL_VALUE, Trail } from "../values/refusals.js";
import { isFixed, isTrusted, originsOf } from "../values/sources.js";
import { FOREIGN_NAMES, OTHER_LUAS } from "./foreign-names.js";
import { isBehindProbe, isBeside, isOptional, isSetAnywhere, isSpare, keysOf, reportTwin } from "./names.js";
import { hasKey, holderName, typeOfSites } from "./objects.js";
import type { Review } from "./review.js";

/** Nil has no text that a game would want to show. */
const SHOWS_VALUE = /^(?:tostr|tostring|string\.format|table\.insert)$/;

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
  // `has(e, "sprite")` or `e.kind == LINE` may stand for a kind of table that the cart has yet to make.
  const isAsked = (part: SyntaxNode): boolean =>
    (part.kind === "string" && part.value === key && outline.parentOf(part)?.kind !== "index") ||
    (isEquality(part) &&
      mentions(review, part, index.object) &&
      part.right.kind !== "integer" &&
      isFixed(review, part.right));
  if (conditionsOf(review, node).some(({ test }) => hasNode(test, isAsked))) return false;
  if (places.stores.has(key) && isSelected() && node.kind !== "method" && !outline.ownerOf(node).isMethod) return false;
  if (node.kind === "method" || new Trail(review, NIL_VALUE).from(node) !== undefined) return true;
  return !places.stores.has(key) && places.isCallOf(outline.parentOf(node), SHOWS_VALUE);
}

function libraryNameOf({ facts }: Review, { index, key }: Read): string | undefined {
  const base = facts.typeOf(index.object);
  const [site] = base.objects;
  if (only(base, TEXT | NIL)) return `string.${key}`;
  return base.objects.length === 1 &&
    site.kind === "table" &&
    typeof site.origin === "string" &&
    site.origin !== STRING_METATABLE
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

/** Where the key is to be had: in a metatable that nothing leads to, or in another class. */
function classHint(review: Review, index: Index, key: string): string | undefined {
  const { facts, outline, places } = review;
  const metatables = objectsOf(facts.typeOf(index.object), "table").flatMap(({ meta }) => objectsOf(meta, "table"));
  if (hasKey(review, typeOfSites(metatables), key))
    return "Its metatable has it, but has no `__index` that leads there. Add `Class.__index = Class`.";
  const setters = (places.stores.get(key) ?? []).map(({ target, value }) =>
    holderName(review, value?.kind === "function" ? value : outline.ownerOf(target)),
  );
  const names = [...new Set(setters)];
  const isTelling = metatables.length > 0 && names.length > 0 && names.length < 4 && !names.includes(undefined);
  return isTelling && !names.includes(holderName(review, outline.ownerOf(index.object)))
    ? `Only ${names.map((name) => `\`${name}\``).join(" and ")} ${names.length > 1 ? "have" : "has"} it.`
    : undefined;
}

/** A key that is so like this one that even a tested read must have meant it. */
function slipFor(review: Review, read: Read, keys: ReadonlySet<string>): string | undefined {
  const { key } = read;
  const unread = [...keys].filter((other) => other[0] === key[0] && !review.places.reads.has(other));
  const isOwn = libraryNameOf(review, read) === undefined && key.length > 3;
  const slip =
    slipOf(key, keys) ??
    [...keys].find((other) => isShortSlip(key, other)) ??
    [...keys].find((other) => !review.places.reads.has(other) && isRenaming(key, other)) ??
    (isOwn ? variantOf(key, unread, false) : undefined) ??
    keyHolding(review, read, keys);
  return slip !== undefined && isBeside(review, read.node, slip) ? undefined : slip;
}

function reportField(
  review: Review,
  { node, index, key }: Read,
  meant: string | undefined,
  keys: ReadonlySet<string>,
): void {
  const parent = review.outline.parentOf(node);
  const isCalled = parent?.kind === "call" && parent.callee === node;
  const noun = node.kind === "method" ? "method" : isCalled ? "function" : "field";
  const message = `${review.outline.quote(index.object)} has no ${noun} \`${key}\``;
  const code = noun === "field" ? "undefined-field" : "undefined-method";
  if (meant) review.report(node, code, message, ...review.suggest(index.key, meant));
  else review.report(node, code, message, classHint(review, index, key) ?? fieldHint(key, keys), index.key);
}

/** Says whether the read is a mistake. `reads` are all those of its key, which are reported as one. */
export function checkField(review: Review, read: Read, reads: readonly Read[]): boolean {
  const { node, index, key } = read;
  const libraryName = libraryNameOf(review, read);
  const foreign = FOREIGN_NAMES.get(libraryName ?? "");
  const keys = keysOf(review, review.facts.typeOf(index.object));
  const isNew = !isSetAnywhere(review, key) && foreign === undefined;
  const [slip, variant] = isNew ? [slipFor(review, read, keys), variantOf(key, keys, true)] : [];
  const isSuspect = libraryName !== undefined || variant !== undefined || (isNew && /^[A-Z_]{3,}$/.test(key));
  if (slip === undefined && (isOptional(review, read) || !(isSuspect || isNeeded(review, read)))) return false;
  if (isDead(review, node) || !isTrusted(review, index.object) || (libraryName && isBehindProbe(review, read)))
    return false;
  const isIdle = review.places.storesByValue.get(node)?.[0].variable?.reads.length === 0;
  const isPortable = OTHER_LUAS.has(libraryName ?? "") || foreign?.code === "unsupported-feature";
  if (libraryName && (isIdle || (isPortable && isSpare(review, node)))) return false;
  const meant = slip ?? closest(key, keys) ?? variant;
  if (foreign) review.report(node, foreign.code, foreign.message, foreign.hint, index.key);
  else if (!reportTwin(review, reads, meant)) reportField(review, read, meant, keys);
  return true;
}

const FILE_METHODS = ["close", "flush", "lines", "read", "seek", "setvbuf", "write"];

/** The analysis does not look into a file's methods. */
export function checkFileMethods(review: Review): void {
  const { facts, outline, places } = review;
  for (const call of outline.all("method")) {
    const { object, method } = call;
    if (
      FILE_METHODS.includes(method.value) ||
      places.stores.has(method.value) ||
      !may(facts.typeOf(object), UNKNOWN | FILE)
    )
      continue;
    const origins = originsOf(review, object);
    if (origins.length === 0 || !origins.every((origin) => places.libraryCallee(origin) === "io.open")) continue;
    const meant = closest(method.value, FILE_METHODS);
    const advice: ReturnType<Review["suggest"]> = [fieldHint("", new Set(FILE_METHODS)), method, {}];
    review.report(
      call,
      "undefined-method",
      `a file has no method \`${method.value}\``,
      ...(meant ? review.suggest(method, meant) : advice),
    );
  }
}

/** `text[1]`, as other languages have it. */
export function checkStringItems(review: Review): void {
  const { facts, outline } = review;
  for (const node of outline.all("index")) {
    const isItem = only(facts.typeOf(node.key), NUMBER) && facts.typeOf(node).bits === NIL;
    const base = facts.typeOf(node.object);
    if (isItem && may(base, TEXT) && only(base, TEXT | NIL) && isTrusted(review, node.object))
      review.report(
        node,
        "bad-index",
        `${outline.quote(node.object)} is a string, and indexing one with a number gives nil`,
        "Use `text:sub(i, i)`.",
      );
  }
}
