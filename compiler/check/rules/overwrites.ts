/** Work that the next lines, the next round or the next frame undo before anything has seen it. */
import { BOOLEAN, only } from "../../analysis/values/types.js";
import { type Assign, type Block, type Expression, isCall, isEquality, type SyntaxNode } from "../../syntax/tree.js";
import { contains, hasNode } from "../outline.js";
import { isOrdering } from "../values/conditions.js";
import type { Store } from "../values/places.js";
import { fixedValue } from "../values/sources.js";
import { isWritten, lastName, nodesIn, reachOf } from "./calls.js";
import { blockOf, blocksOf, INPUT, isAtTop, type Loop, loopsAround, PURE, wordingOf } from "./code-shapes.js";
import type { Review } from "./review.js";

/** They run none of the cart's code, and look into none of its tables. */
const BLIND = /^(?:rnd|math\.random|print|ink|paper|color|locate|sound|play)$/;
const FARTHEST_STORE = 12;

function isExit({ kind }: SyntaxNode): boolean {
  return kind === "return" || kind === "break" || kind === "goto" || kind === "label";
}

/** Whether running the code may look at what a place holds, or make it another place. */
function mayObserve({ places, names }: Review, root: SyntaxNode | Block, place: Expression): boolean {
  const isPrivate = names.local(place)?.isCaptured === false;
  const isComputed = (node: Expression): boolean => node.kind === "index" && node.key.kind !== "string";
  return hasNode(root, (node) => {
    if (isCall(node)) return !isPrivate && ![PURE, INPUT, BLIND].some((known) => places.isCallOf(node, known));
    if (node.kind !== "name" && node.kind !== "index") return isExit(node) || node.kind.endsWith("For");
    if (places.isTarget(node))
      return !places.isSamePlace(node, place) && hasNode(place, (it) => places.isSamePlace(it, node));
    if (place.kind === "name") return places.isSamePlace(node, place);
    const isOfPath = hasNode(place, (it) => it !== place && places.isSamePlace(it, node));
    return node.kind === "index" && !isOfPath && (isComputed(node) || lastName(node) === lastName(place));
  });
}

function storeIn({ places }: Review, node: SyntaxNode, place: Expression): node is Assign {
  return node.kind === "assign" && node.targets.length === 1 && places.isSamePlace(node.targets[0], place);
}

/** The stores by which a statement is sure to set a place, on each of its ways. */
function sureStores(review: Review, node: SyntaxNode, place: Expression): Assign[] {
  if (node.kind !== "if") return storeIn(review, node, place) ? [node] : [];
  const ways = blocksOf(node).map(({ statements }) => statements.flatMap((it) => sureStores(review, it, place)));
  return node.otherwise && ways.every(({ length }) => length > 0) ? ways.flat() : [];
}

/** The one place that a statement may be sure to set. */
function placeOf(node: SyntaxNode | undefined): Expression | undefined {
  if (node?.kind === "if") return placeOf(node.otherwise?.statements[0]);
  return node?.kind === "assign" && isWritten(node) ? node.targets[0] : undefined;
}

function isLiteral({ kind }: Expression): boolean {
  return ["nil", "boolean", "integer", "float", "string", "table"].includes(kind);
}

function checkBlock(review: Review, { statements }: Block): void {
  for (const [position, statement] of statements.entries()) {
    const place = placeOf(statement);
    const last = place && sureStores(review, statement, place).at(-1);
    if (!place || !last || last.values[0].kind === "function" || mayObserve(review, statement, place)) continue;
    for (const earlier of statements.slice(Math.max(0, position - FARTHEST_STORE), position).reverse()) {
      if (mayObserve(review, earlier, place)) break;
      const stores = nodesIn(earlier).filter((node) => storeIn(review, node, place));
      if (stores.length === 0) continue;
      const [[value], [other]] = [stores[0].values, last.values];
      // A first value that is there to be safe, or a setting that is tried out below the usual one.
      const isSpare = stores[0] === earlier && (isLiteral(value) || statement.kind === "if" || isLiteral(other));
      if (isSpare || isAtTop(review, place) || other.kind === "nil") break;
      if (stores.every(({ values }) => wordingOf(review, values[0]) === wordingOf(review, other))) break;
      const message = `this always replaces what line ${stores[0].line} has put in ${review.outline.quote(place)}, before anything reads it`;
      const hint =
        statement.kind === "if" ? "Join the two tests with `elseif`." : "Set something else, or take one of them out.";
      const related = [review.remark(stores[0], "this is lost")];
      review.report(last, "no-effect", message, hint, last.targets[0], { related });
      break;
    }
  }
}

