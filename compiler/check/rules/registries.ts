/** Events, scenes and keys that are looked up by a name under which nothing registers them. */
import { append } from "../../analysis/flow/world.js";
import type { TableSite } from "../../analysis/values/objects.js";
import { FUNCTION, may, NOTHING, objectsOf, TEXT, UNKNOWN } from "../../analysis/values/types.js";
import { type Index, isLogical, type StringLiteral, type SyntaxNode } from "../../syntax/tree.js";
import { closest, isInflection, sharesWord, variantOf, wordsOf } from "../spelling.js";
import { conditionsOf, mentions } from "../values/conditions.js";
import { listedStrings, quoteString } from "../values/kinds.js";
import type { Store } from "../values/places.js";
import { isCommonWord } from "../vocabulary.js";
import { handedTo, isInsistedOn, isMisspelling, isName, literalsOf } from "./name-strings.js";
import { isOptional, keysOf, oddOneOf } from "./names.js";
import { isNeeded } from "./needs.js";
import { typeOfSites } from "./objects.js";
import type { Review } from "./review.js";

/** A name, and the place where it is looked up. */
interface Request {
  readonly name: StringLiteral;
  readonly lookup: Index;
}

/** The call that was meant to register the name may be one that has a finding. */
function isInReportedCall(review: Review, name: StringLiteral): boolean {
  const isReported = (node: SyntaxNode): boolean => {
    const call = review.outline.parentOf(node);
    return review.isSettled(node) || (call?.kind === "call" && [call, call.callee].some((it) => review.isSettled(it)));
  };
  return review.outline.all("string").some((other) => other.value === name.value && isReported(other));
}

/** The names that some tables are filled under, and those that are asked of them. */
class Registry {
  /** With the places that spell each. */
  private readonly known = new Map<string, StringLiteral[]>();
  private readonly asked = new Set<string>();
  private readonly requests: Request[] = [];
  /** The names that are registered by a call, and not written into the table. */
  private readonly added: StringLiteral[] = [];
  private isOpen = false;
  private isAskedFreely = false;

  constructor(
    private readonly review: Review,
    sites: readonly TableSite[],
    lookups: readonly Index[],
  ) {
    const { facts, places } = review;
    const holders = [...places.holdersOf(typeOfSites(sites))];
    const stores = holders.flatMap((site) => places.storesBySite.get(site) ?? []);
    const isComputed = ({ meta }: TableSite): boolean =>
      objectsOf(meta, "table").some(({ cells }) => may(cells.get("__index")?.value ?? NOTHING, FUNCTION));
    this.isOpen = holders.some(
      (site) =>
        site.hasEscaped ||
        typeof site.origin === "string" ||
        site.original ||
        isComputed(site) ||
        site.unnamed.bits !== 0,
    );
    for (const store of stores) this.register(store);
    // `rawset` and the like leave no store in the text.
    for (const { key, stored } of holders.flatMap(({ cells }) => [...cells.values()]))
      if (stored.bits !== 0 && !this.known.has(key)) this.known.set(key, []);
    for (const lookup of lookups) {
      // The read in `t[name] = t[name] or {}` is a part of registering.
      const isRegistering = stores.some(
        ({ target, value }) =>
          value?.kind !== "nil" &&
          review.outline.ownerOf(target) === review.outline.ownerOf(lookup) &&
          places.isSamePlace(target, lookup),
      );
      if (isRegistering) continue;
      const listed = listedStrings(facts.typeOf(lookup.key));
      this.isAskedFreely ||= listed === undefined;
      for (const name of literalsOf(review, lookup.key).filter(({ value }) => listed?.includes(value) ?? true)) {
        this.asked.add(name.value);
        if (isName(name)) this.requests.push({ name, lookup });
      }
    }
  }

