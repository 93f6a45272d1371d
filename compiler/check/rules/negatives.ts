/** `tostr` of a number that the code shows to be negative. A subtraction alone does not show it. */
import { may, NUMBER, type Type } from "../../analysis/types.js";
import { type Binary, type Expression, isCall, type Statement, type SyntaxNode } from "../../syntax/tree.js";
import { hasNode } from "../outline.js";
import type { Review } from "../review.js";
import {
  type Condition,
  conditionsOf,
  isEquality,
  isLogical,
  isOrdering,
  mentions,
  otherSide,
  statementsBefore,
} from "../values/conditions.js";
import { constantOf } from "../values/kinds.js";
import { isFixed, sourcesOf } from "../values/sources.js";

const DEEPEST_SOURCE = 8;
const SIGNED = /^(?:sgn|mousewheel)$/;
const WAVE = /^(?:math\.)?(?:sin|cos)$/;
const RANDOM = /^(?:rnd|math\.random)$/;
const KEEPS_SIGN = /^(?:flr|ceil|min|math\.(?:floor|ceil|min|tointeger))$/;
const CLAMPS = /^(?:max|mid|math\.max)$/;

function constant(review: Review, node: Expression): number | undefined {
  return isFixed(review, node) ? constantOf(review.facts.typeOf(node)) : undefined;
}

/** The largest value that a comparison lets the path have, if it bounds it from above. */
function upperBound(review: Review, { test, holds }: Condition, path: Expression): number | undefined {
  if (!isOrdering(test)) return undefined;
  const side = [test.left, test.right].find((node) => review.names.isSamePath(node, path));
  const limit = side && constant(review, otherSide(test, side));
  if (limit === undefined || (test.operator.startsWith("<") === (side === test.left)) !== holds) return undefined;
  return test.operator.endsWith("=") === holds ? limit : limit - 1;
}

function isBelowZero(review: Review, condition: Condition, path: Expression): boolean {
  return (upperBound(review, condition, path) ?? 0) < 0;
}

/** `if n < 0 then n = 0 end`, or `n = abs(n)` */
function isMadePositive(review: Review, path: Expression): boolean {
  return review.places.storesTo(path).some(({ target, value, statement }) => {
    if (value === undefined || statement.kind !== "assign") return false;
    const floor =
      review.facts.typeOf(value).low >= 0 ||
      (isCall(value) &&
        /abs|max|mid/.test(review.places.libraryCallee(value) ?? "") &&
        !value.args.some((arg) => (constant(review, arg) ?? 0) < 0));
    const isMirrored = value.kind === "unary" && mentions(review, value, target);
    const isAtZero = conditionsOf(review, statement).some((condition) =>
      [0, -1].includes(upperBound(review, condition, target) ?? 1),
    );
    return (
      (floor && mentions(review, value, target)) ||
      ((floor || isMirrored || value.kind === "binary") && isAtZero && review.facts.typeOf(value).high >= 0)
    );
  });
}

/** A -1 that stands for "none yet", in a place that otherwise holds counts. */
function isMarker(review: Review, source: Expression, sources: readonly (Expression | undefined)[]): boolean {
  const isPlain = (other: Expression | undefined): boolean =>
    other !== undefined && (constant(review, other) !== undefined || other.kind === "unary" || isLogical(other));
  return constant(review, source) === -1 && !sources.every(isPlain);
}

/** Bounds that come from numbers in the code, and not from widening. */
function isSpelledRange(review: Review, node: Expression, depth = 0): boolean {
  if (isFixed(review, node)) return true;
  if (depth > DEEPEST_SOURCE) return false;
  if (node.kind === "binary")
    return (
      node.operator === "%" ||
      (isSpelledRange(review, node.left, depth + 1) && isSpelledRange(review, node.right, depth + 1))
    );
  return isCall(node) && /^(?:rnd|math\.random|sgn|mouse[xy])$/.test(review.places.libraryCallee(node) ?? "");
}

