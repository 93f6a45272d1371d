/** Tests that always come out the same way, as only nil and false are false in Lua. */
import {
  BOOLEAN,
  FALSE,
  FUNCTION,
  may,
  NIL,
  NUMBER,
  objectsOf,
  only,
  ranged,
  TABLE,
  TEXT,
  TRUE,
  UNKNOWN,
} from "../../analysis/values/types.js";
import { type Binary, type Expression, isCall, isEquality, isLogical, type SyntaxNode } from "../../syntax/tree.js";
import { contains, hasNode } from "../outline.js";
import { isOrdering, mentions, orderOf } from "../values/conditions.js";
import { describeKinds } from "../values/kinds.js";
import { isFixed, isTrusted, parameterOf } from "../values/sources.js";
import { lastName, spell, takesSelf } from "./calls.js";
import { operandBefore } from "./code-shapes.js";
import type { Review } from "./review.js";

/** They never give nil, whatever they are given. */
const ALWAYS_ANSWERS =
  /^(?:rnd|peek|sgn|abs|flr|ceil|max|min|mid|cnt|ascii|strlen|substr|chr|mouse(?:x|y|wheel)|type|math\.(?:random|abs|floor|ceil|max|min|fmod)|string\.(?:len|sub)|coroutine\.status)$/;

/** Whether only its truth is used. */
function isCondition(review: Review, node: SyntaxNode): boolean {
  let [child, parent] = [node, review.outline.parentOf(node)];
  for (; isLogical(parent); [child, parent] = [parent, review.outline.parentOf(parent)])
    if (parent.operator === "and" && parent.left === child) return true;
  const kind = parent?.kind;
  return (
    kind === "if" || kind === "while" || kind === "repeat" || (parent?.kind === "unary" && parent.operator === "not")
  );
}

/** The `if`, the loop or the other statement that a test belongs to. */
function statementOf({ outline }: Review, node: SyntaxNode): SyntaxNode {
  const isStatement = ({ kind }: SyntaxNode): boolean =>
    ["if", "while", "repeat", "local", "assign", "return", "callStatement"].includes(kind);
  return [...outline.ancestorsOf(node)].find(isStatement) ?? node;
}

function isConsoleConstant({ facts }: Review, node: Expression): boolean {
  return node.kind === "name" && /^(?:KEY|COLOR)_/.test(facts.libraryName(node) ?? "");
}

/** `state == MENU or PAUSED`, and `code >= KEY_A and KEY_Z` */
function isHalfComparison(review: Review, node: Expression): boolean {
  const { facts, outline, places } = review;
  const parent = outline.parentOf(node);
  if (!isLogical(parent) || parent.right !== node) return false;
  const test = operandBefore(parent);
  if (!(isEquality(test) || isOrdering(test))) return false;
  const outer = outline.parentOf(parent);
  if (parent.operator === "and" && isLogical(outer) && outer.operator === "or" && outer.left === parent) return false;
  const isAlike = [NUMBER, TEXT].some((kind) => [node, test.right].every((side) => only(facts.typeOf(side), kind)));
  const isNamed = /^[A-Z][A-Z_\d]+$/.test(lastName(node) ?? "") && places.storesTo(node).length === 1;
  return isAlike && (node.kind === "string" || node.kind === "integer" || isNamed);
}

/** `if is_over then`, of a function that answers yes or no. */
function isUncalled(review: Review, node: Expression): boolean {
  const { facts, places } = review;
  const type = facts.typeOf(node);
  const stores = only(type, FUNCTION) ? places.storesTo(node) : [];
  const isQuestion = (value: Expression | undefined): boolean => {
    const returns = value?.kind === "function" ? (places.returns.get(value) ?? []) : [];
    return returns.some(({ values }) => values.length > 0 && only(facts.typeOf(values[0]), BOOLEAN));
  };
  if (stores.length === 0 || parameterOf(review.names.local(node))) return false;
  if (!stores.every(({ value, statement }) => statement.kind !== "table" && isQuestion(value))) return false;
  // `thing.hit and thing:hit()` asks whether there is such a method.
  const key = lastName(node);
  const isUse = (part: SyntaxNode): boolean =>
    part.start >= node.end &&
    (part.kind === "method" ? part.method.value === key : lastName(part as Expression) === key);
  return !hasNode(review.outline.ownerOf(node).body, isUse);
}

