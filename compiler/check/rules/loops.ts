/** Loops that never end, never start, or never get past their first round. */

import { may, objectsOf, TABLE, UNKNOWN } from "../../analysis/values/types.js";
import {
  argumentsOf,
  type Block,
  type Expression,
  isCall,
  isLogical,
  type NumericFor,
  type Repeat,
  type SyntaxNode,
  type While,
} from "../../syntax/tree.js";
import { contains, hasNode } from "../outline.js";
import { conditionsOf, truthOf } from "../values/conditions.js";
import { constantOf } from "../values/kinds.js";
import type { AnyCall } from "../values/places.js";
import { fixedValue } from "../values/sources.js";
import { nodesIn, reachOf } from "./calls.js";
import { INPUT, isAtTop, type Loop, loopsAround, mutationAt, PURE } from "./code-shapes.js";
import type { Review } from "./review.js";

/** What ends a loop from within a call, or lets a frame go by. */
const WAYS_OUT = /^(?:error|assert|rst|os\.exit|coroutine\.yield|rawset|table\.(?:move|sort))$/;

/** Whether a test holds only while a key or a button is down. */
function needsInput(review: Review, test: Expression | undefined, depth = 0): boolean {
  const { places } = review;
  if (test === undefined || depth > 8) return false;
  if (isLogical(test)) {
    const sides = [test.left, test.right].map((side) => needsInput(review, side, depth + 1));
    return test.operator === "and" ? sides.includes(true) : !sides.includes(false);
  }
  const value = places.soleValueOf(test) ?? test;
  const [callee, other] = isCall(value) ? places.luaCallees(value) : [];
  const [statement] = callee && !other ? callee.body.statements : [];
  if (statement?.kind === "return") return needsInput(review, statement.values[0], depth + 1);
  return places.isCallOf(value, /^(?:btnp?|mousebutton)$/);
}

/** The condition, and the bodies of the functions that it calls, if they only ask. */
function partsAsked(review: Review, condition: Expression): SyntaxNode[] | undefined {
  const own = nodesIn(condition);
  const { functions, builtins, isOpen } = reachOf(review, own);
  const isSteady = [...builtins].every(
    (name) => PURE.test(name) || INPUT.test(name) || name === "ipairs" || name === "peek",
  );
  return isOpen || !isSteady ? undefined : [...own, ...[...functions].flatMap(({ body }) => nodesIn(body))];
}

/** Whether running one node may change what another reads. */
function mayChange(review: Review, change: SyntaxNode, read: SyntaxNode, loop: Loop): boolean {
  const { facts, names, outline, places } = review;
  if (change.kind === "name" && places.isTarget(change)) {
    const variable = names.local(change);
    // What a function keeps to itself starts anew at each call.
    const isFresh = variable?.owner === outline.ownerOf(change) && variable.owner !== outline.ownerOf(loop);
    return !(isFresh && !variable.isCaptured) && read.kind === "name" && places.isSamePlace(read, change);
  }
  const mutation = mutationAt(review, change);
  if (mutation === undefined) return false;
  const index = read.kind === "name" || read.kind === "index" ? names.indexOf(read) : undefined;
  const table = index?.object ?? (read.kind === "unary" && read.operator === "#" ? read.operand : undefined);
  const walked = read.kind === "genericFor" ? facts.loopSource(read)?.table : undefined;
  const key = mutation.node.kind === "index" ? mutation.node.key : undefined;
  if (index?.key.kind === "string" && key?.kind === "string") return index.key.value === key.value;
  if (!(table ?? walked) || (index?.key.kind === "string" && key === undefined)) return false;
  const [changed, held] = [facts.typeOf(mutation.table), facts.typeOf((table ?? walked) as Expression)];
  if ([changed, held].some((type) => may(type, UNKNOWN) || !may(type, TABLE))) return true;
  const holders = places.holdersOf(held);
  return objectsOf(changed, "table").some((site) => holders.has(site) || may(site.meta, TABLE));
}

function leavesLoop(review: Review, node: SyntaxNode, loop: Loop): boolean {
  if (node.kind === "break") return loopsAround(review, node)[0] === loop;
  if (node.kind !== "goto") return node.kind === "return";
  return !hasNode(loop.body, (label) => label.kind === "label" && label.name === node.label);
}

function checkEndless(review: Review, loop: While | Repeat): void {
  const { outline, places } = review;
  const { condition, body } = loop;
  const own = nodesIn(loop);
  const held = own.flatMap((node) => {
    const isInner = contains(condition, node) && node.kind === "name";
    const declared = isInner && review.names.local(node)?.declaration;
    return declared && contains(body, declared) ? [places.soleValueOf(node)] : [];
  });
  // The locals of a `repeat` are made anew in each round.
  if (held.some((value) => value === undefined || !needsInput(review, value))) return;
  if (truthOf(review, condition) === (loop.kind === "repeat")) return;
  const isOnInput = (node: SyntaxNode): boolean =>
    conditionsOf(
      review,
      node,
      contains(loop, node) && outline.ownerOf(node) === outline.ownerOf(loop) ? loop : outline.ownerOf(node),
    ).some(({ test, holds }) => holds && test !== condition && needsInput(review, test));
  const changesIn = (nodes: readonly SyntaxNode[], asked: readonly SyntaxNode[]): SyntaxNode[] =>
    nodes.filter((node) => asked.some((read) => mayChange(review, node, read, loop)));
  const exits = own.filter((node) => leavesLoop(review, node, loop));
  if (!exits.every(isOnInput) || !changesIn(own, nodesIn(condition)).every(isOnInput)) return;
  const asked = partsAsked(review, condition);
  const { functions, builtins, isOpen } = reachOf(review, own);
  if (asked === undefined || isOpen || [...builtins].some((name) => WAYS_OUT.test(name))) return;
  const isQuiet = [...builtins].every((name) => PURE.test(name) || INPUT.test(name) || name === "peek");
  if (builtins.has("peek") && !isQuiet && asked.some((node) => places.libraryCallee(node) === "peek")) return;
  const changes = changesIn([...own, ...[...functions].flatMap((callee) => nodesIn(callee.body))], asked);
  // A loop that is handed on to be run may be meant to end by failing.
  const isTrial =
    exits.length === 0 && condition.kind === "boolean" && outline.parentOf(outline.ownerOf(loop))?.kind === "call";
  if (!changes.every(isOnInput) || isTrial) return;
  const waits = exits.length + changes.length + held.length > 0 || asked.some((node) => places.isCallOf(node, INPUT));
  review.report(
    condition,
    "endless-loop",
    waits
      ? "this loop waits for something that changes only between frames, so the game hangs"
      : `nothing in this loop ${condition.kind === "boolean" ? "leaves it" : `changes ${outline.quote(condition)}`}, so it never ends`,
    waits
      ? "Test once in each `update`, with `if`, or call `coroutine.yield()` in the loop of a coroutine."
      : "Change what it tests, or leave it with `break`. The console itself calls `update` again and again.",
  );
}

