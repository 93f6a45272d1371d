/** Constructors that leave their work undone: the parent's is skipped, or the name is not the one that is called. */
import type { TableSite } from "../../analysis/values/objects.js";
import { objectsOf, type Type } from "../../analysis/values/types.js";
import { argumentsOf, type FunctionExpression, isCall } from "../../syntax/tree.js";
import { hasNode } from "../outline.js";
import { conditionsOf, isDead } from "../values/conditions.js";
import type { AnyCall, Read, Store } from "../values/places.js";
import { argumentCount, isWritten, lastName, nodesIn, spell, takesSelf } from "./calls.js";
import { isOptional, spanOfKey } from "./names.js";
import { isNeeded } from "./needs.js";
import { heirsOf, holderName, lacks, membershipOf, selfOf, settleLacks, typeOfSites } from "./objects.js";
import type { Review } from "./review.js";

const CONSTRUCTOR = /^_*(?:new|init|initiali[sz]e|construct(?:or)?|ctor)_*$/i;

/** A read that is sure to fail on the tables of a site. */
function failingRead(
  review: Review,
  site: TableSite,
  key: string,
  isSkipped: (key: string) => boolean,
): Read | undefined {
  const { outline, places } = review;
  const reads = lacks(review, site, key) ? places.readsUnder(typeOfSites([site]), key) : [];
  if (reads.some((read) => isOptional(review, read))) return undefined;
  // A test of any other field may be there to keep this class away.
  const maySelect = ({ node, index }: Read): boolean =>
    conditionsOf(review, node, outline.ownerOf(node)).some(({ test }) =>
      hasNode(test, (part) => {
        const parent = outline.parentOf(part);
        return (
          places.isSamePlace(part, index.object) && !(parent?.kind === "index" && isSkipped(lastName(parent) ?? ""))
        );
      }),
    );
  return reads.find(
    (read) =>
      lastName(read.index.object) === "self" &&
      isNeeded(review, read.node) &&
      !maySelect(read) &&
      !isDead(review, read.node),
  );
}

/** The keys that a function gives to the object that it sets up. */
function keysSetBy({ places }: Review, method: FunctionExpression): string[] {
  return nodesIn(method.body).flatMap((node) => {
    if (node.kind === "table") return node.fields.flatMap(({ key }) => (key?.kind === "string" ? [key.value] : []));
    return node.kind === "index" && places.isTarget(node) && node.object.kind === "name" ? (lastName(node) ?? []) : [];
  });
}

function checkSkipped(review: Review, own: Store, method: FunctionExpression, key: string): void {
  const { facts, outline, places } = review;
  const inherited = places.storesUnder(own.tables as Type, key).filter((store) => store !== own);
  if (inherited.length === 0) return;
  const made = facts.world.sites.filter(
    ({ origin }) => typeof origin !== "string" && outline.ownerOf(origin.node) === method,
  );
  const [holder] = objectsOf(own.tables as Type, "table");
  const instances = [...objectsOf(selfOf(review, method), "table"), ...made].filter(
    (site) => !site.servesOthers && places.holdersOf(typeOfSites([site])).has(holder),
  );
  const order = [...places.holdersOf(own.tables as Type)];
  const height = ({ tables }: Store): number => order.indexOf(objectsOf(tables as Type, "table")[0]);
  const parents = inherited
    .sort((a, b) => height(a) - height(b))
    .flatMap(({ value }) => (value?.kind === "function" ? [value] : []));
  const callsParent = nodesIn(method.body).some(
    (node) =>
      (node.kind === "call" || node.kind === "method") &&
      places.luaCallees(node).some((callee) => parents.includes(callee)),
  );
  const keys = callsParent ? [] : parents.flatMap((parent) => keysSetBy(review, parent));
  for (const site of instances) {
    const read = keys.map((each) => failingRead(review, site, each, (other) => keys.includes(other))).find(Boolean);
    if (read === undefined) continue;
    const name = holderName(review, parents[0]) ?? "Parent";
    const message = `this \`${key}\` does not call that of \`${name}\`, so \`${read.key}\` is never set`;
    const call = `${name}.${key}(${parents[0].params.map((parameter) => parameter.name).join(", ")})`;
    const hint = made.includes(site) ? `Make the object with \`${call}\`.` : `Start it with \`${call}\`.`;
    const related = [review.remark(read.node, `\`${read.key}\` is needed here`)];
    review.report(own.target, "parent-call", message, hint, spanOfKey(own.target), { related });
    settleLacks(review, typeOfSites(instances));
    return;
  }
}