/** A flag of 0 and 1, or a count that runs down to 0. */
function isNumberedFlag(review: Review, node: Expression): boolean {
  const { facts, names, outline, places } = review;
  if (!only(facts.typeOf(node), NUMBER) || parameterOf(names.local(node))) return false;
  const [callee, ...others] = isCall(node) ? places.luaCallees(node) : [];
  const values =
    callee && others.length === 0
      ? (places.returns.get(callee) ?? []).map((statement) => statement.values[0])
      : places.storesTo(node).map(({ value }) => value);
  const isBit = (value: Expression | undefined, bit: bigint): boolean =>
    value?.kind === "integer" && value.value === bit;
  const isFlip = (value: Expression | undefined): boolean =>
    value?.kind === "binary" && value.operator === "-" && isBit(value.left, 1n);
  if (values.every((value) => isBit(value, 0n) || isBit(value, 1n) || isFlip(value)))
    return values.length > 1 && values.some((value) => isBit(value, 0n) || isFlip(value)) && isTrusted(review, node);
  const isDecrement = (part: SyntaxNode): boolean =>
    part.kind === "binary" && part.operator === "-" && lastName(part.left) === lastName(node);
  if (callee || !values.every((value) => value && only(facts.typeOf(value), NUMBER))) return false;
  if (!values.some((value) => value && hasNode(value, isDecrement))) return false;
  // `if timer and timer > 0`, or a default for it, is only careful.
  const statement = statementOf(review, node);
  const isCompared = (part: SyntaxNode): boolean =>
    (isOrdering(part) || isEquality(part)) && part.start > node.start && mentions(review, part, node);
  const parent = outline.parentOf(node);
  const isNegated = parent?.kind === "unary";
  if (hasNode(outline.ownerOf(node).body, isCompared)) return false;
  if (statement.kind === "while") return !isNegated;
  const isSet = hasNode(statement, (part) => places.isTarget(part) && places.isSamePlace(part, node) && isNegated);
  const isGuard = statement.kind === "if" && statement.clauses[0].body.statements[0]?.kind === "return";
  const isShown = !isNegated && hasNode(statement, (part) => part !== node && places.isSamePlace(part, node));
  return statement.kind === "if" && !isSet && !isGuard && !isShown && node.kind === "name";
}

/** A string, or one of a set of constants that the cart elsewhere compares with: `elseif GAME_OVER then`. */
function isBareChoice(review: Review, node: Expression): boolean {
  const { outline, places } = review;
  const statement = outline.parentOf(node);
  if (statement?.kind !== "if") return false;
  if (node.kind === "string") return true;
  const [store, other] = places.storesTo(node);
  const isLiteral = store?.value?.kind === "string" || store?.value?.kind === "integer";
  if (!isLiteral || other || !/^[A-Z][A-Z_\d]+$/.test(lastName(node) ?? "")) return false;
  const isSibling = (side: Expression): boolean =>
    places
      .storesTo(side)
      .some((peer) => peer.statement === store.statement || Math.abs(peer.target.line - store.target.line) < 4) &&
    /^[A-Z]/.test(lastName(side) ?? "");
  const isInChain = statement.clauses.some(({ condition }) => isEquality(condition) && isSibling(condition.right));
  const uses = outline
    .all("name", "index")
    .filter((use) => use !== node && !places.isTarget(use) && places.isSamePlace(use, node));
  const isChoice = (use: Expression): boolean =>
    isEquality(outline.parentOf(use)) || outline.parentOf(use)?.kind === "assign";
  return (
    uses.every((use) => !contains(statement, use) || isChoice(use)) &&
    (isInChain || (uses.length > 0 && uses.every(isChoice)))
  );
}

/** `if hits() then`, of a function that gives a list, empty or not. */
function isAlwaysList(review: Review, node: Expression): boolean {
  const { facts, places } = review;
  const [callee, other] = isCall(node) && only(facts.typeOf(node), TABLE) ? places.luaCallees(node) : [];
  const [result, more] = callee && !other ? (places.returns.get(callee) ?? []) : [];
  const list = result && !more ? places.soleValueOf(result.values[0]) : undefined;
  return (
    list?.kind === "table" &&
    list.fields.length === 0 &&
    objectsOf(facts.typeOf(node), "table").every(({ cells }) => cells.size === 0)
  );
}

function reportConstant(review: Review, node: Expression, hint: string, ending?: string): void {
  const { facts, outline } = review;
  const type = facts.typeOf(node);
  const even = only(type, NUMBER) && !isFixed(review, node) ? ", even if it is 0" : "";
  const message = `${outline.quote(node)} is ${describeKinds(type)}, which always counts as true${even}`;
  const fix = ending === undefined ? undefined : review.fix(node, ending);
  review.report(node, "constant-condition", message, hint, node, { fix });
}

function checkCondition(review: Review, node: Expression): void {
  const { facts, outline, places } = review;
  const type = facts.typeOf(node);
  const isPlace = node.kind === "name" || node.kind === "index";
  if (isPlace && isUncalled(review, node)) {
    const isMethod = node.kind === "index" && facts.luaFunctions(type)?.every(takesSelf);
    const called = isMethod ? `${spell(review, node.object)}:${lastName(node)}` : spell(review, node);
    const isBare = facts.luaFunctions(type)?.every(({ params }) => params.length === (isMethod ? 1 : 0));
    const isWhole = isBare && !called.includes("…");
    reportConstant(review, node, `Call it: \`${called}(${isBare ? "" : "…"})\`.`, isWhole ? `${called}()` : undefined);
  }
  if (isAlwaysList(review, node)) reportConstant(review, node, "Ask whether it has items: `#list > 0`.");
  if (!only(type, NUMBER | TEXT)) return;
  const isComputed = (node.kind === "binary" && !isLogical(node)) || node.kind === "unary";
  if (isHalfComparison(review, node)) reportConstant(review, node, "Write the comparison out on both sides.");
  else if (isBareChoice(review, node)) reportConstant(review, node, "Compare something with it.");
  else if (isConsoleConstant(review, node)) {
    const isKey = node.kind === "name" && node.name.startsWith("KEY_") && !isLogical(outline.parentOf(node));
    const call = `btn(${spell(review, node)})`;
    const hint = isKey ? `Ask for the key: \`${call}\`.` : "Write out each comparison, or each call of `btn`.";
    reportConstant(review, node, hint, isKey ? call : undefined);
  } else if (node.kind === "binary" && node.operator === "..")
    reportConstant(review, node, "`..` binds before `and`. Put the choice in parentheses.");
  else if (
    isComputed ||
    places.isCallOf(node, ALWAYS_ANSWERS) ||
    ((isPlace || isCall(node)) && isNumberedFlag(review, node))
  )
    reportConstant(review, node, only(type, NUMBER) ? "Compare it: `~= 0` or `> 0`." : "Compare it with a text.");
}

