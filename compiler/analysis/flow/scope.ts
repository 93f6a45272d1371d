/** What is known at one point while a function's body is read. */

import type { Block, Call, Expression, MethodCall, Span, SyntaxNode, Vararg } from "../../syntax/tree.js";
import { firstValueOf } from "../source/names.js";
import type { Module, Variable } from "../source/program.js";
import { literalType } from "../values/literals.js";
import {
  Action,
  Cell,
  type Closure,
  Flow,
  type Frame,
  type Instance,
  type Moment,
  type Pack,
} from "../values/objects.js";
import {
  EVERYTHING,
  FALSY,
  INT,
  LOST,
  masked,
  NIL,
  NOTHING,
  onlyOrNil,
  PRESENT,
  ranged,
  SAFE,
  TRUTHY,
  TYPE_NAMES,
  type Type,
  union,
  within,
} from "../values/types.js";
import { readCell } from "./heap.js";
import { type Actor, append, type World } from "./world.js";

export interface State {
  /** Locals that are known more closely here than by all that is ever stored in them. */
  readonly locals: ReadonlyMap<Variable, Flow>;
  readonly moment: Moment | undefined;
  /** After a return or a jump. */
  readonly isDead: boolean;
  /** Gets a value once control may come here. Absent where that is taken for granted. */
  readonly gate?: Flow;
}

/** The ways into reading, so that a construct need not import the file that reads those inside it. */
export interface Readers {
  expression(scope: Scope, node: Expression): Flow;
  pack(scope: Scope, node: Call | MethodCall | Vararg): Pack;
  block(scope: Scope, block: Block): void;
}

function isAssignedIn({ writes }: Variable, span: Span): boolean {
  return writes.some(({ start }) => start >= span.start && start < span.end);
}

/** `local Menu`, so that a function can use the class that a later statement makes. */
function isDeclaredAhead({ isCaptured, writes, owner }: Variable): boolean {
  const statement = isCaptured && writes.length === 1 && owner.body.statements.find(({ end }) => end > writes[0].start);
  const [value] =
    statement && statement.kind === "assign" && statement.targets[0] === writes[0] ? statement.values : [];
  return (value?.kind === "call" || value?.kind === "method" ? value.args[0] : value)?.kind === "table";
}

export class Scope {
  state: State = { locals: new Map(), moment: undefined, isDead: false };
  loopDepth = 0;
  readonly exits: State[] = [];
  readonly breaks: State[][] = [];
  /** The parts of long chains that have been read already. */
  readonly readAhead = new Map<Expression, Flow>();
  readonly module: Module;
  /** What the flows made by narrowing may hold, so that none is narrowed the same way twice. */
  private readonly masks = new Map<Flow, number>();

  constructor(
    readonly world: World,
    readonly instance: Instance,
    readonly readers: Readers,
    /** Takes the variables that are declared. */
    readonly frame: Frame = instance,
  ) {
    this.module = (instance.closure as Closure).module;
  }

  expression(node: Expression): Flow {
    return this.readers.expression(this, node);
  }

  pack(node: Call | MethodCall | Vararg): Pack {
    return this.readers.pack(this, node);
  }

  block(block: Block): void {
    this.readers.block(this, block);
  }

  /** Whether this reading serves one call or one key, and so may never take a branch that others do. */
  get isParticular(): boolean {
    return this.instance.depth > 0 || this.frame !== this.instance;
  }

  /** Whether even a test for nil is worth deciding. Elsewhere its other branch is a part of the function's meaning. */
  get isReflective(): boolean {
    return this.instance.isReflective || this.frame !== this.instance;
  }

  /** Goes on where a value that has been tested has one of these kinds. */
  gateOn(verdict: Flow | undefined, kinds: number): void {
    if (verdict !== undefined)
      this.state = { ...this.state, gate: this.gated(this.world.solver.filtered(verdict, kinds)) };
  }

  /** Runs once control may come to the place that is being read. */
  whenReached(run: () => void): void {
    if (this.state.gate === undefined) run();
    else this.world.solver.when(this.state.gate, EVERYTHING, run);
  }

  /** The values, once control may come here. */
  gated(values: Flow, { gate }: State = this.state): Flow {
    if (gate === undefined) return values;
    const { solver } = this.world;
    const passed = new Flow();
    solver.when(gate, EVERYTHING, () => solver.connect(values, passed));
    return passed;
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

  cellOf(variable: Variable): Cell {
    let owner = this.frame;
    while (!owner.variables.has(variable)) owner = owner.outer as Frame;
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
    this.frame.variables.set(variable, cell);
    this.world.solver.connect(cell.stored, cell.value);
    if (this.frame !== this.instance) {
      // The instance has what the variable holds in all readings of the loop's body.
      const all = this.instance.variables.get(variable) ?? new Cell(undefined, variable.name);
      this.instance.variables.set(variable, all);
      this.world.solver.connect(cell.value, all.value);
    }
    // `local player`, which `init` assigns, need never be seen as nil.
    cell.isGiven =
      value !== undefined || !this.runsOnce || !(variable.isWrittenByInnerFunction || isDeclaredAhead(variable));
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

  /** A branch that this reading never takes adds nothing to a variable that is assigned. */
  private joinedFrom(states: readonly State[], variable: Variable): Flow {
    const flows = states.map((state) => {
      const value = state.locals.get(variable) as Flow;
      return variable.writes.length > 0 ? this.gated(value, state) : value;
    });
    return this.world.solver.joined([...new Set(flows)]);
  }

  merge(states: readonly State[]): State {
    const live = states.filter((state) => !state.isDead);
    if (live.length <= 1) return live[0] ?? { ...this.state, isDead: true };
    let { locals, moment } = live[0];
    if (live.some((state) => state.locals !== locals)) {
      const merged = new Map<Variable, Flow>();
      for (const [variable, first] of locals) {
        const flows = new Set(live.map((state) => state.locals.get(variable)));
        if (!flows.has(undefined)) merged.set(variable, flows.size === 1 ? first : this.joinedFrom(live, variable));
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
    const gates = new Set(live.map((state) => state.gate));
    const gate = gates.has(undefined) || gates.size === 1 ? undefined : this.world.solver.joined([...gates] as Flow[]);
    return { locals, moment, isDead: false, gate: gates.size === 1 ? live[0].gate : gate };
  }

  /** Reads a loop. Locals that it assigns take at its head whatever they held at the end of any round. */
  loop(span: Span, readRound: () => State[]): void {
    const heads = new Map<Variable, Flow>();
    for (const [variable, value] of this.state.locals) {
      if (!isAssignedIn(variable, span)) continue;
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

  /** Stops following the locals that the span assigns. */
  forget(span: Span): void {
    const locals = new Map([...this.state.locals].filter(([variable]) => !isAssignedIn(variable, span)));
    this.state = { ...this.state, locals };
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
    const subject = bits === undefined ? undefined : this.typeTested(left);
    if (bits !== undefined && subject !== undefined) this.narrow(subject, isEqual ? bits : LOST | (EVERYTHING & ~bits));
  }

  /** The `x` of `type(x)`, or of a local that holds that while `x` cannot have changed. */
  private typeTested(node: Expression): Expression | undefined {
    const { names } = this.world;
    const variable = names.local(node);
    const call = variable ? firstValueOf(variable) : node;
    if (call?.kind !== "call" || call.args.length !== 1 || !this.world.isLibrary(call.callee, "type")) return undefined;
    return variable === undefined || names.local(call.args[0])?.writes.length === 0 ? call.args[0] : undefined;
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
