/** Work whose result goes nowhere: a call that only computes, or a store in a copy. */

import type { Variable } from "../../analysis/source/program.js";
import { may, NIL, only, TEXT } from "../../analysis/values/types.js";
import {
  type Assign,
  argumentsOf,
  type Expression,
  type FunctionExpression,
  isCall,
  isLogical,
  type Local,
  type Name,
} from "../../syntax/tree.js";
import { contains, hasNode } from "../outline.js";
import { isOrdering } from "../values/conditions.js";
import { kindsOf } from "../values/kinds.js";
import type { AnyCall, Read } from "../values/places.js";
import { parameterOf } from "../values/sources.js";
import { calleeName, isWritten, lastName, nodesIn, reachOf, spell } from "./calls.js";
import { blockOf, isAtTop, loopsAround, mutationAt, PURE } from "./code-shapes.js";
import { isUnset } from "./names.js";
import { isNeeded } from "./needs.js";
import { selfOf } from "./objects.js";
import type { Review } from "./review.js";

/** Whether it changes nothing but its own variables and the tables that it makes. */
function keepsToItself(review: Review, owner: FunctionExpression): boolean {
  const { names, places } = review;
  return !hasNode(owner.body, (node) => {
    if (node.kind === "name" && places.isTarget(node)) return names.local(node)?.owner !== owner;
    const table = mutationAt(review, node)?.table;
    return table !== undefined && (names.local(table)?.owner !== owner || places.soleValueOf(table)?.kind !== "table");
  });
}

function onlyComputes(review: Review, call: AnyCall): boolean {
  const { facts, places } = review;
  if (places.isCallOf(call, PURE)) return true;
  if (places.libraryCallee(call) === "string.gsub") {
    const replacement = argumentsOf(call)[2];
    return replacement !== undefined && only(facts.typeOf(replacement), TEXT);
  }
  const [callee, ...others] = places.luaCallees(call);
  const last = callee?.body.statements.at(-1);
  const result = last?.kind === "return" && others.length === 0 ? last.values[0] : undefined;
  const isWorkedOut =
    result !== undefined &&
    (isCall(result) ||
      (result.kind === "binary" && !isLogical(result) && !isOrdering(result)) ||
      result.kind === "table" ||
      result.kind === "name");
  if (isAtTop(review, call) || !isWorkedOut || !keepsToItself(review, callee) || argumentsOf(call).length === 0)
    return false;
  // A hook may have nothing to do yet.
  const head = call.kind === "call" ? call.callee : review.names.asIndex(call);
  const stores = places.storesTo(head);
  if (stores.length !== 1 || stores[0].value !== callee || stores[0].statement.kind === "table") return false;
  if (callee.body.statements.length === 1 && result.kind === "name") return false;
  const { functions, builtins, isOpen } = reachOf(review, [call]);
  const isHarmless = (name: string): boolean =>
    PURE.test(name) || /^(?:setmetatable|i?pairs|table\.insert)$/.test(name);
  const attaches = (owner: FunctionExpression): boolean =>
    nodesIn(owner.body).some(
      (node) => isCall(node) && places.libraryCallee(node) === "setmetatable" && node.args[0]?.kind !== "table",
    );
  return (
    !isOpen &&
    [...builtins].every(isHarmless) &&
    [...functions].every((inner) => keepsToItself(review, inner) && !attaches(inner))
  );
}

function checkDropped(review: Review, call: AnyCall): void {
  // A function that is handed on with just this call in it is there to see whether the call fails.
  const owner = review.outline.ownerOf(call);
  const isTrial =
    review.outline.parentOf(owner)?.kind === "call" && owner.params.length === 0 && owner.body.statements.length === 1;
  if (!isWritten(call) || isTrial || !onlyComputes(review, call)) return;
  const kinds = kindsOf(review.facts.typeOf(call));
  const subject = argumentsOf(call).find(
    (arg) =>
      lastName(arg) !== undefined &&
      (kindsOf(review.facts.typeOf(arg)) & kinds) !== 0 &&
      !/^[A-Z]/.test(lastName(arg) ?? ""),
  );
  const hint = `Keep the result${subject ? `: \`${spell(review, subject)} = …\`` : ""}.`;
  const message = `\`${calleeName(review, call)}\` changes nothing, and its result is dropped`;
  review.report(call, "no-effect", message, hint);
}

