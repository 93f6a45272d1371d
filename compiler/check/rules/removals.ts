/** Items that are taken out of a list while a loop counts up through it. */
import { may, NUMBER, objectsOf } from "../../analysis/values/types.js";
import {
  argumentsOf,
  type Call,
  type Expression,
  type FunctionExpression,
  isEquality,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { contains, hasNode } from "../outline.js";
import { conditionsOf, isDead, mentions } from "../values/conditions.js";
import { constantOf } from "../values/kinds.js";
import type { AnyCall } from "../values/places.js";
import { contentsOf, isFixed, parameterOf } from "../values/sources.js";
import { entrancesOf, lastName, nodesIn, spell } from "./calls.js";
import { blockOf, type Loop, loopsAround, mutationAt, operandsOf } from "./code-shapes.js";
import type { Review } from "./review.js";

const LONGEST_RELAY = 3;

interface Walk {
  readonly list: Expression;
  readonly position: Expression;
  readonly item?: Expression;
}

/** The list that a loop goes through from its first item on. */
function forwardWalk(review: Review, loop: Loop): Walk | undefined {
  const { facts, places } = review;
  if (loop.kind === "genericFor") {
    const list = facts.loopSource(loop)?.table;
    return list && { list, position: loop.names[0], item: loop.names[1] };
  }
  if (loop.kind === "while") {
    const { condition, body } = loop;
    if (condition.kind !== "binary" || condition.operator !== "<=" || condition.right.kind !== "unary")
      return undefined;
    const steps = nodesIn(body).filter((node) => places.isTarget(node) && places.isSamePlace(node, condition.left));
    const isSteady =
      steps.length === 1 && body.statements.some((statement) => statement === review.outline.parentOf(steps[0]));
    const isSkipped = hasNode(body, ({ kind }) => kind === "goto");
    return isSteady && !isSkipped ? { list: condition.right.operand, position: condition.left } : undefined;
  }
  if (loop.kind !== "numericFor" || (loop.step && constantOf(facts.typeOf(loop.step)) !== 1)) return undefined;
  const limit = places.soleValueOf(loop.limit) ?? loop.limit;
  return limit.kind === "unary" && limit.operator === "#"
    ? { list: limit.operand, position: loop.variable }
    : undefined;
}

/** `isOfSelf` says that `self` is the same object in both. */
function isSameList(review: Review, a: Expression, b: Expression, isOfSelf = true): boolean {
  const { facts, places, outline } = review;
  const [first, second] = [a, b].map((list) => places.soleValueOf(list) ?? list);
  if (places.isSamePlace(a, b) || places.isSamePlace(first, second)) return true;
  const [[site, other], sites] = [a, b].map((list) => objectsOf(facts.typeOf(list), "table"));
  const isOwnField = isOfSelf && outline.quote(a) === outline.quote(b) && outline.quote(a).startsWith("`self.");
  return site !== undefined && sites.includes(site) && (isOwnField || (site.isSingle && !other && sites.length === 1));
}

/** Whether the loop may be left once the node has run. */
function isLastRound(review: Review, node: SyntaxNode, loop: Loop): boolean {
  const { outline } = review;
  const isExit = (part: SyntaxNode): boolean =>
    part.kind === "return" ||
    (part.kind === "break" && loopsAround(review, part)[0] === loop) ||
    (part.kind === "goto" && !hasNode(loop.body, (label) => label.kind === "label" && label.name === part.label));
  for (const step of [node, ...outline.ancestorsOf(node)]) {
    if (step === loop) break;
    if (step.kind === "if" && step.clauses.some(({ condition }) => contains(condition, node)) && hasNode(step, isExit))
      return true;
    const later = blockOf(review, step)?.statements.filter(({ start }) => start >= step.start) ?? [];
    if (later.some((statement) => (statement === step ? isExit(step) : hasNode(statement, isExit)))) return true;
  }
  return false;
}

/** `if item == wanted`, or the same of its id or its place, picks out one item, so that a skip does no harm. */
function picksOne(review: Review, node: SyntaxNode, loop: Loop, { item, position }: Walk): boolean {
  const isOwn = (side: Expression): boolean =>
    [item, position].some((own) => own && mentions(review, review.places.soleValueOf(side) ?? side, own)) ||
    (side.kind === "index" && isOwn(side.object));
  const isKind = (side: Expression): boolean =>
    ["boolean", "nil", "string"].includes(side.kind) || isFixed(review, side);
  const matches = conditionsOf(review, node, loop)
    .flatMap(({ test, holds }) => (holds ? operandsOf(test, "and") : []))
    .flatMap((test) => (isEquality(test) && test.operator === "==" ? [[test.left, test.right]] : []))
    .filter((sides) => isOwn(sides[0]) !== isOwn(sides[1]) && !sides.some(isKind))
    .map((sides) => sides.find(isOwn) as Expression);
  // Many items may share a row or a colour.
  const isShared = (side: Expression): boolean =>
    /^(?:[xy]|row|col|column|lane|colou?r|kind|type|team)$/.test(side.kind === "index" ? (lastName(side) ?? "") : "");
  return matches.length > 1 || !matches.every(isShared);
}

/** Whether a loop with a fixed limit reads a field of each item unasked, and so fails once the list is shorter. */
function overruns(review: Review, loop: Loop, { list, position }: Walk): boolean {
  const { outline, places } = review;
  const isItem = (node: SyntaxNode): boolean =>
    node.kind === "index" && places.isSamePlace(node.object, list) && places.isSamePlace(node.key, position);
  const items = nodesIn(loop.body)
    .filter(isItem)
    .flatMap((node): readonly SyntaxNode[] => places.storesByValue.get(node)?.[0].variable?.reads ?? [node]);
  const isIndexed = (node: SyntaxNode): boolean => ["index", "method"].includes(outline.parentOf(node)?.kind ?? "");
  return (
    loop.kind === "numericFor" &&
    items.length > 0 &&
    isIndexed(items[0]) &&
    conditionsOf(review, items[0], loop).length === 0
  );
}

/** Whether the loop puts a new item in at or before the gap, as for a cleared row, so that the rest keep their places. */
function isRefilled({ places }: Review, loop: Loop, list: Expression): boolean {
  return hasNode(
    loop.body,
    (node) =>
      node.kind === "call" &&
      node.args.length === 3 &&
      places.libraryCallee(node) === "table.insert" &&
      places.isSamePlace(node.args[0], list),
  );
}

function backwards(review: Review, list: Expression): string {
  return `Count down: \`for i = #${spell(review, list)}, 1, -1 do\`.`;
}

/** Whether the removal sets a flag that keeps it from running again. */
function runsOnce(review: Review, node: SyntaxNode, loop: Loop): boolean {
  const statement = review.outline.parentOf(node);
  const flags = ((statement && blockOf(review, statement))?.statements ?? []).flatMap((other) =>
    other.kind === "assign" ? other.targets.filter(({ kind }) => kind === "name") : [],
  );
  const isTestOf = (test: Expression, flag: Expression): boolean =>
    operandsOf(test, "and").some((part) =>
      review.places.isSamePlace(part.kind === "unary" ? part.operand : part, flag),
    );
  return conditionsOf(review, node, loop).some(({ test }) => flags.some((flag) => isTestOf(test, flag)));
}

/** `at` is the removal, or the call that leads to it. */
function checkWithin(review: Review, removal: Call, at: AnyCall, list: Expression): void {
  for (const loop of loopsAround(review, at)) {
    const walk = forwardWalk(review, loop);
    if (
      walk === undefined ||
      !isSameList(review, walk.list, list, at === removal || lastName(argumentsOf(at)[0]) === "self")
    )
      continue;
    const isOfFirst = at === removal && removal.args[1].kind === "integer" && loop.kind === "genericFor";
    const isOfThis =
      isOfFirst ||
      [walk.position, walk.item].some((own) => own && mentions(review, at, own)) ||
      mentions(review, review.places.soleValueOf(argumentsOf(at)[0] ?? at) ?? at, walk.position);
    // `while list[i] and list[i].dead do` looks again at what has moved down.
    const [innermost] = loopsAround(review, at);
    const isRetried = innermost !== loop && innermost.kind === "while";
    if (!isOfThis || isRetried || isRefilled(review, loop, walk.list) || isLastRound(review, at, loop)) return;
    if (runsOnce(review, at, loop) || (picksOne(review, at, loop, walk) && !overruns(review, loop, walk))) return;
    const message = `this removes from ${review.outline.quote(walk.list)} while the loop of line ${loop.line} counts up through it, so the next item is skipped`;
    const related = at === removal ? undefined : [review.remark(removal, "the item is removed here")];
    review.report(at, "remove-in-loop", message, backwards(review, walk.list), at, { related });
  }
}

/** Positions that were gathered from first to last, and are removed in that order. */
function checkGathered(review: Review, removal: Call): void {
  const { facts, places } = review;
  const [list, position] = removal.args;
  const [loop] = loopsAround(review, removal);
  const walk = loop && forwardWalk(review, loop);
  const isTaken = (): boolean =>
    walk !== undefined &&
    (position.kind === "index"
      ? places.isSamePlace(position.object, walk.list) && places.isSamePlace(position.key, walk.position)
      : walk.item !== undefined && places.isSamePlace(position, walk.item));
  if (walk === undefined || !isTaken() || isRefilled(review, loop, list) || isLastRound(review, removal, loop)) return;
  const isRising = (value: Expression | undefined): boolean => {
    const source = value && loopsAround(review, value)[0];
    const gathering = source && forwardWalk(review, source);
    const call = value && review.outline.parentOf(value);
    return (
      gathering !== undefined &&
      !(call?.kind === "call" && call.args.length > 2) &&
      places.isSamePlace(value as Expression, gathering.position) &&
      isSameList(review, gathering.list, list)
    );
  };
  const uses = review.names.local(walk.list)?.reads ?? [];
  const isReordered = uses.some((read) => {
    const user = review.outline.parentOf(read);
    return user?.kind === "call" && !places.isCallOf(user, /^(?:table\.insert|i?pairs)$/);
  });
  if (isReordered || uses.length === 0 || !contentsOf(review, facts.typeOf(walk.list)).every(isRising)) return;
  const message = "each removal moves the later items down, so the positions that follow are wrong";
  review.report(removal, "remove-in-loop", message, backwards(review, walk.list));
}

/** `list[i] = nil` for some of the items, after which `ipairs` stops at the gap. */
function checkGap(review: Review, loop: Loop): void {
  const { facts, places } = review;
  const walk = forwardWalk(review, loop);
  if (walk === undefined || (loop.kind === "genericFor" && facts.loopSource(loop)?.how !== "ipairs")) return;
  const changes = nodesIn(review.outline.ownerOf(loop).body).filter((node) => {
    const table = mutationAt(review, node)?.table;
    return table !== undefined && node.start > loop.start && places.isSamePlace(table, walk.list);
  });
  const [target] = changes;
  if (changes.length !== 1 || target.kind !== "index" || !places.isSamePlace(target.key, walk.position)) return;
  const statement = review.outline.parentOf(target);
  const isCleared = statement?.kind === "assign" && statement.values.every(({ kind }) => kind === "nil");
  const isOfItem = ({ test }: { test: Expression }): boolean => mentions(review, test, walk.item ?? walk.list);
  const isHandedOn = nodesIn(review.outline.ownerOf(loop).body).some(
    (node) =>
      node.kind === "call" && node.start > loop.end && node.args.some((arg) => places.isSamePlace(arg, walk.list)),
  );
  if (!isCleared || isHandedOn || !conditionsOf(review, target, loop).some(isOfItem)) return;
  if (walk.list.kind === "name" && review.names.local(walk.list)?.owner === review.outline.ownerOf(loop)) return;
  const message = `this leaves a gap in ${review.outline.quote(walk.list)}, at which \`ipairs\` stops and \`#\` may`;
  review.report(target, "remove-in-loop", message, `Use \`table.remove\`. ${backwards(review, walk.list)}`);
}

/** Goes up through the functions that hand an item on to be removed, such as an `update` that destroys its `self`. */
function checkCallers(review: Review, removal: Call, callee: FunctionExpression, list: Expression, depth = 0): void {
  const { names, outline, places } = review;
  const given = parameterOf(names.local(list));
  for (const { call, shift } of depth < LONGEST_RELAY ? entrancesOf(review, callee) : []) {
    const passed = given?.owner === callee ? argumentsOf(call)[given.position - shift] : list;
    if (passed === undefined || (depth === 0 && places.luaCallees(call).length > 1) || isDead(review, call)) continue;
    checkWithin(review, removal, call, passed);
    const owner = outline.ownerOf(call);
    const item = argumentsOf(call).at(-1);
    if (item && parameterOf(names.local(item))?.position === 0 && names.local(item)?.owner === owner)
      checkCallers(review, removal, owner, passed, depth + 1);
  }
}

/** `table.remove(shots)`, on a test of the item that a loop is at. */
function checkLast(review: Review, call: Call): void {
  const { outline, places } = review;
  const [list] = call.args;
  const [loop] = loopsAround(review, call);
  const size = loop?.kind === "numericFor" && loop.first.kind === "unary" ? loop.first.operand : undefined;
  const walk =
    loop?.kind === "numericFor" && size ? { list: size, position: loop.variable } : loop && forwardWalk(review, loop);
  if (walk === undefined || !places.isSamePlace(walk.list, list) || outline.parentOf(call)?.kind !== "callStatement")
    return;
  const isOfItem = (node: SyntaxNode): boolean =>
    node.kind === "index"
      ? places.isSamePlace(node.object, list) && places.isSamePlace(node.key, walk.position)
      : node.kind === "name" &&
        (("item" in walk && !!walk.item && places.isSamePlace(node, walk.item)) ||
          hasNode(places.soleValueOf(node) ?? call, (it) => it.kind === "index" && isOfItem(it)));
  const [nearest] = conditionsOf(review, call, loop);
  // The last item may have been moved into its place, and a loop from the end may stop at the first that stays.
  const isSwapped = nodesIn(loop.body).some(
    (node) => node !== call && places.isSamePlace(mutationAt(review, node)?.table ?? call, list),
  );
  if (
    !nearest ||
    !hasNode(nearest.test, isOfItem) ||
    isSwapped ||
    (size && hasNode(loop.body, ({ kind }) => kind === "break" || kind === "return"))
  )
    return;
  const hint = `Give the position: \`table.remove(${spell(review, list)}, ${spell(review, walk.position)})\`.`;
  review.report(call, "remove-in-loop", "this removes the last item, and not the one that was tested", hint);
}

export function checkRemovals(review: Review): void {
  const { facts, outline, places } = review;
  for (const call of places.allCalls) {
    if (call.kind === "call" && call.args.length === 1 && places.libraryCallee(call) === "table.remove")
      checkLast(review, call);
    if (call.kind !== "call" || call.args.length < 2 || places.libraryCallee(call) !== "table.remove") continue;
    if (!may(facts.typeOf(call.args[1]), NUMBER)) continue;
    checkGathered(review, call);
    const owner = outline.ownerOf(call);
    const [search] = loopsAround(review, call);
    const walk = search && forwardWalk(review, search);
    checkWithin(review, call, call, call.args[0]);
    // A function that is there to remove one item: it does so whenever it is called, or finds the item.
    const isSure = conditionsOf(review, call, owner).length === 0 || (walk && picksOne(review, call, search, walk));
    if (isSure) checkCallers(review, call, owner, call.args[0]);
  }
  for (const loop of outline.all("genericFor", "numericFor")) checkGap(review, loop);
}
