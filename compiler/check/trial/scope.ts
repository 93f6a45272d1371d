/** Where the variables of a running function are, and the forms that its parts are turned into. */
import type { Steps } from "../../../runtime/lua/calls.js";
import type { Results } from "../../../runtime/lua/results.js";
import type { Table, Value } from "../../../runtime/lua/value.js";
import type { Module, Variable } from "../../analysis/source/program.js";
import type { Expression, FunctionExpression, Label, Name } from "../../syntax/tree.js";
import type { Drawing } from "./drawing.js";
import type { Monitor } from "./monitor.js";

/** Holds a variable that an inner function uses. */
export interface Cell {
  value: Value;
}

/** One call of a function. */
export interface Activation {
  readonly slots: Value[];
  readonly captured: readonly Cell[];
  readonly rest: readonly Value[];
  results: Results;
}

export type Evaluate = (call: Activation) => Value;
export type Put = (call: Activation, value: Value) => void;

/** A statement that waits for a call which has yielded. */
export class Paused {
  constructor(
    readonly steps: Steps,
    readonly resume: (results: Results) => Exit,
  ) {}
}

/** How a statement ends, if not by running on. */
export type Exit = "break" | "return" | Label | Paused | undefined;
export type Execute = (call: Activation) => Exit;

/** Goes on with `next` once a statement has ended, be that now or after it has been resumed. */
export function after(exit: Exit, next: (exit: Exit) => Exit): Exit {
  return exit instanceof Paused ? new Paused(exit.steps, (results) => after(exit.resume(results), next)) : next(exit);
}

/** What all the code of one trial shares. */
export interface Stage {
  readonly monitor: Monitor;
  readonly drawing: Drawing;
  /** Each play has its own. */
  globals: Table;
  closure(node: FunctionExpression, outer: Scope): Evaluate;
}

export class Scope {
  /** The variables of outer functions, in the order of `Activation.captured`. */
  readonly captures: Variable[] = [];
  /** Of the expression that is being turned into a function. */
  nesting = 0;
  /** Whether the statement in hand stands in one that only draws. */
  isDrawing = false;
  private readonly slots = new Map<object, number>();

  constructor(
    readonly stage: Stage,
    readonly module: Module,
    private readonly owner: FunctionExpression | undefined,
  ) {}

  get size(): number {
    return this.slots.size;
  }

  private slotOf(variable: object): number {
    if (!this.slots.has(variable)) this.slots.set(variable, this.slots.size);
    return this.slots.get(variable) as number;
  }

  private captureOf(variable: Variable): number {
    if (!this.captures.includes(variable)) this.captures.push(variable);
    return this.captures.indexOf(variable);
  }

  /** Lua reads a function's own local where it is used, and so after the other operands. */
  isOwn(node: Expression): boolean {
    return this.variableOf(node)?.owner === this.owner;
  }

  variableOf(node: Expression): Variable | undefined {
    return node.kind === "name" ? this.module.scopes.variables.get(node) : undefined;
  }

  spareSlot(): number {
    return this.slotOf({});
  }

  cellOf(variable: Variable): (call: Activation) => Cell {
    if (variable.owner === this.owner) {
      const slot = this.slotOf(variable);
      return (call) => call.slots[slot] as Cell;
    }
    const position = this.captureOf(variable);
    return (call) => call.captured[position];
  }

  reader(variable: Variable): Evaluate {
    if (variable.owner !== this.owner) {
      const position = this.captureOf(variable);
      return (call) => call.captured[position].value;
    }
    const slot = this.slotOf(variable);
    return variable.isCaptured ? (call) => (call.slots[slot] as Cell).value : (call) => call.slots[slot];
  }

  writer(variable: Variable): Put {
    if (!variable.isCaptured) return this.declarer(variable.declaration);
    const cell = this.cellOf(variable);
    return (call, value) => {
      cell(call).value = value;
    };
  }

  /** Each run of a declaration makes a new variable. */
  declarer(name: Name): Put {
    const variable = this.module.scopes.variables.get(name) as Variable;
    const [slot, { isCaptured }] = [this.slotOf(variable), variable];
    return (call, value) => {
      call.slots[slot] = isCaptured ? { value } : value;
    };
  }
}
