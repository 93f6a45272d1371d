/** Reads of a global that nothing sets. */
import { TABLES } from "../../analysis/library/catalogue.js";
import { GLOBALS } from "../../analysis/source/names.js";
import type { Variable } from "../../analysis/source/program.js";
import { type FunctionExpression, isEquality, type Name } from "../../syntax/tree.js";
import { contains } from "../outline.js";
import { closest, isSlip, slipOf, variantOf } from "../spelling.js";
import type { Read } from "../values/places.js";
import { type Advice, adviceOnModule, adviceOnSelf, memberFor, variablesAt } from "./bare-names.js";
import { entrancesOf, lastName } from "./calls.js";
import { FOREIGN_NAMES, OTHER_LUAS } from "./foreign-names.js";
import {
  isBehindProbe,
  isBeside,
  isOptional,
  isSpare,
  isUnset,
  keysOf,
  lineCount,
  localsNear,
  namesake,
  oddOneOf,
  reportTwin,
} from "./names.js";
import type { Review } from "./review.js";

const CONSTANT_SYNONYMS: ReadonlyMap<string, string> = new Map([
  ["KEY_ENTER", "KEY_RETURN"],
  ["KEY_ESC", "KEY_ESCAPE"],
  ["KEY_SHIFT", "KEY_LSHIFT"],
  ["KEY_CTRL", "KEY_LCTRL"],
  ["KEY_ALT", "KEY_LALT"],
  ["KEY_DEL", "KEY_DELETE"],
  ["KEY_SPACEBAR", "KEY_SPACE"],
  ["COLOR_GRAY", "COLOR_LIGHT_GRAY"],
  ["COLOR_GREY", "COLOR_LIGHT_GRAY"],
  ["COLOR_PURPLE", "COLOR_MAGENTA"],
  ["COLOR_PINK", "COLOR_LIGHT_MAGENTA"],
  ["COLOR_ORANGE", "COLOR_BROWN"],
]);

/** As opposed to a parameter or a loop's variable, whose name says less of what was meant. */
function isDeclaredByName({ declaredBy }: Variable): boolean {
  return declaredBy.kind === "local" || declaredBy.kind === "localFunction";
}

function reportScope(review: Review, node: Name, local: Variable, reads: readonly Read[]): void {
  const { declaration, name, owner } = local;
  if (
    local.reads.length === 0 &&
    lineCount(reads) > 1 &&
    owner !== review.outline.ownerOf(node) &&
    declaration.start < node.start
  ) {
    const message = `\`${name}\` is declared local here, but is used on line ${node.line}, where this local is not in scope`;
    review.report(
      declaration,
      "local-out-of-scope",
      message,
      "Leave out `local`, or declare it at the top of the file.",
    );
    return;
  }
  const isLater = declaration.start > node.start || contains(local.declaredBy, node);
  const hint = isLater
    ? `A local exists only after its declaration. Put \`local ${name}\` above this line.`
    : `A local ends with its block. Declare \`${name}\` further out.`;
  review.report(
    node,
    "local-out-of-scope",
    `the local \`${name}\` of line ${declaration.line} is not in scope here`,
    hint,
  );
}

function isUsedAsApi({ outline }: Review, node: Name): boolean {
  const parent = outline.parentOf(node);
  return (
    (parent?.kind === "call" && parent.callee === node) ||
    (parent?.kind === "index" && /^(?:bit|love$|jit$|ffi$)/.test(node.name))
  );
}

function reportAs(review: Review, node: Name, advice: Advice): void {
  review.report(
    node,
    namesake(review, node) ? "local-out-of-scope" : "undefined-global",
    `\`${node.name}\` is never given a value`,
    ...advice,
  );
}

/** The slip may be in the declaration of a local that nothing reads. */
function reportLocalTwin(review: Review, reads: readonly Read[], node: Name, meant: string): boolean {
  const local = variablesAt(review, node).find(({ name }) => name === meant);
  if (local === undefined || local.reads.length > 0) return false;
  const isLikelier = lineCount(reads) > 1 || oddOneOf(review, node.name, meant) === meant;
  if (!isSlip(node.name, meant) || !isLikelier) return false;
  const message = `\`${meant}\` is never read, and \`${node.name}\` is never given a value`;
  const related = [review.remark(node, "it is read here")];
  review.report(
    local.declaration,
    "misspelled-name",
    message,
    ...review.suggest(local.declaration, node.name, { related }),
  );
  return true;
}

