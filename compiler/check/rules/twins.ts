/** One name in two places, while the name that was meant for the second goes unused. */
import type { Variable } from "../../analysis/source/program.js";
import {
  type Block,
  type Expression,
  type FunctionExpression,
  type If,
  type Index,
  isCall,
} from "../../syntax/tree.js";
import { hasNode } from "../outline.js";
import { isWritten, lastName, nodesIn } from "./calls.js";
import { loopsAround, wordingOf } from "./code-shapes.js";
import type { Review } from "./review.js";

const OPPOSITES: readonly (readonly string[])[] = [
  ["KEY_LEFT", "KEY_RIGHT"],
  ["KEY_UP", "KEY_DOWN"],
];

/** `grid[row][row]`, in a loop over `col` that never uses it. */
function checkDiagonal(review: Review, node: Index): void {
  const { names, places } = review;
  const used = names.local(node.key);
  if (node.object.kind !== "index" || used?.declaredBy.kind !== "numericFor") return;
  if (!places.isSamePlace(node.object.key, node.key)) return;
  const counters = loopsAround(review, node).flatMap((loop) =>
    loop.kind === "numericFor" ? [names.declared(loop.variable)] : [],
  );
  const idle = counters.slice(0, 2).find(({ reads, name }) => reads.length === 0 && !name.startsWith("_"));
  if (idle === undefined || !counters.slice(0, 2).includes(used)) return;
  const message = `both keys are \`${used.name}\`, and nothing reads the counter of line ${idle.declaration.line}`;
  if (idle.name === used.name) review.report(node, "duplicate", message, "Give each loop's counter a name of its own.");
  else review.report(node, "duplicate", message, `One of them was meant to be \`${idle.name}\`.`);
}

/** `self.speed = hp`, where `self.hp` gets that too, and nothing reads the parameter `speed`. */
function checkParameters(review: Review, owner: FunctionExpression): void {
  const { names, places } = review;
  const parameters = owner.params.map((name) => names.declared(name));
  const keysOf = ({ reads }: Variable): (string | undefined)[] =>
    reads.map((read) => places.storesByValue.get(read)?.[0].key);
  for (const { name } of parameters.filter(({ reads }) => reads.length === 0)) {
    const other = parameters.find((it) => keysOf(it).includes(name) && keysOf(it).includes(it.name));
    const read = other?.reads[keysOf(other).indexOf(name)];
    const message = `\`${name}\` gets \`${other?.name}\`, and nothing reads the parameter \`${name}\``;
    if (read !== undefined) review.report(read, "duplicate", message, ...review.suggest(read, name));
  }
}

/** Both ways of a test, or the branches of two opposite keys, take the same step. */
function checkBranches(review: Review, { clauses, otherwise }: If): void {
  const keyOf = (test: Expression): string =>
    (isCall(test) && review.places.isCallOf(test, /^btnp?$/) && lastName(test.args[0])) || "";
  const textOf = ({ statements }: Block): string => statements.map((it) => wordingOf(review, it)).join();
  const report = (first: Block, second: Block): void => {
    const steps = nodesIn(second).some((node) => node.kind === "binary" && /^[-+]$/.test(node.operator));
    if (!steps || second.statements.some(({ kind }) => kind !== "assign") || textOf(first) !== textOf(second)) return;
    const message = `this does the same as the branch of line ${first.statements[0].line}`;
    review.report(second.statements[0], "duplicate", message, "One of them was meant to go the other way.");
  };
  if (clauses.length === 1 && otherwise) report(clauses[0].body, otherwise);
  for (const pair of OPPOSITES) {
    const [first, second] = clauses.filter(({ condition }) => pair.includes(keyOf(condition)));
    // With two choices, either key leads to the other.
    if (
      second &&
      !hasNode(second.body, (node) => node.kind === "binary" && (node.operator === "%" || node.left.kind === "integer"))
    )
      report(first.body, second.body);
  }
}

export function checkTwinNames(review: Review): void {
  const { outline } = review;
  for (const node of outline.all("index")) checkDiagonal(review, node);
  for (const owner of outline.all("function")) if (isWritten(owner)) checkParameters(review, owner);
  for (const statement of outline.all("if")) if (isWritten(statement)) checkBranches(review, statement);
}