/** `function Bat:init()`, where making an instance calls `new`. */
function checkMisnamed(review: Review, own: Store, method: FunctionExpression, key: string): void {
  const { places } = review;
  const tables = own.tables as Type;
  const [holder, other] = objectsOf(tables, "table");
  if (holder === undefined || other || holder.hasEscaped || !takesSelf(method) || places.callers.has(method)) return;
  if (review.outline.countOf(key) > (places.stores.get(key)?.length ?? 0) + (places.reads.get(key)?.length ?? 0))
    return;
  if (places.readsUnder(tables, key).length > 0 || !keysSetBy(review, method).some((set) => places.reads.has(set)))
    return;
  const instances = heirsOf(review, holder).filter(({ servesOthers }) => !servesOthers);
  const isOwn = (name: string): boolean =>
    places.storesBySite.get(holder)?.some((store) => store.key === name) ?? false;
  const meant = [...places.reads.keys()].find(
    (name) => CONSTRUCTOR.test(name) && !isOwn(name) && instances.some(({ queries }) => queries.has(`.${name}`)),
  );
  if (meant === undefined) return;
  const message = `nothing calls this \`${key}\`: a new instance is set up by \`${meant}\``;
  review.report(own.target, "misspelled-name", message, ...review.suggest(spanOfKey(own.target), meant));
  for (const set of keysSetBy(review, method))
    for (const { node } of places.readsUnder(typeOfSites(instances), set)) review.settle(node);
}

/** `function Bat:new()` that starts with `Actor.initialize(self)`, and makes no object. */
function checkUnlikeParent(review: Review, own: Store, method: FunctionExpression, key: string): void {
  const { places } = review;
  const [first] = method.body.statements;
  const call = first?.kind === "callStatement" && first.call.kind === "call" ? first.call : undefined;
  const meant = call?.callee.kind === "index" ? lastName(call.callee) : undefined;
  if (!call || !meant || meant === key || !CONSTRUCTOR.test(meant) || places.returns.has(method)) return;
  if (!method.isMethod || call.args.length === 0 || !places.isSamePlace(call.args[0], method.params[0])) return;
  const definers = (name: string): (string | undefined)[] =>
    (places.stores.get(name) ?? []).flatMap(({ value }) =>
      value?.kind === "function" && value.isMethod && isWritten(value) && !places.returns.has(value)
        ? [holderName(review, value)]
        : [],
    );
  const isCalledByName = places.reads
    .get(key)
    ?.some(
      ({ node }) =>
        isWritten(node) &&
        [node, review.outline.parentOf(node)].some(
          (it) => it && isCall(it) && review.outline.parentOf(it)?.kind === "callStatement",
        ),
    );
  if (isCalledByName || definers(key).length > 1 || definers(meant).includes(holderName(review, method))) return;
  if (definers(meant).length === 0) return;
  const message = `the parent is set up by \`${meant}\`, so this \`${key}\` is not the constructor`;
  review.report(own.target, "misspelled-name", message, ...review.suggest(spanOfKey(own.target), meant));
}

/** `self.super.update(self)`, where `self` may be of a class further down, or `self:update()` in `update`. */
function checkCircle(review: Review, method: FunctionExpression, key: string): void {
  const { places } = review;
  for (const statement of method.body.statements) {
    if (hasNode(statement, ({ kind }) => kind === "return" || kind === "goto")) return;
    const call = statement.kind === "callStatement" ? statement.call : undefined;
    const [first] = call ? argumentsOf(call) : [];
    if (call === undefined || first === undefined || !places.isSamePlace(first, method.params[0])) continue;
    const head = call.kind === "call" ? call.callee : review.names.asIndex(call);
    const callees = places.luaCallees(call);
    if (head.kind !== "index" || lastName(head) !== key || !callees.includes(method)) continue;
    const isOwnParent = head.object.kind === "index" && places.isSamePlace(head.object.object, method.params[0]);
    const isParentKey =
      isOwnParent &&
      places
        .storesTo(head.object)
        .every(
          ({ statement: store }) =>
            !review.outline.ownerOf(store).isMethod || /super|parent|base/i.test(lastName(head.object) ?? ""),
        );
    const isDeeper = objectsOf(selfOf(review, method), "table").length > 1 || callees.length === 1;
    if (isOwnParent ? !(isParentKey && isDeeper) : callees.length > 1) continue;
    const path = `${holderName(review, method) ?? "Class"}.${isOwnParent ? lastName(head.object) : "super"}`;
    const message = isOwnParent
      ? `for an instance of a subclass, \`${spell(review, head.object)}\` is this very class, so \`${key}\` calls itself for ever`
      : `\`${key}\` calls itself for ever`;
    review.report(
      call,
      "parent-call",
      message,
      isOwnParent ? `Name the class: \`${path}\`.` : "Name the parent class.",
      head,
    );
  }
}

/** `setmetatable({ … })`, whose object then lacks every method. */
function checkClassGiven(review: Review, call: AnyCall): void {
  if (review.places.libraryCallee(call) !== "setmetatable" || argumentCount(review, call) !== 1) return;
  const message = "the call of `setmetatable` gives nothing for `metatable`";
  review.report(call, "too-few-arguments", message, "Pass the class after the table.");
  settleLacks(review, review.facts.typeOf(call.args[0]));
}

export function checkConstructors(review: Review): void {
  for (const call of review.places.allCalls) checkClassGiven(review, call);
  for (const method of review.outline.all("function")) {
    const own = isWritten(method) ? membershipOf(review, method) : undefined;
    if (own?.key === undefined) continue;
    if (CONSTRUCTOR.test(own.key))
      for (const check of [checkMisnamed, checkUnlikeParent]) check(review, own, method, own.key);
    const count = review.diagnostics.length;
    if (takesSelf(method)) checkCircle(review, method, own.key);
    if (review.diagnostics.length === count) checkSkipped(review, own, method, own.key);
  }
}