function checkOr(review: Review, node: Binary): void {
  const { facts, outline } = review;
  const { left, right } = node;
  const isChoice = isLogical(left) && left.operator === "and";
  const value = isChoice ? left.right : left;
  if (
    isConsoleConstant(review, left) ||
    ((left.kind === "string" || left.kind === "integer") &&
      right.kind === left.kind &&
      isEquality(outline.parentOf(node)))
  )
    reportConstant(review, left, "So `or` never gets to the second. Write out each comparison, or each call of `btn`.");
  const isFalsy = (part: Expression): boolean => part.kind === "nil" || (part.kind === "boolean" && !part.value);
  if (isChoice && isFalsy(value) && !isFalsy(right)) {
    const message = `this always gives ${outline.quote(right)}, as \`or\` passes over ${outline.quote(value)}`;
    review.report(node, "constant-condition", message, "Use `if`, or turn the test round.");
  }
  const type = facts.typeOf(value);
  const isPlace = value.kind === "name" || value.kind === "index";
  const isDefault =
    /default/i.test(outline.quote(right)) ||
    (value.kind === "index" &&
      value.key.kind === "name" &&
      review.names.local(right)?.declaredBy.kind === "genericFor" &&
      review.names.local(right)?.declaredBy === review.names.local(value.key)?.declaredBy);
  const isTrue = may(facts.typeOf(right), TRUE) && (right.kind === "boolean" || isDefault);
  if (!isPlace || !isTrue || !may(type, FALSE) || may(type, UNKNOWN) || isCondition(review, node)) return;
  const parent = outline.parentOf(node);
  // `found = found or true` only ever turns a flag on.
  const isLatch =
    parent?.kind === "assign" &&
    !isDefault &&
    !parameterOf(review.names.local(value)) &&
    mentions(review, parent.targets[0], value);
  if (isLatch && !may(type, NIL)) return;
  if (right.kind !== "boolean") {
    const hint = `Use the default only for nil: \`if ${spell(review, value)} == nil then\`.`;
    review.report(node, "constant-condition", `the default replaces a false in ${outline.quote(value)}`, hint);
  }
  const fixed = `${spell(review, value)} ~= false`;
  const fix = isChoice || fixed.includes("…") ? undefined : review.fix(node, fixed);
  const message = `this is true even where ${outline.quote(value)} is false`;
  review.report(node, "constant-condition", message, `For a default of true, write \`${fixed}\`.`, node, { fix });
}

/** `math.random(8) >= 1`, or `math.random() < 30`. A named chance may be set to be certain. */
function checkDice(review: Review, test: Binary): void {
  const { facts, outline, places } = review;
  const [roll, limit] = [test.left, test.right];
  if (
    !isOrdering(test) ||
    !isCall(roll) ||
    !places.isCallOf(roll, /^(?:rnd|math\.random)$/) ||
    limit.kind !== "integer"
  )
    return;
  const type = roll.args.length === 0 ? ranged(NUMBER, 0, 1) : facts.typeOf(roll);
  const isSure = orderOf(test.operator, type, facts.typeOf(limit)) === true;
  if (!isSure || (roll.args.length === 0 && limit.value < 2n) || isLogical(outline.parentOf(test))) return;
  const bound = test.operator.startsWith("<") ? `at most ${type.high}` : `at least ${type.low}`;
  const message = `this is always true: ${outline.quote(roll)} is ${bound}`;
  review.report(test, "constant-condition", message, "Compare with a number that it can pass.");
}

export function checkTruths(review: Review): void {
  const { outline } = review;
  for (const test of outline.all("binary")) checkDice(review, test);
  const logical = outline.all("binary").filter(isLogical);
  for (const node of logical) if (node.operator === "or") checkOr(review, node);
  const tests = [
    ...logical.flatMap(({ left, right }) => [left, right]),
    ...outline.all("if").flatMap(({ clauses }) => clauses.map(({ condition }) => condition)),
    ...outline.all("while", "repeat").map(({ condition }) => condition),
    ...outline.all("unary").map(({ operand }) => operand),
  ];
  for (const test of tests) if (!isLogical(test) && isCondition(review, test)) checkCondition(review, test);
}
