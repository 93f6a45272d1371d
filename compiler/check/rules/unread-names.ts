/** Stores that nothing reads, where that shows a slip, and reads that come too early. */
import { BOOLEAN, FUNCTION, NUMBER, objectsOf, only, TEXT, type Type } from "../../analysis/values/types.js";
import type { Expression } from "../../syntax/tree.js";
import { hasNode } from "../outline.js";
import { closest, isInflection, isRenaming, isShortSlip, isShuffled, isSlip, slipOf } from "../spelling.js";
import type { Store } from "../values/places.js";
import { memberFor, variablesAt } from "./bare-names.js";
import { isAtTop } from "./code-shapes.js";
import { isIdleExport, isOptional, isUnset, keysOf, localsNear, namesake, spanOfKey } from "./names.js";
import { isNeeded } from "./needs.js";
import { hasKey, lacks, selfOf, settleLacks } from "./objects.js";
import type { Review } from "./review.js";

const CALLBACKS = ["init", "update"];
/** Other consoles' names for them. */
const FOREIGN_CALLBACKS: Readonly<Record<string, string>> = {
  _init: "init",
  _update: "update",
  _update60: "update",
  TIC: "update",
};
const EVENTS =
  "add sub mul div idiv mod pow unm band bor bxor shl shr bnot concat len eq lt le index newindex call tostring close pairs mode gc name metatable"
    .split(" ")
    .map((name) => `__${name}`);

function checkCallback(review: Review, { target, value, tables }: Store, key: string): void {
  if (value === undefined || !only(review.facts.typeOf(value), FUNCTION)) return;
  // `update` is set again at each change of scene.
  const isSwitch = (name: string): boolean => value.kind !== "function" && isSlip(key, name);
  const missing = CALLBACKS.filter(
    (name) => review.places.storesUnder(tables as Type, name).length === 0 || isSwitch(name),
  );
  const meant = Object.hasOwn(FOREIGN_CALLBACKS, key) ? FOREIGN_CALLBACKS[key] : closest(key, missing);
  const message = `nothing calls \`${key}\`: the console calls only \`init\` and \`update\``;
  if (meant !== undefined && missing.includes(meant))
    review.report(target, "misspelled-name", message, ...review.suggest(target, meant));
  else if (key === "_draw") review.report(target, "misspelled-name", message, "Call it at the end of `update`.");
}

/** A name that the stored value is worked out from, as in `lifes = lives - 1`. */
function updatedName({ names }: Review, { target, value }: Store, key: string): string | undefined {
  let found: string | undefined;
  const isSibling = (node: Expression): boolean =>
    target.kind === "index"
      ? node.kind === "index" && names.isSamePath(node.object, target.object)
      : node.kind === "name";
  if (value === undefined || value.kind === "function" || value.kind === "table" || /\d/.test(key)) return undefined;
  hasNode(value, (node) => {
    const last = (node.kind === "name" || node.kind === "index") && isSibling(node) ? spanOfKey(node) : undefined;
    const name = last?.kind === "name" ? last.name : last?.kind === "string" ? last.value : undefined;
    found =
      name !== undefined &&
      name[0] === key[0] &&
      Math.abs(name.length - key.length) < 2 &&
      (key.length > 3 || isShuffled(key, name) || key === name + name.at(-1))
        ? (closest(key, [name]) ?? (key === name + name.at(-1) ? name : undefined))
        : undefined;
    return found !== undefined;
  });
  return found;
}