  private register({ target, statement, key, position, value }: Store): void {
    const spelled =
      statement.kind === "table"
        ? target
        : target.kind === "index" && statement.kind === "assign"
          ? target.key
          : undefined;
    if (spelled === undefined || position !== undefined || value?.kind === "nil") return;
    for (const name of literalsOf(this.review, spelled)) {
      append(this.known, name.value, name);
      if (key === undefined) this.added.push(name);
    }
  }

  /** The known names that nothing asks for. */
  private get unused(): string[] {
    const { outline } = this.review;
    return [...this.known].flatMap(([name, places]) =>
      outline.countOf(name) === new Set(places).size && !this.asked.has(name) ? [name] : [],
    );
  }

  private report({ name, lookup }: Request, meant: string | undefined, fails: boolean): void {
    const { review } = this;
    const [twin, other] = meant !== undefined && this.unused.includes(meant) ? new Set(this.known.get(meant)) : [];
    const odd = twin && !other ? oddOneOf(review, name.value, twin.value) : name.value;
    const table = review.outline.quote(lookup.object);
    const lookedUp = review.remark(lookup, "it is looked up here");
    if (twin !== undefined && odd === twin.value) {
      const message = `nothing asks for ${quoteString(twin.value)}, and ${table} has no ${quoteString(name.value)}`;
      const related = [review.remark(name, "this is asked for"), lookedUp];
      review.report(twin, "unknown-name", message, ...review.suggest(twin, name.value, { related }));
    } else {
      const names = [...this.known.keys()].filter((known) => !known.startsWith("__"));
      const listing = names.length <= 12 ? `There are ${names.map(quoteString).join(", ")}.` : "Register it first.";
      const message = `nothing puts ${quoteString(name.value)} in ${table}${fails ? "" : ", so this finds nothing"}`;
      const extras = { related: [lookedUp] };
      const advice: ReturnType<Review["suggest"]> = [listing, name, extras];
      review.report(name, "unknown-name", message, ...(meant ? review.suggest(name, meant, extras) : advice));
    }
    review.settle(name);
    review.settle(lookup);
  }

  /** For a lookup that puts up with nil, the likeness of two names is the only evidence. */
  private meantBy(
    { name: { value }, lookup }: Request,
    strangers: ReadonlySet<string>,
    isHanded: boolean,
  ): string | undefined {
    const { unused, review } = this;
    const isOtherWord = (known: string): boolean =>
      wordsOf(value).every(isCommonWord) && wordsOf(value).join("") !== wordsOf(known).join("");
    const slip = [...this.known.keys()].find(
      (known) => isMisspelling(value, known) && (unused.includes(known) || !isOtherWord(known)),
    );
    if (slip !== undefined) return slip;
    const isElsewhere =
      review.outline.countOf(value) >
      new Set(this.requests.flatMap(({ name }) => (name.value === value ? [name] : []))).size;
    if (isElsewhere || this.isAskedFreely) return undefined;
    const near =
      unused.find((known) => isInflection(value, known)) ??
      (value.length > 3
        ? variantOf(
            value,
            unused.filter((known) => known[0] === value[0]),
            true,
          )
        : undefined);
    if (near !== undefined || !isHanded) return near;
    // A name that one side has changed: all else matches, and each side has one name left over.
    const parent = review.outline.parentOf(lookup);
    const hasDefault = isLogical(parent) && parent.operator === "or" && parent.right.kind !== "table";
    const unheard = this.added.filter((name) => unused.includes(name.value) && sharesWord(value, name.value));
    if (unheard.length > 0 && !hasDefault) return unheard[0].value;
    const isLeftOver = strangers.size === 1 && unused.length === 1 && !hasDefault;
    const isAllMatched =
      this.added.some((name) => name.value === unused[0]) &&
      [...this.asked].filter((name) => this.known.has(name)).length >= 2;
    return isLeftOver && (sharesWord(value, unused[0]) || isAllMatched) ? unused[0] : undefined;
  }

