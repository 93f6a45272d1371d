/** What the analysis follows through a cart, and the graph of who may call or read what. */
import type { FunctionExpression, SyntaxNode } from "../../syntax/tree.js";
import type { Module, Variable } from "../source/program.js";
import { FUNCTION, STRING, TABLE, THREAD } from "./kinds.js";

/** The values that something may hold. */
export interface Type {
  readonly bits: number;
  /** Bounds on its numbers. Infinite ones admit NaN. */
  readonly low: number;
  readonly high: number;
  /** Bounds on its integers alone, which floats beside them do not loosen. */
  readonly intLow: number;
  readonly intHigh: number;
  readonly quirks: number;
  readonly objects: readonly Known[];
}

const NO_OBJECTS: Known[] = [];

/** The values found so far for one expression or storage place. It only ever grows. */
export class Flow implements Type {
  bits = 0;
  low = Infinity;
  high = -Infinity;
  intLow = Infinity;
  intHigh = -Infinity;
  quirks = 0;
  objects = NO_OBJECTS;
  members: Set<Known> | undefined = undefined;
  hasOverflowed = false;
  literalCount = 0;
  growths = 0;
  /** How many of the objects have been passed on. */
  sent = 0;
  isQueued = false;
  targets: { readonly flow: Flow; readonly mask: number }[] | undefined = undefined;
  watchers: (() => void)[] | undefined = undefined;
  visitors: ((object: Known) => void)[] | undefined = undefined;
  waiters: { readonly bits: number; readonly run: () => void }[] | undefined = undefined;

  /** Every cycle must pass through a flow that widens, or a counter's range would grow by one for ever. */
  constructor(readonly widens = false) {}
}

/** A list of values: arguments, results or `...`. */
export interface Pack {
  /** The value at a position counted from 0; nil where the list is too short. */
  at(position: number): Flow;
  /** The values that are present, from a position on. */
  from(position: number): Flow;
  /** The length of the list, as a range. */
  count(): Flow;
}

/** Any one of the packs that are added to it. */
export interface OpenPack extends Pack {
  add(source: Pack): void;
}

export interface Literal {
  readonly kind: "literal";
  readonly bit: typeof STRING;
  readonly value: string;
}

/** A named field of the tables from one site, or a local that is declared with no value. */
export class Cell {
  readonly kind = "cell";
  /** What is stored in it. */
  readonly stored = new Flow(true);
  /** That, and what it holds before the first store if a read can come that early. */
  readonly value = new Flow();
  /** Set in the constructor, and so never read early. */
  isGiven = false;
  isRead = false;
  isReadEarly = false;
  /** For a local that keeps its first value: the strings that a test may find in it, where they are known. */
  tested: Flow | undefined = undefined;

  constructor(
    readonly site: TableSite | undefined,
    readonly key: string,
    /** What it holds before the first store, if that is not nil. */
    readonly initial?: () => Flow,
  ) {}
}

/** All the tables that one constructor makes, in one instance of its function. */
export class TableSite {
  readonly kind = "table";
  readonly bit = TABLE;
  readonly cells = new Map<string, Cell>();
  readonly cellVisitors: ((cell: Cell) => void)[] = [];
  /** Stored under string keys that the analysis cannot name. */
  readonly unnamed = new Flow(true);
  /** The items of a short constructor, which keep their places until something shifts them. */
  positions: Flow[] = [];
  /** Stored under number keys after the constructor. */
  readonly laterItems = new Flow(true);
  readonly items = new Flow(true);
  /** Stored under keys that are neither strings nor numbers. */
  readonly others = new Flow(true);
  /** The keys that are no cell's. */
  readonly keys = new Flow(true);
  readonly meta = new Flow();
  readonly queries = new Map<string, Query>();
  /** Joins of its contents, made when first needed, by what their keys start with. */
  readonly views = new Map<"names" | "named", Map<string, Flow>>();
  /** The sites of the constructors nested in it, where a long data table shares them. */
  readonly nested = new Map<string, TableSite>();
  /** Gets a value once items may have moved or gone. */
  readonly shifted = new Flow();
  /** The metatables that get their `__index` in the step that gives them to these tables. */
  indexedMetas: Flow | undefined = undefined;
  /** Whether it is what an `__index` or `__newindex` leads to. */
  servesOthers = false;
  startsWithItems = false;
  hasEscaped = false;
  /** For copies that the runtime makes: the site whose form they have. */
  original: TableSite | undefined = undefined;
  /** For a table that exists before the cart runs: the values that it starts with. */
  presets: ReadonlyMap<string, () => Flow> | undefined;