/** `for i = #list, 1 do`, and `for i = 1, #list, -1 do` */
function checkDirection(review: Review, loop: NumericFor): void {
  const { first, limit, step } = loop;
  const isLength = (node: Expression): boolean =>
    (node.kind === "unary" && node.operator === "#") ||
    (node.kind === "binary" && node.operator === "-" && node.right.kind === "integer" && isLength(node.left));
  const pace = step === undefined ? 1 : step.kind === "name" ? undefined : constantOf(review.facts.typeOf(step));
  if (pace === undefined || pace === 0) return;
  const [low, high] = pace > 0 ? [limit, first] : [first, limit];
  if (low.kind !== "integer") return;
  const isEmpty = isLength(high) ? low.value <= 2n : (fixedValue(review, high) ?? -Infinity) > Number(low.value) + 1;
  if (!isEmpty) return;
  const [from, to] = [first, limit].map((bound) => review.outline.quote(bound));
  const message = `this loop counts ${pace > 0 ? "up" : "down"}, so it never gets from ${from} to ${to}`;
  const [hint, fix] =
    step === undefined
      ? ["Give it a step of -1.", review.fix(limit, ", -1", { start: limit.end, end: limit.end })]
      : ["Swap the bounds, or change the sign of the step.", undefined];
  review.report(first, "loop-cut-short", message, hint, { start: first.start, end: (step ?? limit).end }, { fix });
}

/** `for slot = 1, 2, 3`, as if it listed the values. */
function checkListed(review: Review, { first, limit, step }: NumericFor): void {
  if (first.kind !== "integer" || limit.kind !== "integer" || step?.kind !== "integer") return;
  if (first.value >= limit.value || limit.value >= step.value) return;
  const message = `the third number is the step, so this loop runs only for ${first.value}`;
  const hint = `Count with \`${first.value}, ${step.value}\`, or step through a list with \`ipairs\`.`;
  review.report(step, "loop-cut-short", message, hint);
}

/** A function that calls itself with what it was given, and has changed nothing. */
function checkRecursion(review: Review, call: AnyCall): void {
  const { outline, places } = review;
  const owner = outline.ownerOf(call);
  const [callee, other] = places.luaCallees(call);
  const args = argumentsOf(call);
  if (callee !== owner || other || owner.isVararg || args.length !== owner.params.length) return;
  if (!args.every((arg, position) => places.isSamePlace(arg, owner.params[position]))) return;
  const head = call.kind === "call" ? call.callee : call.object;
  const mayChange = (node: SyntaxNode): boolean =>
    node !== call &&
    (node.kind === "assign" || (isCall(node) && !places.isCallOf(node, PURE) && !places.isCallOf(node, INPUT)));
  // Another closure of the same function has other variables.
  if (head.kind !== "name" || !isAtTop(review, outline.parentOf(owner) as SyntaxNode) || hasNode(owner.body, mayChange))
    return;
  review.report(
    call,
    "endless-loop",
    "this calls its own function with the same values, so it never ends",
    "Pass a value that has changed.",
  );
}

/** A search that gives its answer after the first item, whatever that is. */
function checkSingleRound(review: Review, loop: Loop): void {
  const exitOf = ({ statements }: Block): SyntaxNode | undefined => {
    const last = statements.at(-1);
    if (last?.kind === "return" || last?.kind === "break") return last;
    const isTotal = last?.kind === "if" && last.clauses.every(({ body }) => exitOf(body));
    return isTotal && last.otherwise ? exitOf(last.otherwise) : undefined;
  };
  const exit = exitOf(loop.body);
  if (exit === undefined || hasNode(loop.body, ({ kind }) => kind === "goto")) return;
  // With no other way out, it is the idiom for taking any one item.
  if (!hasNode(loop.body, (node) => node !== exit && leavesLoop(review, node, loop))) return;
  const hint = "Move this below the loop's `end`, so that it comes once every item has been tried.";
  review.report(exit, "loop-cut-short", `the loop of line ${loop.line} always ends in its first round`, hint);
}

export function checkLoops(review: Review): void {
  const { outline } = review;
  for (const loop of outline.all("while", "repeat")) checkEndless(review, loop);
  for (const loop of outline.all("numericFor")) {
    checkDirection(review, loop);
    checkListed(review, loop);
  }
  for (const call of review.places.allCalls) checkRecursion(review, call);
  for (const loop of outline.all("numericFor", "genericFor")) checkSingleRound(review, loop);
}