function meantKey(review: Review, store: Store, key: string): string | undefined {
  const { places, outline } = review;
  const { target, statement, value } = store;
  const tables = store.tables as Type;
  const own = new Set(
    objectsOf(tables, "table").flatMap((site) => (places.storesBySite.get(site) ?? []).map((other) => other.key)),
  );
  // `parts` beside `part` is a slip only if the table lacks the one, and fails for it.
  const isMissed = (name: string): boolean =>
    objectsOf(tables, "table").every((site) => lacks(review, site, name)) &&
    places.readsUnder(tables, name).some(({ node }) => isNeeded(review, node));
  const isLike = (name: string): boolean =>
    isSlip(key, name) ||
    isShortSlip(key, name) ||
    (isRenaming(key, name) && value?.kind === "boolean") ||
    ((isInflection(key, name) || isRenaming(key, name)) && isMissed(name));
  // A method is no slip for a number.
  const isOfKind = (name: string): boolean =>
    value?.kind !== "function" ||
    (places.stores.get(name) ?? [store]).some(
      (other) => !other.value || !only(review.facts.typeOf(other.value), NUMBER | TEXT | BOOLEAN),
    );
  const wanted = [...places.reads.keys()].filter(
    (name) =>
      isLike(name) && isOfKind(name) && places.readsUnder(tables, name).some((read) => !isIdleExport(review, read)),
  );
  const lacking = wanted.find((name) => !own.has(name) && !places.isGlobal(target));
  const isChange =
    statement.kind === "assign" &&
    value?.kind !== "function" &&
    outline.parentOf(outline.ownerOf(target)) !== undefined;
  const isWalked = objectsOf(tables, "table").some((site) => site.views.has("named") && site.origin !== "_G");
  if (lacking !== undefined || !isChange) return lacking;
  const set = keysOf(review, tables);
  const near = places.isGlobal(target) ? slipOf(key, localsNear(review, target)) : undefined;
  return updatedName(review, store, key) ?? (isWalked ? undefined : (near ?? wanted.find((name) => set.has(name))));
}

/** A global that is set in a function, where a field was meant: `speed` for `self.speed`, or `discflying`. */
function meantMember(review: Review, { target, value }: Store, key: string): string | undefined {
  const { facts, places } = review;
  if (!places.isGlobal(target) || isAtTop(review, target) || value?.kind === "function") return undefined;
  const joined = variablesAt(review, target).find(
    (variable) =>
      key.startsWith(variable.name) && hasKey(review, facts.variableType(variable), key.slice(variable.name.length)),
  );
  return joined ? `${joined.name}.${key.slice(joined.name.length)}` : undefined;
}

/** `speed = 0` in a method, where nothing reads such a global and `self` has such a field. */
function checkMissingSelf(review: Review): void {
  const { facts, places } = review;
  if (facts.areGlobalsOpen) return;
  for (const [key, stores] of places.stores) {
    if (places.reads.get(key)?.some(({ node }) => places.isGlobal(node)) !== false || CALLBACKS.includes(key)) continue;
    for (const { target, value } of stores) {
      if (!places.isGlobal(target) || isAtTop(review, target) || value?.kind === "function") continue;
      const meant = memberFor(review, target, true);
      if (meant !== undefined)
        review.report(
          target,
          "misspelled-name",
          `this sets a global \`${key}\`, which nothing reads`,
          ...review.suggest(target, meant),
        );
    }
  }
}

/** `bag = {}` in a constructor, where only `hero.bag` is ever read, and nothing sets that. */
export function checkFieldsSetAsGlobals(review: Review): void {
  const { facts, outline, places } = review;
  for (const [key, [{ target, value }, other]] of facts.areGlobalsOpen ? [] : places.stores) {
    if (other !== undefined || !places.isGlobal(target) || value?.kind === "function") continue;
    const reads = places.reads.get(key) ?? [];
    const own = places.readsUnder(selfOf(review, outline.ownerOf(target)), key);
    if (reads.some(({ node }) => places.isGlobal(node)) || !own.some((read) => isUnset(review, read))) continue;
    const related = [review.remark(own[0].node, "the field is read here")];
    const message = `this sets a global \`${key}\`, which nothing reads`;
    review.report(target, "misspelled-name", message, ...review.suggest(target, `self.${key}`, { related }));
    for (const { node } of own) review.settle(node);
  }
}

function checkUnread(review: Review, store: Store, key: string): void {
  const { places, outline, facts } = review;
  const { target } = store;
  const isGlobal = places.isGlobal(target);
  if (outline.countOf(key) > (isGlobal ? 0 : 1) || (isGlobal && CALLBACKS.includes(key))) return;
  if (isGlobal && facts.world.libraryTable("_G").views.has("named")) return;
  if (isGlobal) checkCallback(review, store, key);
  const local = isGlobal ? namesake(review, target) : undefined;
  if (
    local &&
    local.declaration.start > target.start &&
    local.owner === outline.moduleOf(target).chunk.main &&
    local.declaredBy.kind === "local" &&
    outline.ownerOf(target) !== local.owner
  ) {
    const message = `this sets a global, as the local \`${key}\` of line ${local.declaration.line} is not in scope here`;
    review.report(
      target,
      "local-out-of-scope",
      message,
      `A local exists only after its declaration. Put \`local ${key}\` above this line.`,
    );
  }
  const meant = key.startsWith("__") ? undefined : (meantMember(review, store, key) ?? meantKey(review, store, key));
  if (meant !== undefined)
    review.report(
      target,
      "misspelled-name",
      `\`${key}\` is set here, but never read`,
      ...review.suggest(spanOfKey(target), meant),
    );
  if (meant !== undefined && !isGlobal) settleLacks(review, store.tables as Type, meant);
}

