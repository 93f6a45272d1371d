/**
 * Gives a class its own copy of a helper's function, where nothing simpler can stand for that. What the function has
 * captured is spelled out: the class, its parent, a constant, or a variable of the helper's chunk.
 */
import { utf8Bytes } from "../../../runtime/lua/bytes.js";
import type { Module, Variable } from "../../analysis/source/program.js";
import type { Block, Expression, FunctionExpression, Name, Statement, SyntaxNode } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { rebuilt } from "../trees/rebuild.js";
import { Builtin, type Closure, isScalar, type Scope, type Table } from "./exact/heap.js";
import type { LuaClass } from "./model.js";
import type { SetUp } from "./set-up.js";
import { sharedName } from "./sharing.js";
import { literalText, type Place, type Speller } from "./spelling.js";

/** The room that a copy takes among the offsets of new code. */
const ROOM = 2 ** -10;

function cellOf(scope: Scope | undefined, variable: Variable): Table | undefined {
  return scope === undefined || scope.cell?.origin === variable ? scope?.cell : cellOf(scope.outer, variable);
}

function rootOf(path: Expression | undefined): string | undefined {
  return path?.kind === "index" ? rootOf(path.object) : path?.kind === "name" ? path.name : undefined;
}

/** Leaves out what a constant that has been spelled out now rules out, such as a call of a parent that is nil. */
function folded(node: SyntaxNode): SyntaxNode {
  if (node.kind === "binary" && node.left.kind === "nil" && node.operator === "and") return node.left;
  if ("body" in node) {
    const statements = node.body.statements.filter((each) => each.kind !== "do" || each.body.statements.length > 0);
    return statements.length < node.body.statements.length ? { ...node, body: { ...node.body, statements } } : node;
  }
  if (node.kind !== "if") return node;
  const clauses = node.clauses.filter(({ condition }) => condition.kind !== "nil");
  if (clauses.length > 0) return clauses.length < node.clauses.length ? { ...node, clauses } : node;
  const { start, end, line } = node;
  const body: Block = node.otherwise ?? { start, end, statements: [] };
  return { kind: "do", body, start, end, line } satisfies Statement;
}

export class Copy {
  private readonly module: Module;
  private readonly inner = new Set<Variable | undefined>();
  private isExact = true;

  constructor(
    private readonly setUp: SetUp,
    private readonly speller: Speller,
    private readonly owner: LuaClass,
    private readonly closure: Closure,
  ) {
    this.module = owner.declaration.step.module;
    const { node, scope } = closure;
    walk(node, (part) => {
      const variable = part.kind === "name" ? scope.module.scopes.variables.get(part) : undefined;
      if (variable && variable.declaration.start >= node.start && variable.declaration.end <= node.end)
        this.inner.add(variable);
      return true;
    });
    for (const name of node.params) this.inner.add(scope.module.scopes.variables.get(name));
  }

  private fail(node: Name): Name {
    this.isExact = false;
    return node;
  }

  /** The chunk's variables that bear the name where the class is declared. */
  private rivalsOf(name: string): Variable[] {
    const { scopes, chunk } = this.module;
    const { end } = this.owner.declaration.step.statement;
    return [...new Set(scopes.variables.values())].filter(
      (each) => each.name === name && each.owner === chunk.main && each.declaration.start < end,
    );
  }

  private path(node: Name, path: Expression | undefined, expected: LuaClass): Expression {
    const isHidden = [...this.inner].some((variable) => variable?.name === rootOf(path));
    return path && !isHidden ? this.speller.copy([path, expected], node) : this.fail(node);
  }

  private outer(node: Name, original: Name): Expression {
    const { setUp, owner, closure } = this;
    const home = closure.scope.module;
    const variable = home.scopes.variables.get(original);
    const asGlobal = (): Name => (this.rivalsOf(node.name).length === 0 ? node : this.fail(node));
    if (variable === undefined) return asGlobal();
    const value = cellOf(closure.scope, variable)?.peek(0);
    const isFixed = variable.writes.length === 0;
    if (isFixed && value === owner.handle) return this.path(node, owner.declaration.holder, owner);
    if (isFixed && owner.parent && value === owner.parent.handle)
      return this.path(node, owner.declaration.parentNode, owner.parent);
    if (isFixed && isScalar(value))
      return this.speller.expression(literalText(value), { offset: node.start, line: node.line });
    if (variable.owner !== home.chunk.main) return this.fail(node);
    const rivals = this.rivalsOf(variable.name);
    if (home === this.module) return rivals.length === 1 && rivals[0] === variable ? node : this.fail(node);
    if (isFixed && value instanceof Builtin && setUp.lua.globals.peek(variable.name) === value) {
      const name = asGlobal();
      this.speller.libraryNames.push(name);
      return name;
    }
    return sharedName(setUp, variable) ? node : this.fail(node);
  }

  /** `changed` is the function with the changes that all of the cart's code gets. */
  of(changed: FunctionExpression, place: Place): FunctionExpression | undefined {
    const { speller, closure } = this;
    const home = closure.scope.module;
    const offsetOf = (at: number): number =>
      place.offset + ((at - changed.start) / (changed.end - changed.start + 1)) * ROOM;
    const copy = rebuilt(changed, (node, given) => {
      const original = speller.originalOf(given);
      const moved = { ...node, start: offsetOf(node.start), end: offsetOf(node.end) };
      // The checks know the code that has been added by its nodes.
      if (
        speller.added.has(given) ||
        (given !== original && given.kind === "index") ||
        this.setUp.cart.imports.has(original as never)
      )
        this.isExact = false;
      speller.originals.set(moved, original);
      if (moved.kind !== "name" || this.inner.has(home.scopes.variables.get(original as Name))) return folded(moved);
      return this.outer(moved, original as Name);
    });
    walk(copy, (node) => {
      const subject = node.kind === "call" ? node.callee : "object" in node ? node.object : undefined;
      this.isExact &&= subject?.kind !== "nil";
      return true;
    });
    place.offset += ROOM;
    const isPlain = home.scopes.environments.size + this.module.scopes.environments.size === 0;
    return this.isExact && isPlain ? Object.assign(copy, { file: utf8Bytes(home.chunk.source.path) }) : undefined;
  }
}
