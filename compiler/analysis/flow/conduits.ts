/**
 * Tells the short functions through which values pass: `clamp` and `lerp`, or the methods of a queue or a grid.
 * One reading would give each caller the others' floats and items, and feed every result back into itself.
 */
import type { Expression, FunctionExpression, SyntaxNode } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { Names } from "../source/names.js";
import type { Variable } from "../source/program.js";

/** In nodes of the syntax tree. One that keeps items under computed keys, as a heap does, may be longer. */
const LONGEST = 80;
const LONGEST_WITH_ITEMS = 200;
const TESTS: readonly string[] = ["==", "~=", "<", "<=", ">", ">=", ".."];
const MATHS = /^(?:math\.|(?:flr|ceil|abs|min|max|mid)$)/;

function isEmptyTable(node: Expression): boolean {
  return node.kind === "table" && node.fields.length === 0;
}

class Survey {
  size = 0;
  hasClosure = false;
  /** Whether it gives back a number or an item that depends on what it is given. */
  givesBack = false;
  /** Whether it reads or stores under a computed key in a table that it is given. */
  hasItems = false;
  /** Whether it stores such an item, or a new list to hold them. */
  keeps = false;
  /** The parameters, and the locals whose values come of them. */
  private readonly given: Set<Variable | undefined>;
  /** The parameters, and the locals that hold one of their items or a new table for items. */
  private readonly passing: Set<Variable | undefined>;

  constructor(
    private readonly names: Names,
    { params, body }: FunctionExpression,
  ) {
    this.given = new Set(params.map((name) => names.declared(name)));
    this.passing = new Set(this.given);
    walk(body, (node) => {
      if (++this.size > LONGEST_WITH_ITEMS) return false;
      this.note(node);
      return true;
    });
  }

  /** Whether it is a parameter, or a path from one. */
  private isGiven(node: Expression): boolean {
    let root = node;
    while (root.kind === "index") root = root.object;
    return this.given.has(this.names.local(root));
  }

  private isItem(node: Expression): boolean {
    const isRemoval = node.kind === "call" && this.names.libraryPathOf(node.callee) === "table.remove";
    if (isRemoval) return node.args.length > 0 && this.isGiven(node.args[0]);
    return node.kind === "index" && node.key.kind !== "string" && this.isGiven(node.object);
  }

  /** Whether it may be an argument or an item, or be computed from one. */
  private passes(root: Expression): boolean {
    let isFound = false;
    walk(root, (node) => {
      if (node.kind === "name") isFound ||= this.passing.has(this.names.local(node));
      if (node.kind === "index" || node.kind === "call") isFound ||= this.isItem(node);
      if (node.kind === "call") return MATHS.test(this.names.libraryPathOf(node.callee) ?? "");
      if (node.kind === "binary") return !TESTS.includes(node.operator);
      return node.kind === "paren" || (node.kind === "unary" && node.operator === "-");
    });
    return isFound;
  }

  private note(node: SyntaxNode): void {
    const { names } = this;
    if (node.kind === "function") {
      this.hasClosure = true;
    } else if (node.kind === "index") {
      this.hasItems ||= this.isItem(node);
    } else if (node.kind === "return") {
      // A method that gives back `self` is there for chains of calls.
      this.givesBack ||= node.values.some((value) => this.passes(value) && names.local(value)?.name !== "self");
    } else if (node.kind === "local") {
      for (const [at, value] of node.values.slice(0, node.names.length).entries()) {
        if (this.isGiven(value)) this.given.add(names.declared(node.names[at]));
        if (this.passes(value) || isEmptyTable(value)) this.passing.add(names.declared(node.names[at]));
      }
    } else if (node.kind === "assign") {
      for (const [at, value] of node.values.slice(0, node.targets.length).entries()) {
        const target = node.targets[at];
        const isNewList = isEmptyTable(value) && target.kind === "index";
        this.keeps ||= isNewList ? this.isGiven(target) : this.isItem(target) && this.passes(value);
      }
    } else if (node.kind === "call" && names.libraryPathOf(node.callee) === "table.insert" && node.args.length > 1) {
      this.keeps ||= this.isGiven(node.args[0]) && this.passes(node.args[node.args.length - 1]);
    }
  }
}

export function isConduit(names: Names, node: FunctionExpression): boolean {
  const { size, hasClosure, givesBack, hasItems, keeps } = new Survey(names, node);
  return (givesBack || keeps) && !hasClosure && size <= (hasItems ? LONGEST_WITH_ITEMS : LONGEST);
}