/** `hit = touches(wall)` in every round, after which only the last item counts. */
function checkRounds(review: Review, loop: Loop): void {
  const { facts, names } = review;
  const counters = loop.kind === "genericFor" ? loop.names : loop.kind === "numericFor" ? [loop.variable] : [];
  for (const statement of hasNode(loop.body, isExit) ? [] : loop.body.statements) {
    const place = placeOf(statement);
    const stores = place ? sureStores(review, statement, place) : [];
    if (!place || stores.length === 0 || !stores.every(({ values }) => only(facts.typeOf(values[0]), BOOLEAN)))
      continue;
    const isOfRound = (node: SyntaxNode): boolean =>
      node.kind === "name" && contains(loop, names.local(node)?.declaration ?? { start: -1, end: 0 });
    const { functions } = reachOf(review, nodesIn(loop.body));
    const isRead = (node: SyntaxNode): boolean =>
      !review.places.isTarget(node) && lastName(node as Expression) === lastName(place);
    const bodies = [loop.body, ...[...functions].map(({ body }) => body)];
    const decider = statement.kind === "if" ? statement.clauses[0].condition : stores[0].values[0];
    if (counters.length === 0 || !hasNode(decider, isOfRound) || hasNode(place, isOfRound)) continue;
    if (lastName(place) === undefined || bodies.some((body) => hasNode(body, isRead))) continue;
    const last = stores[stores.length - 1];
    const message = `every round sets ${review.outline.quote(place)} anew, so only the last item counts`;
    review.report(
      last,
      "no-effect",
      message,
      "Set it before the loop, and in the loop only where the test holds.",
      last.targets[0],
    );
  }
}

/** `local timer = 0` in `update`, where it was meant to last from frame to frame. */
function checkCounter(review: Review, test: SyntaxNode): void {
  const { outline, places } = review;
  if ((!isOrdering(test) && !isEquality(test)) || test.operator === "~=" || test.left.kind !== "name") return;
  const [limit, owner] = [fixedValue(review, test.right), outline.ownerOf(test)];
  const stores = limit === undefined || isAtTop(review, test) ? [] : places.storesTo(test.left);
  const isStart = ({ value }: Store): boolean => value?.kind === "integer";
  const [reset, ...steps] = stores.filter((store) => outline.ownerOf(store.target) === owner || !isStart(store));
  if (steps.length !== 1 || !isStart(reset) || outline.ownerOf(reset.target) !== owner) return;
  const [{ value, statement }] = steps;
  const isStep = value?.kind === "binary" && /^[-+]$/.test(value.operator) && places.isSamePlace(value.left, test.left);
  const [start, size] = [reset.value as Expression, isStep ? value.right : test].map((it) => fixedValue(review, it));
  const block = blockOf(review, reset.statement);
  if (!isStep || !size || start === undefined || !block || ![statement, test].every((it) => contains(block, it)))
    return;
  if (
    outline.ownerOf(statement) !== owner ||
    test.start < reset.statement.end ||
    hasNode(block, ({ kind }) => kind === "label")
  )
    return;
  const [way, distance] = [value.operator === "+" ? size : -size, (limit as number) - start];
  const isFacing = test.operator === "==" || test.operator.startsWith(">") === way > 0;
  if (!isFacing || distance / way <= 2 || loopsAround(review, statement).some((loop) => contains(block, loop))) return;
  const message = `this starts ${outline.quote(test.left)} anew each time, so ${outline.quote(test)} never holds`;
  const related = [review.remark(statement, "it takes only this one step")];
  review.report(reset.target, "no-effect", message, "Move this line out, so that the count lasts.", undefined, {
    related,
  });
}

export function checkOverwrites(review: Review): void {
  const { outline, places } = review;
  // A store may then do anything.
  if (!places.stores.has("__newindex")) for (const block of outline.nodes.flatMap(blocksOf)) checkBlock(review, block);
  for (const loop of outline.all("genericFor", "numericFor")) checkRounds(review, loop);
  for (const test of outline.all("binary")) checkCounter(review, test);
}
