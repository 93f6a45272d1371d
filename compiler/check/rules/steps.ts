/** Steps of a game's state that do not go where they seem to. */
import { type Assign, type Expression, isCall } from "../../syntax/tree.js";
import { hasNode } from "../outline.js";
import { conditionsOf, mentions } from "../values/conditions.js";
import { fixedValue } from "../values/sources.js";
import { blockOf } from "./code-shapes.js";
import type { Review } from "./review.js";

/** `at = at + 1 % #list` */
function checkRemainder(review: Review, target: Expression, value: Expression): void {
  const { outline, places } = review;
  hasNode(value, (node) => {
    const isStep = node.kind === "binary" && /^[-+]$/.test(node.operator) && places.isSamePlace(node.left, target);
    if (!isStep || node.right.kind !== "binary" || node.right.operator !== "%") return false;
    const { left } = node.right;
    if (left.kind !== "integer" || left.value !== 1n) return false;
    const message = `\`%\` binds before \`${node.operator}\`, so nothing wraps ${outline.quote(target)} round`;
    review.report(
      node.right,
      "no-effect",
      message,
      `Write \`(${outline.quote(target).slice(1, -1)} ${node.operator} 1) % …\`.`,
    );
    return true;
  });
}

/** `hp = min(0, hp - 1)`, which goes to the bound at once, and on past it. */
function checkBound(review: Review, target: Expression, value: Expression): void {
  const { places } = review;
  if (!isCall(value) || value.args.length !== 2 || !places.isCallOf(value, /^(?:math\.)?(?:min|max)$/)) return;
  const isMin = places.isCallOf(value, /min$/);
  const step = value.args.find((arg) => arg.kind === "binary" && places.isSamePlace(arg.left, target));
  const bound = value.args.map((arg) => fixedValue(review, arg)).find((it) => it !== undefined);
  if (step?.kind !== "binary" || step.operator !== (isMin ? "-" : "+") || bound === undefined) return;
  // A speed or a streak that changes its sign starts again from the bound.
  const isTurned = places
    .storesTo(target)
    .some(
      ({ value: other }) =>
        other &&
        isCall(other) &&
        other !== value &&
        places.isCallOf(other, isMin ? /max$/ : /min$/) &&
        mentions(review, other, target) &&
        other.args.some((arg) => Math.abs((fixedValue(review, arg) ?? Number.NaN) - bound) <= 2),
    );
  const starts = places.storesTo(target).flatMap(({ value: other }) => (other && fixedValue(review, other)) ?? []);
  const isBeyond = starts.length > 0 && starts.every((start) => (isMin ? start > bound + 1 : start < bound - 1));
  if ((fixedValue(review, step.right) ?? 0) <= 0 || isTurned || !isBeyond) return;
  const message = `this jumps to ${bound} at once, and does not stop there`;
  review.report(value, "out-of-range", message, `To stop at ${bound}, use \`${isMin ? "max" : "min"}\`.`);
}

/** `if btn(KEY_P) then paused = not paused end` */
function checkToggle(review: Review, statement: Assign): void {
  const { outline, places } = review;
  const [[target], [value]] = [statement.targets, statement.values];
  if (value.kind !== "unary" || value.operator !== "not" || !places.isSamePlace(value.operand, target)) return;
  const owner = outline.ownerOf(statement);
  const [first, other] = conditionsOf(review, statement, owner);
  const isEachFrame = places.stores.get("update")?.some((store) => store.value === owner);
  if (!isEachFrame || other || !first?.holds || first.test.kind !== "call" || !places.isCallOf(first.test, /^btn$/))
    return;
  // Beside a move, it is the step of an animation.
  if (blockOf(review, statement)?.statements.length !== 1) return;
  const message = `this flips ${outline.quote(target)} in every frame while the key is down`;
  review.report(first.test, "duplicate", message, ...review.suggest(first.test.callee, "btnp"));
}

/** `dx = dx`, alone in a branch. */
function checkStandstill(review: Review, statement: Assign): void {
  const { outline, places } = review;
  const [[target], [value]] = [statement.targets, statement.values];
  const parent = outline.parentOf(statement);
  if (parent?.kind !== "if" || parent.clauses.length > 1 || parent.otherwise || !places.isSamePlace(value, target))
    return;
  if (blockOf(review, statement)?.statements.length !== 1 || places.stores.has("__newindex")) return;
  review.report(
    statement,
    "no-effect",
    `this stores ${outline.quote(target)} in itself`,
    "Store something else.",
    value,
  );
}

export function checkSteps(review: Review): void {
  for (const statement of review.outline.all("assign")) {
    const [[target, other], [value]] = [statement.targets, statement.values];
    if (other !== undefined) continue;
    checkRemainder(review, target, value);
    checkBound(review, target, value);
    checkToggle(review, statement);
    checkStandstill(review, statement);
  }
}
