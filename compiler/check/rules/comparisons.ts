/** Comparisons that can never hold. */
import {
  BOOLEAN,
  may,
  NIL,
  NUMBER,
  only,
  onlyOrNil,
  ranged,
  TABLE,
  TEXT,
  type Type,
  UNKNOWN,
} from "../../analysis/values/types.js";
import type { Fix } from "../../syntax/diagnostics.js";
import {
  type Binary,
  type Expression,
  isCall,
  isEquality,
  isLogical,
  type StringLiteral,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { hasNode } from "../outline.js";
import { closest, didYouMean, slipOf, variantOf } from "../spelling.js";
import { isOrdering, isTested, orderOf, otherSide } from "../values/conditions.js";
import { isWord } from "../values/evidence.js";
import { constantOf, describeKinds, KINDS, kindsOf, listedStrings, quoteString } from "../values/kinds.js";
import { fixedValue, isFixed, isTrusted, originsOf, parameterOf, sourcesOf } from "../values/sources.js";
import { isFresh, operandBefore } from "./code-shapes.js";
import { oddOneOf } from "./names.js";
import type { Review } from "./review.js";

const TYPE_NAMES: Readonly<Record<string, readonly string[]>> = {
  type: [...KINDS.keys(), "userdata"],
  "math.type": ["integer", "float"],
  "coroutine.status": ["running", "suspended", "normal", "dead"],
};
const BOUNDED = /^(?:rnd|sgn|abs|max|min|mid|peek|ascii|strlen|math\.(?:random|abs|max|min))$/;

function report(review: Review, node: Binary, reason: string, hint: string, fix?: Fix): void {
  const outcome = node.operator === "~=" ? "always" : "never";
  review.report(node, "impossible-comparison", `this is ${outcome} true: ${reason}`, hint, node, { fix });
}

/** A parameter, or an option in one, which other callers might fill in other ways. */
function isOpen(review: Review, node: Expression): boolean {
  let isFound = false;
  originsOf(review, node, (step) => {
    const root = step.kind === "index" && step.key.kind === "string" ? step.object : step;
    isFound ||= parameterOf(review.names.local(root)) !== undefined && root.kind === "name" && root.name !== "self";
    return isFound || step.kind === "index" ? [] : undefined;
  });
  return isFound;
}

/** `on == true or on == 1` allows for more than this cart needs. */
function isOneOfSeveral({ outline, places }: Review, node: Binary, subject: Expression): boolean {
  const chain = [...outline.ancestorsOf(node)].find((parent) => !isLogical(outline.parentOf(parent)));
  return (
    isLogical(outline.parentOf(node)) &&
    chain !== undefined &&
    hasNode(
      chain,
      (other) =>
        other !== node &&
        other.kind === "binary" &&
        !isLogical(other) &&
        [other.left, other.right].some((side) => places.isSamePlace(side, subject)),
    )
  );
}

function checkKinds(review: Review, node: Binary, subject: Expression, other: Expression): void {
  const { facts, outline, places } = review;
  const [a, b] = [facts.typeOf(subject), facts.typeOf(other)];
  if (
    [other, subject].some((side) => isFresh(review, side)) &&
    (other.kind === "table" || (may(a, TABLE) && may(b, TABLE))) &&
    [a, b].every((type) => !may(facts.metamethod(type, "__eq"), ~NIL))
  ) {
    report(
      review,
      node,
      "a new table equals no other",
      "Compare the fields, or test for an empty table with `next(t) == nil`.",
    );
    return;
  }
  if (other.kind === "nil" && only(a, BOOLEAN) && places.libraryCallee(subject) !== undefined)
    report(review, node, `${outline.quote(subject)} is true or false`, "Test it as it is, or with `not`.");
  if (a.bits === NIL || b.bits === NIL || (kindsOf(a) & kindsOf(b) & ~NIL) !== 0) return;
  if (!isFixed(review, other) && !["string", "boolean"].includes(other.kind) && may(a, NIL) && may(b, NIL)) return;
  const isMixUp =
    (may(a, BOOLEAN | TEXT) && may(b, NUMBER)) ||
    (may(a, NUMBER) && other.kind === "string" && (other.value.length === 1 || !isWord(review, other)));
  // Any key may come to an `__index`.
  const owner = parameterOf(review.names.local(subject))?.owner;
  if (owner && places.storesByValue.get(owner)?.[0].key?.startsWith("__")) return;
  const isSeveral = isOneOfSeveral(review, node, subject) && places.libraryCallee(subject) === undefined;
  if (isSeveral || ((isOpen(review, subject) || isOpen(review, other)) && !isMixUp)) return;
  if (![subject, other].every((side) => isTrusted(review, side))) return;
  let hint = "Values of different types are never equal.";
  if (subject.kind === "unary" && subject.operator === "not")
    hint = "`not` binds first. Write `a ~= b`, or `not (a == b)`.";
  else if (may(a, BOOLEAN) && may(b, NUMBER)) hint = "A boolean is no number. Test it as it is: `if value then`.";
  else if ((may(a, NUMBER) && may(b, TEXT)) || (may(a, TEXT) && may(b, NUMBER)))
    hint = "`==` does not convert. Use `tonumber`, `tostring`, `chr` or `ascii`.";
  report(
    review,
    node,
    `${outline.quote(subject)} is ${describeKinds(a)}, and ${outline.quote(other)} is ${describeKinds(b)}`,
    hint,
  );
}

/** A state that the cart only ever sets by name, and changes as it runs. */
function isStateVariable(review: Review, subject: Expression): boolean {
  const isSpelled = (value: Expression): boolean => value.kind === "string" || isLogical(value);
  if (isCall(subject))
    return (
      review.places.luaCallees(subject).length === 1 &&
      (sourcesOf(review, subject) ?? []).every((value) => value && isSpelled(value))
    );
  const stores = review.places.storesTo(subject);
  const isChanged = stores.some(({ statement }) => statement.kind === "assign");
  return (
    isChanged &&
    stores.every(({ value }) => value !== undefined && isSpelled(value)) &&
    parameterOf(review.names.local(subject)) === undefined
  );
}

function checkWord(review: Review, node: Binary, subject: Expression, word: StringLiteral): void {
  const { facts, outline, places } = review;
  const origins = originsOf(review, subject);
  const callee = origins.length === 1 ? (places.libraryCallee(origins[0]) ?? "") : "";
  const fixed = Object.hasOwn(TYPE_NAMES, callee) ? TYPE_NAMES[callee] : undefined;
  const type = facts.typeOf(subject);
  const wrongCase = callee === "string.upper" ? /[a-z]/ : callee === "string.lower" ? /[A-Z]/ : undefined;
  if (wrongCase?.test(word.value))
    report(
      review,
      node,
      `${outline.quote(subject)} is in the other case`,
      "Change the case of the text that it is compared with.",
    );
  const words = fixed ?? (onlyOrNil(type, TEXT) ? listedStrings(type) : undefined);
  // Portable libraries ask for LuaJIT's types too.
  if (callee === "type" && /^c(?:data|type)$/.test(word.value)) return;
  if (words === undefined || words.length === 0 || words.includes(word.value)) return;
  const uncompared = words.filter(
    (text) =>
      outline.countOf(text) === origins.filter((origin) => origin?.kind === "string" && origin.value === text).length,
  );
  const recased = words.find((text) => text.length > 1 && text.toLowerCase() === word.value.toLowerCase());
  const slip =
    recased ??
    slipOf(word.value, words) ??
    (word.value.length > 3
      ? variantOf(
          word.value,
          uncompared.filter((text) => text[0] === word.value[0]),
          true,
        )
      : undefined);
  const isState = words.length > 1 && isStateVariable(review, subject) && outline.countOf(word.value) === 1;
  if (
    (!fixed && slip === undefined && !isState) ||
    (!fixed &&
      isOneOfSeveral(review, node, subject) &&
      outline.countOf(slip ?? "") > 1 &&
      uncompared.length === 0 &&
      recased)
  )
    return;
  const twin =
    slip !== undefined &&
    outline.countOf(slip) === 1 &&
    (outline.countOf(word.value) > 1 || oddOneOf(review, slip, word.value) === slip)
      ? origins.find((origin) => origin?.kind === "string" && origin.value === slip)
      : undefined;
  if (twin !== undefined) {
    review.report(
      twin,
      "impossible-comparison",
      `nothing tests for ${quoteString(slip ?? "")}, and ${outline.placeOf(node, twin)} tests for ${quoteString(word.value)}`,
      ...review.suggest(twin, word.value),
    );
    return;
  }
  const meant = slip ?? closest(word.value, words);
  const hint =
    meant === undefined ? `It is one of ${words.map(quoteString).join(", ")}.` : didYouMean(quoteString(meant));
  report(
    review,
    node,
    `${outline.quote(subject)} is never ${quoteString(word.value)}`,
    hint,
    meant === undefined ? undefined : review.fix(word, quoteString(meant)),
  );
}

function fails(review: Review, node: SyntaxNode): boolean {
  return review.isSettled(node) || (node.kind === "binary" && review.facts.typeOf(node).bits === 0);
}

/** Whether its bounds are set by an operation that is there to set them, and not by this cart's few values. */
function isBounded(review: Review, subject: Expression): boolean {
  const isBound = (origin: Expression | undefined): boolean =>
    (origin?.kind === "binary" &&
      (origin.operator === "%" || origin.operator === "&") &&
      isFixed(review, origin.right)) ||
    (origin?.kind === "unary" && origin.operator === "#") ||
    (origin !== undefined &&
      isCall(origin) &&
      review.places.isCallOf(origin, BOUNDED) &&
      (origin.args.some((arg) => isFixed(review, arg)) || review.places.isCallOf(origin, /sgn|abs|peek|strlen/)));
  const origins = originsOf(review, subject, (step) => {
    if (parameterOf(review.names.local(step)) !== undefined) return [undefined];
    const isShifted =
      step.kind === "binary" && (step.operator === "+" || step.operator === "-") && isFixed(review, step.right);
    return isShifted ? [step.left] : undefined;
  });
  // A value that fails to be computed adds nothing to the range, and has its own finding.
  if (origins.some((origin) => origin !== undefined && hasNode(origin, (part) => fails(review, part)))) return false;
  return (
    origins.some(isBound) &&
    origins.every((origin) => isBound(origin) || (origin !== undefined && isFixed(review, origin)))
  );
}

function canHold(node: Binary, left: Type, right: Type): boolean {
  return isOrdering(node)
    ? orderOf(node.operator, left, right) !== false
    : left.low <= right.high && right.low <= left.high;
}

function checkNumber(review: Review, node: Binary, subject: Expression): void {
  const { facts, outline } = review;
  const type = facts.typeOf(subject);
  if (!onlyOrNil(type, NUMBER)) return;
  const typeOf = (side: Expression): Type => ({ ...facts.typeOf(side), bits: NUMBER });
  if (canHold(node, typeOf(node.left), typeOf(node.right)) || !isBounded(review, subject)) return;
  // `if x < 0 or x > 39` and `if x < 0 then x = 0 end` are there to be safe.
  const parent = outline.parentOf(node);
  const isRepair =
    parent?.kind === "if" &&
    parent.clauses.some(
      ({ condition, body: { statements } }) =>
        condition === node &&
        statements.length === 1 &&
        statements[0].kind === "assign" &&
        review.places.isSamePlace(statements[0].targets[0], subject),
    );
  if (isOrdering(node) && (isRepair || isOneOfSeveral(review, node, subject))) return;
  const limit = constantOf(facts.typeOf(otherSide(node, subject))) as number;
  const bound = limit >= type.high ? `at most ${type.high}` : `at least ${type.low}`;
  const isRoll = originsOf(review, subject).some((origin) => review.places.libraryCallee(origin) === "rnd");
  report(
    review,
    node,
    `${outline.quote(subject)} is ${bound}`,
    isRoll ? "`rnd(n)` gives 0 to n - 1." : "Compare with a value that it can reach.",
  );
}

/** The numbers for which `subject <op> constant` holds. */
function rangeWhere(review: Review, node: Expression): [subject: Expression, low: number, high: number] | undefined {
  if (node.kind !== "binary" || !(isOrdering(node) || node.operator === "==") || !isFixed(review, node.right))
    return undefined;
  const limit = constantOf(review.facts.typeOf(node.right));
  const gap = node.operator.endsWith("=") ? 0 : 1e-9;
  if (limit === undefined) return undefined;
  return [
    node.left,
    node.operator.startsWith("<") ? -Infinity : limit + gap,
    node.operator.startsWith(">") ? Infinity : limit - gap,
  ];
}

/** `x < 0 and x > 39`, or `key == "a" and key == "b"` */
function checkBoth(review: Review, node: Binary): void {
  const first = operandBefore(node);
  const second = node.right;
  if (first.kind !== "binary" || second.kind !== "binary" || !review.places.isSamePlace(first.left, second.left))
    return;
  const [a, b] = [rangeWhere(review, first), rangeWhere(review, second)];
  const areApart =
    a && b && !canHold({ ...node, operator: "==" }, ranged(NUMBER, a[1], a[2]), ranged(NUMBER, b[1], b[2]));
  const areWords =
    [first, second].every(({ operator, right }) => operator === "==" && right.kind === "string") &&
    !review.names.isSamePath(first.right, second.right);
  if (areApart || areWords)
    report(
      review,
      node,
      `${review.outline.quote(first)} and ${review.outline.quote(second)} rule each other out`,
      "Did you mean `or`?",
    );
}

/** `state == "a" or "b"` is `(state == "a") or "b"`. */
function checkEither(review: Review, node: Binary): void {
  const { right } = node;
  const left = operandBefore(node);
  const [first, second] = [left, right].map((side) =>
    side.kind === "binary" && side.operator === "~=" ? side : undefined,
  );
  if (first && second && review.places.isSamePlace(first.left, second.left)) {
    const [a, b] = [first, second].map((side) =>
      side.right.kind === "string" ? side.right.value : fixedValue(review, side.right),
    );
    const message = `this is always true: ${review.outline.quote(first.left)} cannot be both`;
    if (a !== undefined && b !== undefined && a !== b)
      review.report(node, "impossible-comparison", message, "Did you mean `and`?");
  }
  const isLiteral = right.kind === "string" || fixedValue(review, right) !== undefined;
  if (left.kind !== "binary" || left.operator !== "==" || !isLiteral || !isTested(review, node)) return;
  const message = `this is always true: ${review.outline.quote(right)} is tested by itself, and not compared`;
  review.report(node, "impossible-comparison", message, "Write the comparison out on both sides of `or`.");
}

export function checkComparisons(review: Review): void {
  const { facts } = review;
  // A value that an error keeps from arriving narrows the ranges that it would have widened.
  const areRangesWhole = review.diagnostics.every(({ code }) => !code.startsWith("undefined-"));
  for (const node of review.outline.all("binary")) {
    if (node.operator === "and") checkBoth(review, node);
    if (node.operator === "or") checkEither(review, node);
    if (!isEquality(node) && !isOrdering(node)) continue;
    const isTurned = ["string", "integer", "float", "boolean", "nil", "table"].includes(node.left.kind);
    const [subject, other] = isTurned ? [node.right, node.left] : [node.left, node.right];
    if (isEquality(node) && other.kind === "string") checkWord(review, node, subject, other);
    if ([subject, other].some((side) => facts.typeOf(side).bits === 0 || may(facts.typeOf(side), UNKNOWN))) continue;
    if (isEquality(node)) checkKinds(review, node, subject, other);
    if (areRangesWhole && isFixed(review, other) && constantOf(facts.typeOf(other)) !== undefined)
      checkNumber(review, node, subject);
  }
}
