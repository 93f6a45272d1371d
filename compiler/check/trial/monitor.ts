/** What a trial keeps count of while the cart runs. */
import type { Value } from "../../../runtime/lua/value.js";
import type { Expression, FunctionExpression, Statement, SyntaxNode } from "../../syntax/tree.js";

/** Ends a play that cannot go on exactly, or has used up its fuel. No `pcall` catches it. */
export class Abandoned {}

export function abandon(): never {
  throw new Abandoned();
}

/** Is told of each step. That is slow, so only the replay of a failure has one. */
export interface Observer {
  evaluated(node: Expression, value: Value): void;
  ran(statement: Statement): void;
  entered(callee: FunctionExpression, args: readonly Value[], cause: SyntaxNode | undefined): void;
  left(callee: FunctionExpression): void;
  /** The first error of a frame has been raised. */
  failed(): void;
}

/** An error, and the operation that raised it. */
export interface Mishap {
  readonly thrown: unknown;
  readonly node: SyntaxNode | undefined;
  /** Whether it comes from `error` or `assert`. */
  readonly isDeliberate: boolean;
}

export class Monitor {
  /** In nodes of the tree, so that a trial goes the same way on any machine. */
  fuel = 0;
  depth = 0;
  /** How many have begun. */
  plays = 0;
  /** Whether code that only draws may be left out, and whether any has been. */
  maySkim = true;
  hasSkimmed = false;
  /** The operation that is under way. */
  at: SyntaxNode | undefined;
  /** The first error of this frame, caught or not. */
  mishap: Mishap | undefined;

  /** The calls that stand as statements. */
  readonly dropped = new Set<SyntaxNode | undefined>();

  constructor(readonly observer?: Observer) {}

  note(thrown: unknown, isDeliberate = false): void {
    if (this.mishap !== undefined) return;
    this.mishap = { thrown, node: this.at, isDeliberate };
    this.observer?.failed();
  }

  spend(amount: number): void {
    this.fuel -= amount;
    if (this.fuel < 0) abandon();
  }
}