/** `Class._index = Class` */
function checkEvent(review: Review, { target, tables }: Store, key: string): void {
  const sites = objectsOf(tables as Type, "table");
  const isMetatable = review.facts.world.sites.some(({ meta }) => sites.some((site) => meta.objects.includes(site)));
  const meant = EVENTS.includes(key) ? undefined : EVENTS.find((event) => isSlip(key, event) || key === event.slice(1));
  if (!isMetatable || meant === undefined || keysOf(review, tables as Type).has(meant)) return;
  review.report(target, "misspelled-name", `\`${key}\` is no metamethod`, ...review.suggest(spanOfKey(target), meant));
  for (const { node, index } of [...review.places.reads.values()].flat()) {
    const isInstance = objectsOf(review.facts.typeOf(index.object), "table").some(({ meta }) =>
      sites.some((site) => meta.objects.includes(site)),
    );
    if (isInstance) review.settle(node);
  }
}

function soleStores({ places }: Review): [Store, string][] {
  const sole = [...places.stores].filter(([key, stores]) => stores.length === 1 && !places.reads.has(key));
  return sole.map(([key, [store]]) => [store, key]);
}

export function checkMetamethodNames(review: Review): void {
  for (const [store, key] of soleStores(review)) if (key.startsWith("_")) checkEvent(review, store, key);
}

export function checkUnreadNames(review: Review): void {
  if (!review.hasHiddenModules) {
    for (const [store, key] of soleStores(review)) checkUnread(review, store, key);
    checkMissingSelf(review);
  }
  const { chunk, scopes } = review.facts.cart.main;
  for (const statement of chunk.main.body.statements) {
    if (statement.kind !== "localFunction" || !CALLBACKS.includes(statement.name.name)) continue;
    const { name } = statement;
    if (review.names.declared(name).reads.length > 0 || scopes.globals.has(name.name)) continue;
    review.report(
      name,
      "local-out-of-scope",
      `the console cannot see a local \`${name.name}\`, so nothing calls it`,
      "Leave out `local`.",
    );
  }
}

/** A global that the top of the cart reads, before the line or the `init` that sets it. */
export function checkEarlyReads(review: Review): void {
  const { facts, outline, places } = review;
  const { main, modules } = facts.cart;
  const [init] = places.reads.has("init") ? [] : (places.stores.get("init") ?? []);
  for (const [name, { reads, writes }] of main.scopes.globals) {
    const read = reads.find((node) => outline.ownerOf(node) === main.chunk.main);
    const isElsewhere = modules.some((module) => module !== main && module.scopes.globals.has(name));
    const isPreset = facts.world.libraryTable("_G").presets?.has(name);
    if (read === undefined || writes.length === 0 || isElsewhere || isPreset || facts.areGlobalsOpen) continue;
    const top = [...outline.ancestorsOf(read)].at(-2);
    const isLate = (write: Expression): boolean =>
      write.start >= (top?.end ?? Infinity) || outline.ownerOf(write) === init?.value;
    const hasJumps = main.chunk.main.body.statements.some(({ kind }) => kind === "label");
    if (
      !writes.every(isLate) ||
      hasJumps ||
      isOptional(review, { node: read }) ||
      (top?.kind !== "assign" && top?.kind !== "local" && top?.kind !== "callStatement")
    )
      continue;
    const hint =
      "The top of a cart runs from the first line to the last, and before `init`. Move this line down, or into `init`.";
    review.report(
      read,
      "used-before-set",
      `\`${name}\` is still nil here: it is first set on line ${writes[0].line}`,
      hint,
    );
  }
}