  check(): void {
    const { review, known } = this;
    if (this.isOpen)
      checkLoneNames(
        review,
        this.requests.map(({ name }) => name),
        known.keys(),
      );
    if (this.isOpen || known.size === 0) return;
    const strange = this.requests.filter(({ name }) => !known.has(name.value));
    const strangers = new Set(strange.map(({ name }) => name.value));
    const reported = new Set<string>();
    for (const request of strange) {
      const { name, lookup } = request;
      if (reported.has(name.value) || isInReportedCall(review, name)) continue;
      const isHanded = handedTo(review, lookup.key).includes(name);
      const isUnasked = conditionsOf(review, lookup).every(({ test }) => !mentions(review, test, lookup.object));
      const isUsed = (): boolean => !isOptional(review, { node: lookup }) && isNeeded(review, lookup) && isUnasked;
      const fails = isHanded && (isInsistedOn(review, lookup) || isUsed());
      const meant = this.meantBy(request, strangers, isHanded);
      if (meant === undefined && !fails) continue;
      reported.add(name.value);
      this.report(request, meant ?? closest(name.value, known.keys()), fails);
    }
    if (reported.size > 0 || this.isAskedFreely) return;
    for (const name of this.added) {
      const meant = this.unused.includes(name.value)
        ? [...this.asked].find(
            (asked) =>
              isMisspelling(name.value, asked) ||
              (known.has(asked) && isInflection(name.value, asked) && asked.length > 6),
          )
        : undefined;
      if (meant !== undefined)
        review.report(
          name,
          "unknown-name",
          `nothing asks for ${quoteString(name.value)}`,
          ...review.suggest(name, meant),
        );
    }
  }
}

/** Where the keys of a table are not all in sight, a name that stands once and is a slip away from another still shows. */
function checkLoneNames(review: Review, names: readonly StringLiteral[], known: Iterable<string>): void {
  const others = [...new Set([...names.map(({ value }) => value), ...known])];
  const slips = [...new Set(names)].flatMap((name) => {
    const isOdd = (other: string): boolean =>
      isMisspelling(name.value, other) && oddOneOf(review, name.value, other) === name.value;
    const isLone = review.outline.countOf(name.value) === 1 && isName(name) && name.value.length > 3;
    const meant = isLone ? others.find(isOdd) : undefined;
    return meant === undefined ? [] : [{ name, meant }];
  });
  // Several of them are a list of other spellings.
  for (const { name, meant } of slips.length === 1 ? slips : [])
    review.report(
      name,
      "unknown-name",
      `nothing else knows ${quoteString(name.value)}`,
      ...review.suggest(name, meant),
    );
}

/** `self["on_" .. event]` */
function checkPrefixed(review: Review, { object, key }: Index): void {
  if (key.kind !== "binary" || key.operator !== ".." || key.left.kind !== "string") return;
  const prefix = key.left.value;
  const known = [...keysOf(review, review.facts.typeOf(object))].flatMap((name) =>
    name.startsWith(prefix) ? [name.slice(prefix.length)] : [],
  );
  for (const name of literalsOf(review, key.right)) {
    const meant = known.includes(name.value) ? undefined : known.find((other) => isMisspelling(name.value, other));
    const message = `${review.outline.quote(object)} has no ${quoteString(prefix + name.value)}`;
    if (meant !== undefined) review.report(name, "unknown-name", message, ...review.suggest(name, meant));
  }
}

export function checkLookups(review: Review): void {
  const { facts, outline, places } = review;
  const groups = new Map<TableSite, Index[]>();
  for (const lookup of outline.all("index")) {
    if (lookup.key.kind === "string" || places.isTarget(lookup) || !may(facts.typeOf(lookup.key), TEXT)) continue;
    checkPrefixed(review, lookup);
    const type = facts.typeOf(lookup.object);
    if (!may(type, UNKNOWN) && type.objects[0]?.kind === "table") append(groups, type.objects[0], lookup);
  }
  for (const lookups of groups.values()) {
    const sites = new Set(lookups.flatMap(({ object }) => objectsOf(facts.typeOf(object), "table")));
    new Registry(review, [...sites], lookups).check();
  }
}