function reportUndefined(review: Review, reads: readonly Read[], node: Name, meant: string | undefined): void {
  const isConstant = /^(?:KEY|COLOR)_/.test(node.name);
  const hint = isConstant
    ? "The console's manual lists the constants."
    : "Give it a value first, in `init` for instance.";
  if (reportTwin(review, reads, meant) || (meant && reportLocalTwin(review, reads, node, meant))) return;
  reportAs(review, node, meant ? review.suggest(node, meant) : [hint, node, {}]);
}

function visibleNames(review: Review, node: Name): string[] {
  return [...localsNear(review, node), ...keysOf(review, review.facts.typeOf(GLOBALS))];
}

function checkNeeded(review: Review, reads: readonly Read[], node: Name): void {
  const foreign = isUsedAsApi(review, node) ? FOREIGN_NAMES.get(node.name) : undefined;
  const local = namesake(review, node);
  const isNear = local !== undefined && isDeclaredByName(local) && contains(local.owner, node);
  const member = isNear ? undefined : memberFor(review, node, true);
  const advice = member ? review.suggest(node, member) : node.name === "self" ? adviceOnSelf(review, node) : undefined;
  const module = local || foreign ? undefined : adviceOnModule(review, node);
  const visible = visibleNames(review, node);
  if (advice ?? module) reportAs(review, node, (advice ?? module) as Advice);
  else if (local && (foreign === undefined || isNear)) reportScope(review, node, local, reads);
  else if (foreign && !memberFor(review, node, false)) review.report(node, foreign.code, foreign.message, foreign.hint);
  else {
    const meant = CONSTANT_SYNONYMS.get(node.name) ?? slipOf(node.name, visible) ?? memberFor(review, node, false);
    reportUndefined(review, reads, node, meant ?? closest(node.name, visible));
  }
}

/** `if DEBUG then` is a switch that is off, so a global that is only tested must look like a slip. */
function checkTested(review: Review, reads: readonly Read[], node: Name): void {
  const { name } = node;
  const local = namesake(review, node);
  if (local !== undefined && isDeclaredByName(local)) {
    // `local size = size or 8` asks for a global on purpose.
    if (!contains(local.declaredBy, node)) reportScope(review, node, local, reads);
    return;
  }
  const names = visibleNames(review, node).filter((other) => other[0] === name[0] && !isBeside(review, node, other));
  const meant =
    (/^[a-z]/.test(name) && !FOREIGN_NAMES.has(name) ? memberFor(review, node, true) : undefined) ??
    slipOf(name, names) ??
    variantOf(
      name,
      names.filter((other) => !TABLES.get("_G")?.has(other)),
      false,
    );
  if (meant !== undefined) reportUndefined(review, reads, node, meant);
}

/** For all the reads of one name. */
export function checkGlobal(review: Review, reads: readonly Read[]): void {
  const live = reads.filter(
    (read) =>
      read.key !== "_" && !(OTHER_LUAS.has(read.key) && isSpare(review, read.node)) && !isBehindProbe(review, read),
  );
  const isAskedFor = reads.some((read) => FOREIGN_NAMES.has(read.key) && isOptional(review, read));
  if (live.length === 0 || isAskedFor) return;
  // `if use_colour ~= false then` is a switch that is on.
  const isSwitch = ({ node }: Read): boolean => {
    const test = review.outline.parentOf(node);
    return isEquality(test) && test.right.kind === "boolean" && !test.right.value;
  };
  const needs = live.filter((read) => !isOptional(review, read) && !isSwitch(read));
  const needed = needs.slice(1).find(({ node }) => review.failsAt(node)) ?? needs.at(0);
  (needed ? checkNeeded : checkTested)(review, reads, (needed ?? live[0]).node as Name);
}

/** `self` in a function that is defined with a dot. Its callers' colons and its other parameters are then no news. */
export function checkStraySelves(review: Review): void {
  const { names, outline, places } = review;
  const isStray = (read: Read): boolean =>
    places.isGlobal(read.node) && isUnset(review, read) && !isOptional(review, read);
  const done = new Set<FunctionExpression>();
  for (const read of review.hasHiddenModules ? [] : (places.reads.get("self") ?? []).filter(isStray)) {
    const owner = outline.ownerOf(read.node);
    const calls = entrancesOf(review, owner).filter(({ call, shift }) => call.kind === "method" || shift > 0);
    if (calls.length === 0) continue;
    if (!done.has(owner)) checkNeeded(review, [read], read.node as Name);
    done.add(owner);
    review.settle(read.node);
    for (const { call } of calls) for (const part of [call, ...call.args]) review.settle(part);
    for (const parameter of owner.params) for (const use of names.declared(parameter).reads) review.settle(use);
    const field = outline.parentOf(read.node);
    const key = field?.kind === "index" && places.isTarget(field) ? lastName(field) : undefined;
    for (const { node } of places.reads.get(key ?? "") ?? []) review.settle(node);
  }
}