/** The variable or the global that a local hides. */
function hiddenBy(review: Review, name: Name): Variable | "global" | undefined {
  const { outline, places } = review;
  for (const parent of outline.ancestorsOf(name)) {
    const block = blockOf(review, parent);
    const own = parent === outline.parentOf(name);
    for (const statement of own ? [] : (block?.statements ?? [])) {
      const hidden =
        statement.kind === "local" &&
        statement.end <= parent.start &&
        statement.names.find((other) => other.name === name.name);
      if (hidden) return review.names.declared(hidden);
    }
  }
  // A global that each function sets before it reads it is a forgotten `local`, and holds no state.
  const setters = (places.stores.get(name.name) ?? []).map(({ target }) => outline.ownerOf(target));
  const isState = ({ node }: Read): boolean => places.isGlobal(node) && !setters.includes(outline.ownerOf(node));
  const isPreset = places.stores
    .get(name.name)
    ?.some(({ target }) => places.isGlobal(target) && isAtTop(review, target));
  return (isPreset && places.reads.has(name.name)) || places.reads.get(name.name)?.some(isState) ? "global" : undefined;
}

/** `local score = score + 1`, which sets a new `score` that nothing reads. */
function checkHiding(review: Review, statement: Local): void {
  const { names, outline, facts } = review;
  const isUnread = statement.names.every((name) => names.declared(name).reads.length === 0);
  const isOutermost = outline.parentOf(statement) === outline.moduleOf(statement).chunk.main;
  if (!isUnread || isOutermost || statement.values.length === 0 || statement.attributes.some(Boolean)) return;
  const [name] = statement.names;
  const isThrowaway = name.name.startsWith("_") || (name.name.length === 1 && isCall(statement.values[0]));
  const hidden = isThrowaway ? undefined : hiddenBy(review, name);
  // A function that ends by making a value has more likely lost its `return`.
  const owner = outline.ownerOf(statement);
  const isAskedFor = review.places.callers.get(owner)?.some((call) => outline.parentOf(call)?.kind !== "callStatement");
  if (hidden === undefined || (isAskedFor && !review.places.returns.has(owner))) return;
  const preset = facts.world.libraryTable("_G").presets?.has(name.name);
  if (hidden === "global" ? preset || !names.isAssigned(name.name) : hidden.reads.length === 0) return;
  const message = `\`local\` makes a new \`${name.name}\` that nothing reads, and the outer one keeps its value`;
  const fix = review.fix(statement, "", { start: statement.start, end: name.start });
  const starved = hidden !== "global" && hidden.writes.length === 0 ? hidden.reads : [];
  const fails = starved.some((read) => facts.typeOf(read).bits === NIL && isNeeded(review, read));
  review.report(name, "no-effect", message, "Leave out `local`.", name, { fix, fails });
  for (const read of starved) review.settle(read);
}

