/** `.` for `:`, and `:` for `.`. */

import { may, NIL, objectsOf, only, onlyOrNil, TABLE, TEXT, UNKNOWN } from "../../analysis/values/types.js";
import {
  type Call,
  type Expression,
  type FunctionExpression,
  type Index,
  isCall,
  isEquality,
  type MethodCall,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { hasNode } from "../outline.js";
import { isDead, isTested } from "../values/conditions.js";
import type { Read } from "../values/places.js";
import { Trail } from "../values/refusals.js";
import { originsOf } from "../values/sources.js";
import { kindNamedBy } from "./arguments.js";
import { argumentCount, entrancesOf, isWritten, lastName, spell, takesSelf } from "./calls.js";
import { isUpdate } from "./names.js";
import { hasKey, holderName, isClass, membershipOf, selfOf, settleLacks, typeOfSites } from "./objects.js";
import type { Extras, Review } from "./review.js";

/** Whether the method reads, from what is passed as `self`, a key that it lacks and the object has. */
function lacksWhatIsUsed(review: Review, method: FunctionExpression, given: Expression, object: Expression): boolean {
  const { facts, names, outline, places } = review;
  return names.declared(method.params[0]).reads.some((read) => {
    const user = outline.parentOf(read);
    const key =
      user?.kind === "method" && user.object === read ? user.method : user?.kind === "index" ? user.key : undefined;
    const has = (holder: Expression): boolean =>
      key?.kind === "string" &&
      places
        .storesUnder(facts.typeOf(holder), key.value)
        .some((store) => outline.ownerOf(store.statement) !== method && !isUpdate(places, store));
    return user !== undefined && !isTested(review, user) && has(object) && !has(given);
  });
}

function lacksSelf(review: Review, call: Call, { object }: Index, method: FunctionExpression): boolean {
  const { facts, names } = review;
  const { reads } = names.declared(method.params[0]);
  const [first] = call.args;
  const isShort = argumentCount(review, call) < method.params.length;
  if (reads.some((read) => isTested(review, read))) return false;
  if (first === undefined) return reads.length > 0;
  const type = facts.typeOf(first);
  if (type.bits === 0 || type.bits === NIL || may(type, UNKNOWN) || names.isSamePath(first, object)) return false;
  if (!may(type, TABLE)) {
    const isIndexed = new Trail(review, { type, node: first }).fromArgument(call, 0) !== undefined;
    return isIndexed || isShort;
  }
  // `Parent.draw(self)` passes the object by hand.
  const isOfClass = objectsOf(facts.typeOf(object), "table").some((site) => site.servesOthers);
  // `Class.new({ … })` makes the new table the class.
  const isMaker = reads.some((read) => review.places.libraryCallee(review.outline.parentOf(read)) === "setmetatable");
  if (isShort && first.kind === "table" && isMaker) return true;
  const isData = objectsOf(type, "table").every((site) => {
    const stores = review.places.storesBySite.get(site) ?? [];
    return (
      stores.length > 0 &&
      stores.every(({ statement, value }) => statement.kind === "table" && value?.kind !== "function")
    );
  });
  if (isMaker && method.isVararg && isData) return true;
  const isNextNamed = lastName(first) === method.params[1]?.name && first.kind === "name" && first.name !== "self";
  if (
    isShort &&
    isNextNamed &&
    reads.length > 0 &&
    !review.places.holdersOf(type).has(objectsOf(facts.typeOf(object), "table")[0])
  )
    return true;
  if (!isShort || isOfClass || (first.kind === "name" && first.name === "self" && !isTableOfOwn(review, object)))
    return false;
  const { reads: lastReads } = names.declared(method.params[method.params.length - 1]);
  const isLastNeeded = lastReads.length > 0 && !lastReads.some((read) => isTested(review, read));
  return (
    (isLastNeeded && call.args.length === method.params.length - 1) || lacksWhatIsUsed(review, method, first, object)
  );
}

/** Whether it is an object with a class, as opposed to a class or a mixin. */
function isTableOfOwn({ facts }: Review, object: Expression): boolean {
  return objectsOf(facts.typeOf(object), "table").every(({ meta }) => may(meta, TABLE));
}

/** `name.upper()` or `file.close()` */
function lacksLibrarySelf(review: Review, call: Call, { object, key }: Index): boolean {
  const { facts, names, places } = review;
  if (key.kind !== "string" || (call.args.length > 0 && names.isSamePath(call.args[0], object))) return false;
  if (onlyOrNil(facts.typeOf(object), TEXT)) return places.libraryCallee(call) !== undefined;
  if (!may(facts.typeOf(object), UNKNOWN) || (call.args.length > 0 && may(facts.typeOf(call.args[0]), UNKNOWN)))
    return false;
  const origins = originsOf(review, object);
  return origins.length > 0 && origins.every((origin) => places.libraryCallee(origin) === "io.open");
}

function hasUnwantedSelf(review: Review, call: MethodCall): boolean {
  const { facts, names, outline, places } = review;
  const type = facts.typeOf(call.object);
  if (places.libraryCallee(call) !== undefined)
    return (
      only(type, TABLE) &&
      objectsOf(type, "table").every(({ origin }) => typeof origin === "string" && !origin.startsWith("<"))
    );
  const callees = places.luaCallees(call);
  const isShifted = (callee: FunctionExpression): boolean => {
    if (callee.params.length === 0 || takesSelf(callee)) return false;
    const { reads, name } = names.declared(callee.params[0]);
    const isObject = reads.some((read) => {
      const user = outline.parentOf(read);
      return (
        ((user?.kind === "index" || user?.kind === "method") && user.object === read) ||
        places.libraryCallee(user) === "setmetatable"
      );
    });
    const isOneOver = !callee.isVararg && argumentCount(review, call) === callee.params.length + 1;
    const isModule = objectsOf(type, "table").every((site) => site.isSingle);
    const refusal = new Trail(review, { type, node: call.object }).fromArgument(call, 0);
    // The flow has looked for a metamethod only where the operation runs.
    const metatables = typeOfSites(objectsOf(type, "table").flatMap(({ meta }) => objectsOf(meta, "table")));
    const isRefused = refusal !== undefined && !hasKey(review, metatables, refusal.demand.need.event ?? "");
    if (isObject) return isOneOver && isModule && lacksWhatIsUsed(review, callee, call.object, call.args[0]);
    // The function's other calls, or its own name for the parameter, show that no table is meant.
    const others = entrancesOf(review, callee).filter(
      (other) => other.call.kind === "call" && other.call.args.length > 0,
    );
    const isScalar =
      others.length > 0
        ? others.every((other) => only(facts.typeOf(other.call.args[0]), ~(TABLE | UNKNOWN)))
        : name.length > 2 &&
          (callee.isVararg || argumentCount(review, call) > callee.params.length) &&
          ((kindNamedBy(name) ?? TABLE) & TABLE) === 0;
    const isAsked = reads.some(
      (read) =>
        places.libraryCallee(outline.parentOf(read)) === "type" ||
        (isEquality(outline.parentOf(read)) && !isOneOver && others.length === 0),
    );
    if (isScalar && reads.length > 0 && !isAsked && callees.length === 1) return true;
    return isRefused || (isOneOver && isModule && reads.length > 0 && !name.startsWith("_") && callees.length === 1);
  };
  return only(type, TABLE | NIL) && callees.length > 0 && callees.every(isShifted);
}

/** Whether the call that makes a method's class is given this one, as a helper that copies members down needs. */
function isNamedAsParent({ facts, places }: Review, method: FunctionExpression, parent: Expression): boolean {
  const { target } = places.storesByValue.get(method)?.[0] ?? {};
  const [declaration] = target?.kind === "index" ? places.storesTo(target.object) : [];
  const [site, other] = objectsOf(facts.typeOf(parent), "table");
  const isLost = may(facts.typeOf(parent), UNKNOWN);
  const isParent = (node: SyntaxNode): boolean =>
    isLost
      ? places.isSamePlace(node, parent)
      : (node.kind === "name" || node.kind === "index") && facts.typeOf(node).objects.includes(site);
  const making = declaration?.value;
  const mayBeClass = isLost || (other === undefined && site?.cells.has("__index"));
  return making !== undefined && isCall(making) && mayBeClass && hasNode(making, isParent);
}

/** `Parent:draw()` in the `draw` of a subclass passes the class, where the object is meant. */
function passesClass(review: Review, call: MethodCall): boolean {
  const { facts, names, outline, places } = review;
  const owner = outline.ownerOf(call);
  // Where the analysis has lost the class, the text still shows its method.
  const written = (places.stores.get(call.method.value) ?? []).flatMap(({ target, value }) =>
    target.kind === "index" && value?.kind === "function" && lastName(target.object) === lastName(call.object)
      ? [value]
      : [],
  );
  const all = may(facts.calleeType(call), UNKNOWN) ? written : places.luaCallees(call);
  // Where a helper copies members down, the flow keeps those of the whole line.
  const isSuper =
    call.object.kind === "index" &&
    lastName(call.object) === "super" &&
    spell(review, call.object.object) === holderName(review, owner);
  const [callee, ...others] = isSuper ? all.filter(({ body }) => body.statements.length > 0).slice(0, 1) : all;
  const isOverride = membershipOf(review, owner)?.key === call.method.value;
  if (
    callee === undefined ||
    others.length > 0 ||
    callee === owner ||
    !isOverride ||
    !takesSelf(owner) ||
    !takesSelf(callee)
  )
    return false;
  const holders = places.holdersOf(facts.variableType(names.declared(owner.params[0])));
  const isParent =
    (only(facts.typeOf(call.object), TABLE | NIL) &&
      objectsOf(facts.typeOf(call.object), "table").every((site) => isClass(site) && holders.has(site))) ||
    isSuper ||
    isNamedAsParent(review, owner, call.object);
  const { reads } = names.declared(callee.params[0]);
  const isConstructor = hasNode(callee.body, (node) => places.libraryCallee(node) === "setmetatable");
  return isParent && !isConstructor && reads.length > 0 && outline.parentOf(call)?.kind === "callStatement";
}

/** Whether a call names a class that `self` inherits from, so that the object must be passed by hand. */
function isOfParent(review: Review, call: Call, { object }: Index): boolean {
  const holders = review.places.holdersOf(selfOf(review, review.outline.ownerOf(call)));
  const sites = objectsOf(review.facts.typeOf(object), "table");
  const isUsedUp = review.outline.parentOf(call)?.kind === "callStatement";
  return isUsedUp && sites.length > 0 && sites.every((site) => isClass(site) && holders.has(site));
}

/** Puts another mark between the object and the key, and `self` before the arguments if asked. */
function remarked(review: Review, call: Call | MethodCall, head: Index, mark: string, addsSelf: boolean): Extras {
  const { source } = review.outline.moduleOf(call).chunk;
  const start = head.key.start - 1;
  if (!isWritten(head.key) || !".:".includes(source.text[start])) return {};
  const [first] = call.args;
  if (!addsSelf || lastName(first) === "self") return { fix: review.fix(call, mark, { start, end: start + 1 }) };
  const text = `${mark}${lastName(head)}(self${first ? ", " : ""}`;
  return source.text[head.key.end] === "(" ? { fix: review.fix(call, text, { start, end: head.key.end + 1 }) } : {};
}

function checkColon(review: Review, call: MethodCall, head: Index): boolean {
  const path = `${spell(review, head.object)}.${call.method.value}`;
  if (passesClass(review, call)) {
    const message = "this passes the class as `self`, and not the object";
    const extras = remarked(review, call, head, ".", true);
    review.report(call, "colon-call", message, `Pass it by hand: \`${path}(self, …)\`.`, head.key, extras);
  } else if (hasUnwantedSelf(review, call)) {
    const message = `\`${call.method.value}\` takes no \`self\`, so \`:\` moves its arguments along by one`;
    const extras = remarked(review, call, head, ".", false);
    review.report(call, "colon-call", message, `Call it with a dot: \`${path}(…)\`.`, head.key, extras);
  } else return false;
  review.settle(call.object);
  return true;
}

function checkDot(review: Review, call: Call, head: Index): boolean {
  const callees = review.places.luaCallees(call);
  const isWrong =
    callees.length > 0
      ? callees.every(takesSelf) && callees.some((callee) => lacksSelf(review, call, head, callee))
      : lacksLibrarySelf(review, call, head);
  if (!isWrong) return false;
  const [object, key, isParent] = [spell(review, head.object), lastName(head), isOfParent(review, call, head)];
  const hint = isParent
    ? `Pass it by hand: \`${object}.${key}(self, …)\`.`
    : `Call it with a colon: \`${object}:${key}(…)\`.`;
  const message = `\`${key}\` is a method, and \`.\` does not pass it its object`;
  review.report(call, "dot-call", message, hint, head, remarked(review, call, head, isParent ? "." : ":", isParent));

  const made = review.facts.typeOf(call);
  // What a constructor makes of the wrong class lacks all its members.
  if (objectsOf(made, "table").length > 0) settleLacks(review, made);
  if (isParent) settleLacks(review, selfOf(review, review.outline.ownerOf(call)));
  return true;
}

/** `after(60, self.explode)`, where whoever calls it later has no object to give. */
function checkHandedOver(review: Review, { node, index, key }: Read): void {
  const { facts, names, outline, places } = review;
  const parent = outline.parentOf(node);
  const isHanded = parent !== undefined && (isCall(parent) ? parent.args.includes(node) : parent.kind === "table");
  const [method, other] = isHanded && node.kind === "index" ? (facts.luaFunctions(facts.typeOf(node)) ?? []) : [];
  if (method === undefined || other !== undefined || !takesSelf(method)) return;
  const { reads } = names.declared(method.params[0]);
  const later = (places.callers.get(method) ?? []).filter(
    (call) => call.kind === "call" && lastName(call.callee) !== key,
  );
  if (later.length === 0 || reads.length === 0 || reads.some((read) => isTested(review, read))) return;
  if (!later.every((call) => argumentCount(review, call) === 0 && !isDead(review, call))) return;
  const hint = `Wrap it: \`function() ${spell(review, index.object)}:${key}() end\`.`;
  const related = [review.remark(later[0], "it is called here")];
  review.report(node, "dot-call", `\`${key}\` is a method, and is later called without its object`, hint, node, {
    related,
  });
  for (const call of later) review.settle(call);
}

/** `function hero:draw(self)`, whose second `self` hides the first. */
function checkSecondSelf(review: Review, method: FunctionExpression): void {
  const [, second] = method.params;
  if (!method.isMethod || second?.name !== "self") return;
  const calls = entrancesOf(review, method).map(({ call }) => call);
  const { reads } = review.names.declared(second);
  if (reads.length === 0 || calls.some((call) => argumentCount(review, call) >= method.params.length)) return;
  review.report(
    second,
    "colon-call",
    "the colon already gives this method a `self`, which this one hides",
    "Leave it out.",
  );
  for (const node of [...calls, ...reads]) review.settle(node);
}

export function checkMethodCalls(review: Review): void {
  const { places } = review;
  for (const method of review.outline.all("function")) checkSecondSelf(review, method);
  for (const call of places.allCalls) {
    const head = call.kind === "method" ? review.names.asIndex(call) : call.callee;
    if (head.kind !== "index" || head.key.kind !== "string") continue;
    if (call.kind === "method" ? checkColon(review, call, head) : checkDot(review, call, head))
      for (const arg of call.args) review.settle(arg);
  }
  for (const reads of places.reads.values()) for (const read of reads) checkHandedOver(review, read);
}
