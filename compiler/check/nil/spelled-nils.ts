/** The nils that the code spells out or implies: a literal, an argument left out, an unset variable, a way out with no value. */

import { GLOBALS } from "../../analysis/source/names.js";
import { may, NIL, PRESENT } from "../../analysis/values/types.js";
import {
  type Expression,
  type FunctionExpression,
  isCall,
  isEquality,
  type Return,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { hasNode } from "../outline.js";
import { isPickedOnly } from "../rules/names.js";
import { conditionsOf, isOrdering, isTested } from "../values/conditions.js";
import { type AnyCall, valueAt } from "../values/places.js";
import { type Case, casesOf } from "./cases.js";
import type { Frame } from "./frames.js";
import { headOf, type Loop } from "./paths.js";
import { ABSENT, type Scene, withWary } from "./scenes.js";
import { isTestedElsewhere, mayMiss } from "./searches.js";
import { Tenure } from "./spells.js";
import type { Subject } from "./subjects.js";
import type { Trails } from "./trails.js";
import { isExposed, mayMatter, type Witness } from "./witness.js";

const TEST_FIRST = "Test it first, or give it a default with `or`.";

/** What decides on the finds goes hand in hand with the nil, and so do the flags that are set on the same grounds. */
export function groundsOf({ inquiry }: Trails, tests: readonly SyntaxNode[], frame: Frame): Set<Subject> {
  const { subjects, frames, review } = inquiry;
  const grounds = new Set<Subject>();
  for (const test of tests) subjects.readBy(test, grounds);
  for (const subject of grounds) {
    const spot = typeof subject === "string" ? undefined : frames.definitionOf(subject.declaration, frame);
    if (spot !== undefined && "frame" in spot && spot.node.kind !== "table") subjects.readBy(spot.node, grounds, 1);
  }
  const flags = subjects.flags().flatMap(({ flag, causes }) => (causes.some((it) => grounds.has(it)) ? [flag] : []));
  // A count that is kept beside a list.
  for (const write of [...grounds].flatMap((subject) => subjects.writesOf(subject))) {
    const statement = write.kind === "assign" ? write : (review.outline.parentOf(write) as SyntaxNode);
    const isOfList =
      write.kind !== "assign" || write.targets.some((it) => it.kind === "index" && it.key.kind !== "string");
    for (const other of isOfList ? (inquiry.paths.seatOf(statement)?.statements ?? []) : [])
      if (other.kind === "assign") flags.push(...subjects.writtenBy(other));
  }
  return new Set([...grounds, ...flags]);
}

/** The tests and the heads of loops on the way to the nodes, from a statement or else from their function's start. */
function testsAround({ inquiry: { review } }: Trails, nodes: readonly SyntaxNode[], from?: SyntaxNode): SyntaxNode[] {
  const tests = nodes.flatMap((node) => {
    const owner = review.outline.ownerOf(node);
    const around = [...review.outline.ancestorsOf(node)].filter((it) => review.outline.ownerOf(it) === owner);
    return [...conditionsOf(review, node, owner).map(({ test }) => test), ...around.flatMap(headOf)];
  });
  return tests.filter(({ start }) => from === undefined || start > from.start);
}

/** Whether the function only keeps its parameters within bounds, and this call gives no sign of leaving them. */
function staysInBounds({ inquiry }: Trails, tests: readonly SyntaxNode[], frame: Frame): boolean {
  const { review, frames } = inquiry;
  const isKey = (read: Expression): boolean =>
    [...review.outline.ancestorsOf(read)].some(
      (it) => it.kind === "index" && it.key.start <= read.start && read.end <= it.key.end,
    );
  const bounded = frame.owner.params.filter((name) => {
    const { reads } = review.names.declared(name);
    const isCompared = tests.some((test) =>
      hasNode(test, (it) => isOrdering(it) && hasNode(it, (part) => reads.includes(part as never))),
    );
    return isCompared && reads.some(isKey);
  });
  const strays = (node: Expression, at: Frame): boolean => {
    const spot = frames.definitionOf(node, at);
    if (spot !== undefined && "frame" in spot) return strays(spot.node, spot.frame);
    const isOffset =
      node.kind === "binary" &&
      /^[-+]$/.test(node.operator) &&
      !hasNode(node, (it) => it.kind === "call" || (it.kind === "binary" && !/^[-+]$/.test(it.operator)));
    return isOffset || hasNode(node, (it) => review.places.isCallOf(it, /^mouse[xy]$/));
  };
  return bounded.length > 0 && !bounded.some((name) => strays(name, frame));
}

function isNil(value: Expression | undefined): boolean {
  return value === undefined || value.kind === "nil";
}

/** Whether the function has just given an answer for much the same arguments. */
function isAskedAgain({ inquiry: { review } }: Trails, { cause, owner }: Frame): boolean {
  const { outline, places } = review;
  if (cause === undefined || !isCall(cause)) return false;
  const isAlike = (other: Expression | undefined): boolean =>
    other !== undefined &&
    other !== cause &&
    isCall(other) &&
    places.luaCallees(other).includes(owner) &&
    other.args.filter((arg, at) => cause.args[at] && places.isSamePlace(arg, cause.args[at])).length * 3 >=
      cause.args.length * 2 &&
    other.args.length > 2;
  const isAnswer = (node: SyntaxNode): boolean =>
    node.kind === "name" && isTested(review, node) && places.storesTo(node).some(({ value }) => isAlike(value));
  return conditionsOf(review, cause, outline.ownerOf(cause)).some(({ test }) => hasNode(test, isAnswer));
}

function* emptyResults(
  trails: Trails,
  owner: FunctionExpression,
  returns: readonly Return[],
  position: number,
): Generator<Witness> {
  const { review, frames, paths } = trails.inquiry;
  const finds = returns.filter(({ values }) => !isNil(valueAt(values, position).value));
  const isUsed = ({ cause }: Frame): boolean => cause !== undefined && mayMatter(review, cause, position);
  const canFallOff = owner.body.statements.at(-1)?.kind !== "return";
  const exits = [...returns.filter((it) => !finds.includes(it)), ...(canFallOff ? [undefined] : [])];
  const runs =
    finds.length === 0 || exits.length === 0
      ? []
      : frames.runsOf(owner).filter((run) => isUsed(run) && !isAskedAgain(trails, run));
  const tests = runs.length === 0 ? [] : testsAround(trails, returns);
  const hazards = {
    marks: new Set<SyntaxNode>(),
    mayMiss: (loop: Loop, at: Scene) => mayMiss(trails, loop, at, (it) => finds.includes(it as Return)),
  };
  for (const frame of runs) {
    const start = staysInBounds(trails, tests, frame) ? undefined : paths.enter({ frame });
    for (const exit of start ? exits : []) {
      const isLeftOver = exit === undefined || conditionsOf(review, exit, owner)[0]?.holds !== true;
      for (const { scene, when } of casesOf(trails, isLeftOver ? finds : [], { ...(start as Scene), isStrict: true })) {
        const reached = exit ? paths.reach(undefined, exit, scene, hazards) : paths.reachEnd(scene, hazards);
        if (reached === undefined || (!when && isMerelyDefensive(trails, exit, reached))) continue;
        const wary = when ? reached : { ...reached, grounds: [...groundsOf(trails, tests, frame)] };
        const steps = trails.follow(ABSENT, (trail) => trail.handBack(exit, position, wary));
        const what = position === 0 ? "nothing" : `no value ${position + 1}`;
        const remark = `${exit ? `this returns ${what}` : `the function ends here and returns ${what}`}${when ? ` ${when}` : ""}`;
        const span = exit ?? { start: owner.end - 3, end: owner.end };
        yield {
          source: exit ?? owner,
          span,
          remark,
          hint: "Test the result first, or return a value there too.",
          steps,
        };
        break;
      }
    }
  }
}

/** A way out that measures something, and that no caller reckons with, is most likely never taken. */
function isMerelyDefensive(trails: Trails, exit: Return | undefined, scene: Scene): boolean {
  const { review } = trails.inquiry;
  const [nearest] = exit ? conditionsOf(review, exit, scene.frame.owner) : [];
  const isMeasure =
    nearest?.holds === true &&
    hasNode(nearest.test, (node) => isOrdering(node) || (node.kind === "unary" && node.operator === "#"));
  return (
    isMeasure && !isTestedElsewhere(trails, scene) && (review.places.callers.get(scene.frame.owner)?.length ?? 0) > 2
  );
}

function isPickedSince({ inquiry }: Trails, call: AnyCall, scene: Scene): boolean {
  for (let frame: Frame | undefined = scene.frame; frame !== undefined; frame = frame.caller) {
    if (inquiry.judge.isPicked(frame, scene, frame.cause !== call)) return true;
    if (frame.cause === call) break;
  }
  return false;
}

function* omissions(trails: Trails, owner: FunctionExpression): Generator<Witness> {
  const { review, frames, paths } = trails.inquiry;
  for (const [position, name] of owner.params.entries()) {
    const isRead = isExposed(review, review.names.declared(name)) && !isPickedOnly(review, name);
    for (const frame of isRead ? frames.runsOf(owner) : []) {
      const call = frames.argumentOf(frame, position);
      const scene =
        call === undefined || "frame" in call || review.isSettled(call) ? undefined : paths.enter({ frame });
      if (scene === undefined || isPickedSince(trails, call as AnyCall, scene)) continue;
      const steps = trails.follow(ABSENT, (trail) => trail.receive(position, scene));
      const remark = `this call gives nothing for \`${name.name}\``;
      yield {
        source: call as AnyCall,
        remark,
        hint: `Pass it, or give \`${name.name}\` a default with \`or\`.`,
        steps,
      };
    }
  }
}

function* unsetLocals(trails: Trails): Generator<Witness> {
  const { review, paths } = trails.inquiry;
  const { names, places, outline } = review;
  for (const statement of outline.all("local")) {
    for (const name of statement.names) {
      const variable = names.declared(name);
      const [store, ...others] = places.storesTo(name);
      const isSurplus = store.result > 0 && review.facts.resultType(store.value as AnyCall, store.result).bits === NIL;
      if (!(isNil(store.value) || isSurplus) || others.length === 0 || !isExposed(review, variable)) continue;
      const finds = others.map((other) => other.statement);
      const misses = (loop: Loop, at: Scene): boolean => mayMiss(trails, loop, at, (node) => finds.includes(node));
      const isShared = variable.isWrittenByInnerFunction;
      for (const start of paths.arrivals(statement, (frame) => ({ frame }), 6)) {
        const cases: Case[] = isShared
          ? [{ scene: start }]
          : casesOf(trails, finds, { ...start, isStrict: true }, statement);
        for (const { scene, when } of cases) {
          const tests = isShared || when ? [] : testsAround(trails, finds, statement);
          const grounds = tests.length === 0 ? [] : [...groundsOf(trails, tests, scene.frame)];
          if (!paths.arrive(statement, withWary({ frame: scene.frame }, grounds))) continue;
          const steps = trails.follow(ABSENT, (trail) =>
            trail.inVariable(variable, store, { ...scene, grounds }, isShared ? undefined : misses),
          );
          const remark = `${outline.quote(name)} ${when ? `stays nil ${when}` : "starts as nil, and may stay so"}`;
          yield { source: name, remark, hint: "Give it a value to start with, or test it first.", steps };
        }
      }
    }
  }
}

function* unsetGlobals(trails: Trails): Generator<Witness> {
  const { review } = trails.inquiry;
  for (const [key, all] of review.places.reads) {
    const isEarly = review.facts.world.libraryTable("_G").cells.get(key)?.isReadEarly;
    const reads = all.flatMap(({ node, index }) =>
      isEarly && index.object === GLOBALS && node.kind === "name" && may(review.facts.typeOf(node), NIL) ? [node] : [],
    );
    const stores =
      reads.length === 0 || review.hasHiddenModules || review.facts.areGlobalsOpen
        ? []
        : review.places.storesTo(reads[0]);
    const rivals = stores.filter((store) => !isNil(store.value) && !trails.holdings.isUpdate(store));
    if (rivals.length === 0 || !may(review.facts.typeOf(reads[0]), PRESENT)) continue;
    const spell = new Tenure(trails.inquiry, key, ABSENT, rivals, undefined);
    const steps = trails.follow(ABSENT, (trail) => trail.during(spell, reads));
    yield {
      source: rivals[0].target,
      remark: `\`${key}\` is nil until this has run`,
      hint: "Give it a value to start with, or test it first.",
      steps,
    };
  }
}

function* literals(trails: Trails): Generator<Witness> {
  const { review, paths } = trails.inquiry;
  for (const node of review.outline.all("nil")) {
    const parent = review.outline.parentOf(node) as SyntaxNode;
    if (isEquality(parent) || parent.kind === "return" || parent.kind === "table") continue;
    if (parent.kind === "local" || !mayMatter(review, node)) continue;
    const tests = parent.kind === "binary" ? [parent.left] : [];
    for (const scene of paths.arrivals(node, (frame) => ({ frame }), 3)) {
      const wary = tests.length === 0 ? scene : withWary(scene, groundsOf(trails, tests, scene.frame));
      const steps = trails.follow(ABSENT, (trail) => trail.visit(node, 0, wary));
      yield { source: node, remark: "the nil comes from here", hint: TEST_FIRST, steps };
    }
  }
}

export function* spelledNils(trails: Trails): Generator<Witness> {
  const { outline, places } = trails.inquiry.review;
  for (const owner of outline.all("function")) {
    yield* omissions(trails, owner);
    const returns = places.returns.get(owner) ?? [];
    const most = Math.max(0, ...returns.map(({ values }) => values.length));
    for (let position = 0; position < most; position++) yield* emptyResults(trails, owner, returns, position);
  }
  yield* unsetLocals(trails);
  yield* unsetGlobals(trails);
  yield* literals(trails);
}
