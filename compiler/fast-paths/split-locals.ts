/** Chooses the variables that are worth holding as `Split`s, and for which that is safe. */
import type * as ts from "../output/build.js";
import { forEachNode, forEachPart, withoutAssertions } from "../output/walk.js";

/** What a call of the runtime does with its arguments. */
export interface NumberUse {
  readonly args: readonly ts.Expression[];
  /** What is evaluated before it. */
  readonly steps?: readonly ts.Expression[];
  /** Whether its result is a sum that may well be a float, and not the step of a counter. */
  readonly isSum: boolean;
}

interface Tally {
  /** How many of the blocks that are open declare it. */
  scopes: number;
  isSum: boolean;
  asNumber: number;
  asValue: number;
}

function blocksOf(node: ts.Node): readonly (readonly ts.Statement[])[] {
  if (node.kind === "if") return [node.otherwise ?? []];
  if (node.kind === "try") return [node.body, node.handler, node.finalizer];
  return "body" in node ? [node.body] : [];
}

/** The names that a node declares other than as plain variables, or changes other than by a statement. */
function namesTakenBy(node: ts.Node): readonly string[] {
  if (node.kind === "assignment" || node.kind === "increment") {
    const target = withoutAssertions(node.target);
    return target.kind === "name" ? [target.name] : [];
  }
  const declares = ["declarator", "forOf", "try", "declaration", "class"].includes(node.kind);
  return declares && "name" in node ? [node.name, ...(("pattern" in node && node.pattern) || [])] : [];
}

/** Each name that it gives is declared within the statements wherever they use it, and no inner function sees it. */
export function localsToSplit(
  statements: readonly ts.Statement[],
  numberUseAt: (node: ts.Node) => NumberUse | undefined,
): ReadonlySet<string> {
  const tallies = new Map<string, Tally>();
  const barred = new Set<string>();
  let isInHandler = false;
  const tallyOf = (name: string): Tally => {
    if (!tallies.has(name)) tallies.set(name, { scopes: 0, isSum: false, asNumber: 0, asValue: 0 });
    return tallies.get(name) as Tally;
  };
  const inScope = (name: string): Tally => {
    const tally = tallyOf(name);
    if (tally.scopes === 0) barred.add(name);
    return tally;
  };
  const bar = (node: ts.Node): void => {
    if (node.kind === "name") barred.add(node.name);
    if (node.kind === "function") for (const { value } of node.params) if (value) forEachNode(value, bar);
  };
  const store = (name: string, value: ts.Expression): void => {
    const tally = inScope(name);
    tally.isSum ||= numberUseAt(withoutAssertions(value))?.isSum === true;
    visit(value);
  };
  const visit = (node: ts.Node): void => {
    for (const name of namesTakenBy(node)) barred.add(name);
    const use = numberUseAt(node);
    if (use !== undefined) {
      use.steps?.forEach(visit);
      for (const arg of use.args.map(withoutAssertions))
        arg.kind === "name" ? inScope(arg.name).asNumber++ : visit(arg);
    } else if (node.kind === "name") {
      inScope(node.name).asValue += isInHandler ? 0 : 1;
    } else if (node.kind === "function" || node.kind === "class") {
      forEachNode(node, bar);
    } else {
      const blocks = blocksOf(node);
      const inBlocks = new Set<ts.Node>(blocks.flat());
      forEachPart(node, (part) => inBlocks.has(part) || visit(part));
      for (const body of blocks) block(body, node.kind === "try" && body === node.handler);
    }
  };
  const block = (body: readonly ts.Statement[], isHandler: boolean): void => {
    const [declared, wasInHandler] = [[] as Tally[], isInHandler];
    isInHandler ||= isHandler;
    for (const statement of body) {
      const change = storeAt(statement);
      if (change !== undefined) {
        store(change.name, change.value);
      } else if (statement.kind === "variables" && statement.declarators.every(({ pattern }) => !pattern)) {
        for (const { name, value } of statement.declarators) {
          declared.push(tallyOf(name));
          tallyOf(name).scopes++;
          if (value !== undefined) store(name, value);
        }
      } else {
        visit(statement);
      }
    }
    for (const tally of declared) tally.scopes--;
    isInHandler = wasInHandler;
  };
  block(statements, false);
  const gains = ([name, { isSum, asNumber, asValue }]: [string, Tally]): boolean =>
    isSum && asNumber > 0 && asNumber >= asValue && !barred.has(name);
  return new Set([...tallies].filter(gains).map(([name]) => name));
}

/** The parts of `name = value;`. */
export function storeAt(node: ts.Node): { readonly name: string; readonly value: ts.Expression } | undefined {
  if (node.kind !== "evaluation" || node.value.kind !== "assignment") return undefined;
  const { target, operator, value } = node.value;
  return target.kind === "name" && operator === undefined ? { name: target.name, value } : undefined;
}
