/** What is known at one point while a function's body is read. */

import type { Expression, Span, SyntaxNode } from "../../syntax/tree.js";
import { literalType } from "../literals.js";
import type { Module, Variable } from "../program.js";
import {
  BOOLEAN,
  EVERYTHING,
  FALSY,
  FUNCTION,
  INT,
  masked,
  NIL,
  NOTHING,
  NUMBER,
  onlyOrNil,
  PRESENT,
  ranged,
  SAFE,
  TABLE,
  TEXT,
  THREAD,
  TRUTHY,
  type Type,
  UNKNOWN,
  union,
  within,
} from "../types.js";
import type { Actor } from "./access.js";
import { readCell } from "./heap.js";
import { Action, Cell, type Closure, type Instance, type Moment } from "./objects.js";
import { Flow } from "./solver.js";
import { append, type World } from "./world.js";

export interface State {
  /** Locals that are known more closely here than by all that is ever stored in them. */
  readonly locals: ReadonlyMap<Variable, Flow>;
  readonly moment: Moment | undefined;
  /** After a return or a jump. */
  readonly isDead: boolean;
}

const TYPE_NAMES = new Map([
  ["nil", NIL],
  ["boolean", BOOLEAN],
  ["number", NUMBER],
  ["string", TEXT],
  ["table", TABLE],
  ["function", FUNCTION],
  ["thread", THREAD],
]);

export class Scope {
  state: State = { locals: new Map(), moment: undefined, isDead: false };
  loopDepth = 0;
  readonly exits: State[] = [];
  readonly breaks: State[][] = [];
  /** The value variables of the `pairs` loops that are open, with their keys and tables. */
  readonly entries = new Map<Variable, { readonly key: Variable; readonly table: Flow }>();
  /** The parts of long chains that have been read already. */
  readonly readAhead = new Map<Expression, Flow>();
  readonly module: Module;
  /** What the flows made by narrowing may hold, so that none is narrowed the same way twice. */
  private readonly masks = new Map<Flow, number>();

  constructor(
    readonly world: World,
    readonly instance: Instance,
  ) {
    this.module = (instance.closure as Closure).module;
  }

  get runsOnce(): boolean {
    return this.instance.runsOnce && this.loopDepth === 0;
  }

  actor(node: SyntaxNode): Actor {
    return {
      world: this.world,
      action: new Action(this.instance, node, this.state.moment, this.runsOnce),
      how: "nested",
    };
  }

  /** Moves on, past a call or a store. */
  pass(event: Omit<Moment, "after">): void {
    const moment = { after: this.state.moment ? [this.state.moment] : [], ...event };
    this.instance.moments.push(moment);
    this.state = { ...this.state, moment };
  }

  private cellOf(variable: Variable): Cell {
    let owner = this.instance;
    while (!owner.variables.has(variable)) owner = owner.closure?.parent as Instance;
    return owner.variables.get(variable) as Cell;
  }

  /** Whether nothing but this function's own statements can change it. */
  private isFollowed(variable: Variable): boolean {
    return (
      variable.writes.length === 0 || (!variable.isWrittenByInnerFunction && this.instance.variables.has(variable))
    );
  }

  private know(variable: Variable, value: Flow): void {
    this.state = { ...this.state, locals: new Map(this.state.locals).set(variable, value) };
  }

  declare(variable: Variable, value: Flow | undefined): void {
    const cell = new Cell(undefined, variable.name);
    this.instance.variables.set(variable, cell);
    this.world.solver.connect(cell.stored, cell.value);
    // `local player`, which `init` assigns, need never be seen as nil.
    cell.isGiven = value !== undefined || !variable.isWrittenByInnerFunction || !this.runsOnce;
    if (cell.isGiven) this.assign(variable, value ?? this.world.nil);
  }

  assign(variable: Variable, value: Flow): void {
    const cell = this.cellOf(variable);
    this.world.solver.connect(value, cell.stored);
    if (variable.isWrittenByInnerFunction) append(this.world.writers, variable, this.instance);
    if (!cell.isGiven) this.pass({ store: cell });
    else if (variable.writes.length > 0 && this.isFollowed(variable)) this.know(variable, value);
  }

  read(variable: Variable, node: SyntaxNode): Flow {
    const cell = this.cellOf(variable);
    if (!cell.isGiven) return readCell(this.world, cell, this.actor(node).action);
    return this.state.locals.get(variable) ?? cell.value;
  }

  merge(states: readonly State[]): State {
    const live = states.filter((state) => !state.isDead);
    if (live.length <= 1) return live[0] ?? { ...this.state, isDead: true };
    let { locals, moment } = live[0];
    if (live.some((state) => state.locals !== locals)) {
      const merged = new Map<Variable, Flow>();
      for (const [variable, first] of locals) {
        const flows = new Set(live.map((state) => state.locals.get(variable)));
        if (!flows.has(undefined))
          merged.set(variable, flows.size === 1 ? first : this.world.solver.joined([...flows] as Flow[]));
      }
      locals = merged;
    }
    const moments = new Set(live.map((state) => state.moment));
    if (moments.has(undefined)) {
      moment = undefined;
    } else if (moments.size > 1) {
      moment = { after: [...moments] as Moment[] };
      this.instance.moments.push(moment);
    }
    return { locals, moment, isDead: false };
  }