  constructor(
    /** Where it is made, or the name of a library table. */
    readonly origin: { readonly node: SyntaxNode; readonly module: Module; readonly maker: Instance } | string,
    /** Whether it makes at most one table in a run. */
    readonly isSingle: boolean,
  ) {}
}

export class Closure {
  readonly kind = "closure";
  readonly bit = FUNCTION;
  /** The instance for each call that has its own; the key undefined has the one that other calls share. */
  readonly instances = new Map<object | undefined, Instance>();
  hasEscaped = false;

  constructor(
    readonly node: FunctionExpression,
    readonly module: Module,
    readonly parent: Instance | undefined,
    /** Whether it is made at most once in a run. */
    readonly isSingle: boolean,
    /** Where its upvalues are. */
    readonly frame: Frame | undefined = parent,
  ) {}
}

export interface Builtin {
  readonly kind: "builtin";
  readonly bit: typeof FUNCTION;
  /** As a cart spells it: `string.rep`. Functions that only a call can give have a name in angle brackets. */
  readonly name: string;
  hasEscaped?: boolean;
}

export interface Thread {
  readonly kind: "thread";
  readonly bit: typeof THREAD;
  readonly args: OpenPack;
  readonly results: OpenPack;
  hasEscaped?: boolean;
}

export type Known = Literal | TableSite | Closure | Builtin | Thread;

/** A point in a function, for working out what is sure to be assigned there. */
export interface Moment {
  readonly after: readonly Moment[];
  /** A call that has returned. */
  readonly call?: Action;
  /** A store that has happened. */
  readonly store?: Cell | { readonly table: Flow; readonly key: string };
}

/**
 * How one routine comes to run another. `direct` is the call that the source spells. A `nested` one, such as a
 * metamethod, may yield; one behind a `barrier` may not, nor may the `load` of a module. `body` starts a coroutine.
 */
export type Link = "direct" | "nested" | "barrier" | "load" | "body";

const ALONE: { readonly [How in Link]: readonly Link[] } = {
  direct: ["direct"],
  nested: ["nested"],
  barrier: ["barrier"],
  load: ["load"],
  body: ["body"],
};

/** A place in an instance that may run or read something. */
export class Action {
  links: Map<Routine, readonly Link[]> | undefined = undefined;

  constructor(
    readonly owner: Instance | Query,
    readonly node: SyntaxNode | undefined,
    readonly moment: Moment | undefined,
    readonly runsOnce = false,
  ) {}

  link(target: Routine, how: Link): void {
    if (this.links === undefined) this.owner.actions.push(this);
    this.links ??= new Map();
    const known = this.links.get(target);
    if (known === undefined) this.links.set(target, ALONE[how]);
    else if (!known.includes(how)) this.links.set(target, [...known, how]);
  }
}

/** What the actions may run or read, in a way that is accepted. */
export function calleesOf(actions: readonly Action[], accepts?: (how: Link) => boolean): Set<Routine> {
  const callees = new Set<Routine>();
  const note = (hows: readonly Link[], target: Routine): void => {
    if (accepts === undefined || hows.some(accepts)) callees.add(target);
  };
  for (const { links } of actions) links?.forEach(note);
  return callees;
}

/** The variables of one reading of a function, or of a loop's body. */
export interface Frame {
  readonly variables: Map<Variable, Cell>;
  readonly outer: Frame | undefined;
}

/** One reading of a function's body. Generic functions get one for each call. */
export class Instance implements Frame {
  readonly kind = "instance";
  readonly variables = new Map<Variable, Cell>();
  readonly actions: Action[] = [];
  readonly moments: Moment[] = [];
  /** Gets a value once a run of the cart may call it. */
  readonly reached = new Flow();
  /** Whether it is a part of what sets classes and modules up, or of a metamethod. */
  isReflective = false;
  exit: Moment | undefined;

  constructor(
    /** Absent for the host, which calls the chunk, `init` and `update`. */
    readonly closure: Closure | undefined,
    readonly args: OpenPack,
    readonly results: OpenPack,
    readonly runsOnce: boolean,
    /** How many instances made for a single call lead to it. */
    readonly depth: number,
    /** The instance that makes that call. */
    readonly caller?: Instance,
  ) {}

  get outer(): Frame | undefined {
    return this.closure?.frame;
  }
}

/** A read of one key or metamethod from the tables of one site, shared by all who make it. */
export class Query {
  readonly kind = "query";
  readonly value = new Flow();
  readonly actions: Action[] = [];
  readonly action: Action = new Action(this, undefined, undefined);
}

export type Routine = Instance | Query | Cell | Builtin;

export function literal(value: string): Literal {
  return { kind: "literal", bit: STRING, value };
}

export function thread(args: OpenPack, results: OpenPack): Thread {
  return { kind: "thread", bit: THREAD, args, results };
}