function inArithmetic(
  review: Review,
  node: Binary,
  inner: (part: Expression) => Expression | undefined,
): Expression | undefined {
  const { facts, places } = review;
  const { operator, left, right } = node;
  const isChance = hasNode(
    node,
    (part) => RANDOM.test(places.libraryCallee(part) ?? "") || /^mouse[xy]$/.test(places.libraryCallee(part) ?? ""),
  );
  if (isChance && isSpelledRange(review, node) && facts.typeOf(node).low <= -1) return node;
  if (operator !== "*" && operator !== "/" && operator !== "//") return undefined;
  for (const [side, other] of operator === "*"
    ? [
        [left, right],
        [right, left],
      ]
    : [[left, right]]) {
    const factor = constant(review, other);
    if (factor === -1 && constant(review, side) === undefined) return node;
    const isScaled = factor === undefined ? facts.typeOf(other).low >= 0 : factor > 0;
    if (isScaled && WAVE.test(places.libraryCallee(side) ?? "")) return (factor ?? 2) > 1 ? side : undefined;
    const found = isScaled && (operator !== "/" || factor === 1) ? inner(side) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

function inPlace(
  review: Review,
  node: Expression,
  inner: (part: Expression) => Expression | undefined,
): Expression | undefined {
  const { names, outline } = review;
  const loop = names.local(node)?.declaredBy;
  if (loop?.kind === "numericFor") return inner(loop.first) ?? (loop.step && inner(loop.step) && inner(loop.limit));
  if (isMadePositive(review, node)) return undefined;
  const sources = sourcesOf(review, node) ?? [];
  for (const source of sources) {
    if (source === undefined || isMarker(review, source, sources)) continue;
    const parent = outline.parentOf(source);
    const [store] = review.places.storesByValue.get(source) ?? [];
    const isTurned =
      store !== undefined &&
      parent?.kind === "assign" &&
      source.kind === "unary" &&
      source.operator === "-" &&
      names.isSamePath(source.operand, store.target);
    const found = isTurned ? source : inner(source);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The expression that shows it. */
function proofOfNegative(
  review: Review,
  node: Expression,
  seen: Set<SyntaxNode>,
  depth: number,
): Expression | undefined {
  const { facts, places } = review;
  const type: Type = facts.typeOf(node);
  if (!may(type, NUMBER) || type.low > -1 || seen.has(node) || depth > DEEPEST_SOURCE) return undefined;
  seen.add(node);
  if (type.high <= -1 && node.kind !== "name" && node.kind !== "index") {
    if (node.kind !== "unary" || isFixed(review, node)) return node;
  }
  const subject = node.kind === "unary" ? node.operand : node;
  const guards =
    subject.kind === "name" || subject.kind === "index"
      ? conditionsOf(review, node).filter(({ test }) => mentions(review, test, subject))
      : [];
  if (subject === node && guards.length > 0 && guards.every((guard) => isBelowZero(review, guard, node)))
    return guards[0].test;
  if (guards.some((guard) => !isEquality(guard.test) || constant(review, guard.test.right) !== 0)) return undefined;
  const inner = (part: Expression): Expression | undefined => proofOfNegative(review, part, seen, depth + 1);
  if (node.kind === "unary") return node.operator === "-" && facts.typeOf(node.operand).low >= 0 ? node : undefined;
  if (node.kind === "binary" && !isLogical(node)) return inArithmetic(review, node, inner);
  const name = places.libraryCallee(node) ?? "";
  if (!isCall(node) || name === "") return inPlace(review, node, inner);
  if (SIGNED.test(name) || RANDOM.test(name))
    return name === "mousewheel" || name === "sgn" || node.args.some(inner) ? node : undefined;
  if (CLAMPS.test(name)) return node.args.find((arg) => (constant(review, arg) ?? 0) <= -1);
  return KEEPS_SIGN.test(name) ? node.args.map(inner).find(Boolean) : undefined;
}

/** The comparisons in a statement that does nothing but choose a colour. */
function colouringTests({ places }: Review, statement: Statement): Binary[] {
  const tests: Binary[] = [];
  const doesMore = hasNode(statement, (node) => {
    if (isOrdering(node)) tests.push(node);
    if (isCall(node)) return !/^(?:ink|paper|color)$/.test(places.libraryCallee(node) ?? "");
    return ["assign", "return", "break", "goto"].includes(node.kind);
  });
  return doesMore ? [] : tests;
}

/** `if balance < 0 then ink(COLOR_RED) end` just before, or a test against a limit below -1 anywhere. */
function testOfNegative(review: Review, path: Expression): Expression | undefined {
  const { facts, outline, places } = review;
  if (
    facts.typeOf(path).low > -1 ||
    isMadePositive(review, path) ||
    conditionsOf(review, path).some(({ test }) => mentions(review, test, path))
  )
    return undefined;
  const limit = outline
    .all("binary")
    .find(
      (node) => isOrdering(node) && places.isSamePlace(node.left, path) && (constant(review, node.right) ?? 0) < -1,
    );
  if (limit !== undefined) return limit;
  let child: SyntaxNode = path;
  for (const parent of outline.ancestorsOf(path)) {
    const tests = statementsBefore(parent, child).flatMap((statement) => colouringTests(review, statement));
    const found = tests.find((test) => [true, false].some((holds) => isBelowZero(review, { test, holds }, path)));
    if (found !== undefined) return found;
    if (parent.kind === "function") break;
    child = parent;
  }
  return undefined;
}

export function checkNegatives(review: Review): void {
  const { outline, places } = review;
  for (const call of places.calls) {
    const [value] = call.args;
    if (value === undefined || places.libraryCallee(call) !== "tostr") continue;
    const isPath = value.kind === "name" || value.kind === "index";
    const proof = proofOfNegative(review, value, new Set(), 0) ?? (isPath ? testOfNegative(review, value) : undefined);
    if (proof === undefined) continue;
    const reason = proof === value ? "" : `, by ${outline.quote(proof)} on ${outline.placeOf(proof, call)}`;
    review.report(
      call,
      "tostr-negative",
      `\`tostr\` garbles negative numbers, and ${outline.quote(value)} can be one${reason}`,
      '`tostr(-1)` is "/". Use `tostring`, or join the number with `..`.',
    );
  }
}