/** A store in a loop's variable, a parameter or a copy of a field, which is never looked at again. */
function checkCopy(review: Review, statement: Assign): void {
  const { names, outline, places } = review;
  const [[target], [value]] = [statement.targets, statement.values];
  const variable = statement.targets.length === 1 ? names.local(target) : undefined;
  if (variable === undefined || variable.isCaptured || variable.name.startsWith("_")) return;
  const { declaredBy, reads, name } = variable;
  const again = loopsAround(review, statement).findLast((loop) => !contains(loop, variable.declaration));
  if (
    reads.some((read) => read.start >= statement.end || (again && contains(again, read) && !contains(statement, read)))
  )
    return;
  if (hasNode(variable.owner.body, ({ kind }) => kind === "label") || isLogical(value)) return;
  const isAlone = blockOf(review, statement)?.statements.length === 1;
  const report = (what: string, hint: string): void =>
    review.report(target, "no-effect", `this changes only \`${name}\`, which is ${what}, and is not read again`, hint);
  if (declaredBy.kind === "numericFor") {
    // A step back after a removal is reported with the removal.
    if (value.kind === "binary" && value.operator === "-") return;
    report("the loop's own copy of its count", "A `for` cannot be steered from within. Use `while`.");
  } else if (declaredBy.kind === "genericFor") {
    const hint =
      value.kind === "nil" ? "Take the item out of its table." : "Store it in the table, under the loop's key.";
    const isShown = reads.some((read) => !contains(statement, read) && isCall(outline.parentOf(read) ?? read));
    if (value.kind === "nil" ? isAlone : !isShown && (!isCall(value) || places.isCallOf(value, PURE)))
      report("the loop's own copy", hint);
  } else if (!again && !isCall(value) && value.kind !== "nil") {
    const source = declaredBy.kind === "local" ? places.storesTo(target)[0].value : undefined;
    const isAsked = (read: Name): boolean => isOrdering(outline.parentOf(read));
    const isOnlyUpdated = reads.every((read) => contains(statement, read) || isAsked(read));
    if (!isOnlyUpdated || (reads.length === 0 && declaredBy.kind === "function") || isAtTop(review, statement)) return;
    if (declaredBy.kind === "function")
      report("a copy of the caller's value", "Return it, or pass the table that holds it.");
    else if (source?.kind === "index")
      report(`a copy of ${outline.quote(source)}`, `Store it in ${outline.quote(source)}.`);
  }
}

/** `self.x = self.x`, where the parameter `x` was meant. */
function checkSame(review: Review, { targets, values }: Assign): void {
  const { facts, names, outline, places } = review;
  targets.forEach((target, position) => {
    const value: Expression | undefined = values[position];
    if (value === undefined || target.kind !== "index" || !places.isSamePlace(value, target)) return;
    const parameter = outline.ownerOf(target).params.find(({ name }) => name === lastName(target));
    if (
      parameter === undefined ||
      names.declared(parameter).reads.length > 0 ||
      !may(facts.typeOf(target.object), ~NIL)
    )
      return;
    const message = `this stores ${outline.quote(target)} in itself, and nothing reads the parameter \`${parameter.name}\``;
    const reads = places.readsUnder(facts.typeOf(target.object), parameter.name).map(({ node }) => node);
    const fails = reads.some((read) => facts.typeOf(read).bits === NIL && isNeeded(review, read));
    review.report(value, "no-effect", message, ...review.suggest(value, parameter.name, { fails }));
    for (const read of reads) review.settle(read);
  });
}

/** `speed = speed` in a method, for `self.speed`. */
function checkOwnParameter(review: Review, { targets, values }: Assign): void {
  const { names, outline, places } = review;
  for (const [position, target] of targets.entries()) {
    const owner = parameterOf(names.local(target))?.owner;
    if (owner !== outline.ownerOf(target) || target.kind !== "name" || position >= values.length) continue;
    const reads = places.isSamePlace(values[position], target)
      ? places.readsUnder(selfOf(review, owner), target.name)
      : [];
    if (reads.length === 0) continue;
    const fails = reads.some((read) => isUnset(review, read) && isNeeded(review, read.node));
    const message = `this stores the parameter \`${target.name}\` in itself`;
    review.report(target, "no-effect", message, ...review.suggest(target, `self.${target.name}`, { fails }));
    for (const read of reads) if (isUnset(review, read)) review.settle(read.node);
  }
}

export function checkLostValues(review: Review): void {
  const { outline } = review;

  for (const statement of outline.all("local")) checkHiding(review, statement);
  for (const statement of outline.all("assign")) {
    checkOwnParameter(review, statement);
    checkCopy(review, statement);
    checkSame(review, statement);
  }
}

export function checkDroppedResults(review: Review): void {
  for (const { call } of review.outline.all("callStatement")) checkDropped(review, call);
}