  /** Reads a loop. Locals that it assigns take at its head whatever they held at the end of any round. */
  loop(span: Span, readRound: () => State[]): void {
    const heads = new Map<Variable, Flow>();
    for (const [variable, value] of this.state.locals) {
      if (!variable.writes.some(({ start }) => start >= span.start && start < span.end)) continue;
      const head = new Flow(true);
      this.world.solver.connect(value, head);
      heads.set(variable, head);
    }
    if (heads.size > 0) this.state = { ...this.state, locals: new Map([...this.state.locals, ...heads]) };
    this.loopDepth++;
    this.breaks.push([]);
    const endings = readRound();
    if (!this.state.isDead)
      for (const [variable, head] of heads) this.world.solver.connect(this.read(variable, variable.declaration), head);
    this.loopDepth--;
    this.state = this.merge([...endings, ...(this.breaks.pop() as State[])]);
  }

  /** The state at a label, which any jump within its block may reach. */
  atLabel(blockStart: State): void {
    const locals = new Map([...blockStart.locals].filter(([variable]) => variable.writes.length === 0));
    this.state = { ...blockStart, locals };
  }

  /** Takes in what a condition that has just been read says, given how it came out. */
  assume(condition: Expression, holds: boolean): void {
    let node = condition;
    for (; node.kind === "binary" && node.operator === (holds ? "and" : "or"); node = node.left)
      this.assume(node.right, holds);
    if (node.kind === "unary" && node.operator === "not") {
      this.assume(node.operand, !holds);
    } else if (node.kind === "binary" && (node.operator === "==" || node.operator === "~=")) {
      this.assumeEquality(node.left, node.right, holds === (node.operator === "=="));
    } else if (node.kind === "binary" && ["<", "<=", ">", ">="].includes(node.operator)) {
      const isLeftLess = node.operator.startsWith("<") === holds;
      const gap = node.operator.endsWith("=") === holds ? 0 : 1;
      const [less, greater] = isLeftLess ? [node.left, node.right] : [node.right, node.left];
      this.bound(less, greater, (limit) => [-Infinity, limit.high - gap]);
      this.bound(greater, less, (limit) => [limit.low + gap, Infinity]);
    } else if (node.kind === "boolean" && node.value !== holds) {
      this.state = { ...this.state, isDead: true };
    } else {
      this.narrow(node, holds ? TRUTHY : FALSY);
    }
  }

  private assumeEquality(left: Expression, right: Expression, isEqual: boolean): void {
    if (right.kind === "nil") this.narrow(left, isEqual ? NIL : PRESENT);
    const bits = right.kind === "string" ? TYPE_NAMES.get(right.value) : undefined;
    if (
      bits !== undefined &&
      left.kind === "call" &&
      left.args.length === 1 &&
      this.world.names.isUntouchedGlobal(left.callee, "type")
    ) {
      const isObject = bits & (TABLE | FUNCTION | THREAD);
      this.narrow(left.args[0], isEqual ? bits | (isObject ? UNKNOWN : 0) : EVERYTHING & ~bits);
    }
  }

  /** Narrows the range of a local that has been compared, as long as both sides are integers. */
  private bound(node: Expression, other: Expression, range: (limit: Type) => [low: number, high: number]): void {
    const { solver, names, flows } = this.world;
    const variable = names.local(node);
    const limit = literalType(other) ?? flows.get(other)?.at(-1);
    if (variable === undefined || limit === undefined || !this.isFollowed(variable)) return;
    const value = this.read(variable, node);
    const bounded = solver.derived(limit instanceof Flow ? [value, limit] : [value], () => {
      if (limit.bits === 0) return NOTHING;
      if (!onlyOrNil(value, INT) || !onlyOrNil(limit, INT) || !within(limit, -SAFE, SAFE)) return value;
      const [low, high] = range(limit);
      // A branch that no value takes keeps the nearest one, so that its code still has types.
      const clamp = (end: number): number => Math.max(low, Math.min(end, high));
      return union([masked(value, NIL), ranged(INT, clamp(value.low), clamp(value.high))]);
    });
    this.know(variable, bounded);
  }

  /** Control gets past indexing a local only if it is not nil. */
  noteIndexed(node: Expression): void {
    this.narrow(node, PRESENT);
  }

  private narrow(node: Expression, mask: number): void {
    const variable = this.world.names.local(node);
    if (variable === undefined || !this.isFollowed(variable)) return;
    const value = this.read(variable, node);
    const bits = this.masks.get(value) ?? EVERYTHING;
    if ((bits & ~mask) === 0) return;
    const narrowed = this.world.solver.filtered(value, mask);
    this.masks.set(narrowed, bits & mask);
    this.know(variable, narrowed);
  }
}
