import type {
  Assign,
  Expression,
  FunctionExpression,
  GenericFor,
  Index,
  SyntaxNode,
  Unary,
} from "../../syntax/tree.js";
import type { Names } from "../source/names.js";
import type { Cart, Module, Variable } from "../source/program.js";
import {
  type Action,
  type Cell,
  type Closure,
  Flow,
  Instance,
  type Known,
  type Link,
  type Literal,
  literal,
  type OpenPack,
  type Pack,
  Query,
  TableSite,
} from "../values/objects.js";
import { ANY, FILE, NIL_TYPE, plain, STRING_TYPE, type Type } from "../values/types.js";
import { MergedPack, repeatedPack } from "./packs.js";
import { Presence } from "./presence.js";
import { type Allowance, Solver } from "./solver.js";

/** Who is acting, and whether a metamethod that it runs may yield. */
export interface Actor {
  readonly world: World;
  readonly action: Action;
  readonly how: Link;
}

export interface Invocation {
  readonly world: World;
  readonly args: Pack;
  readonly action: Action;
  readonly how: Link;
  /** How many library functions deep the call is. */
  readonly depth: number;
  /** Tells it from the action's other calls, where those should not share a reading. */
  readonly context?: object;
}

/** What the passes around the solver give to a world. */
export interface Reader {
  /** Adds the constraints of an instance's body. */
  body(world: World, instance: Instance): void;
  /** Adds those of an object that the analysis has stopped following. */
  lost(world: World, object: Known): void;
  /** Runs each time that the allowance of work is spent. */
  onSpent(): void;
}

/** How closely to look, and what an earlier attempt has shown that it cannot take for granted. */
export interface Attempt {
  /** How many closer attempts have proved too much work. */
  readonly level: number;
  /** How many calls deep generic functions get readings of their own, in code that runs once and elsewhere. */
  readonly setUpDepth: number;
  readonly depth: number;
  /** Whether the body of a `pairs` loop may be read once for each key. */
  readonly splitsLoops: boolean;
  /** The most tables and functions that one set follows. */
  readonly mostObjects: number;
  readonly allowance: Allowance;
  /** The functions of the library that the cart replaces. */
  readonly replaced: ReadonlySet<string>;
  /** The modules that may run more than once. */
  readonly rerun: ReadonlySet<Module>;
}

/** What a library function does to a table, as far as the table's form is concerned. */
export type Inspection =
  /** Inserts or removes, and needs to know nothing of the items. */
  | "list"
  /** Steps through as `ipairs` does. */
  | "counts"
  /** Steps through as `next` does. */
  | "walks"
  /** Goes on from a given key, as `next` does. The key may have been cleared. */
  | "resumes"
  /** Walks tables of all kinds that have nothing else to do with each other. */
  | "dumps"
  | "reads"
  | "stores";

export { append } from "./maps.js";

/** Holds the cart, so that the fields of a world can start from it. */
class Subject {
  constructor(
    readonly cart: Cart,
    readonly attempt: Attempt,
    readonly reader: Reader,
  ) {}
}

/** The state of one cart's flow analysis, and all that it finds. */
export class World extends Subject {
  readonly sourceLength: number = this.cart.modules.reduce((sum, { chunk }) => sum + chunk.source.text.length, 0);
  readonly solver: Solver = new Solver(
    this.sourceLength,
    this.attempt.allowance,
    this.attempt.mostObjects,
    (object) => this.isSolved || this.lose(object),
    () => this.isSolved || this.reader.onSpent(),
  );
  readonly anything = this.solver.constant(ANY);
  readonly anyValues: Pack = repeatedPack(this.solver, this.anything);
  readonly nil = this.solver.constant(NIL_TYPE);
  readonly anyString = this.solver.constant(STRING_TYPE);
  /** What may be thrown. */
  readonly errors = new Flow(true);
  /** What any coroutine may yield, end with, and be resumed with. */
  readonly finished = new MergedPack(this.solver);
  readonly yielded = new MergedPack(this.solver);
  readonly resumed = new MergedPack(this.solver);
  /** Stands for all the functions that have escaped, and so may be called by any unknown value. */
  readonly outside = new Query();
  readonly host: Instance = new Instance(undefined, new MergedPack(this.solver), new MergedPack(this.solver), false, 0);
  /** For calls that nest without end. */
  pool: { readonly callees: Flow; readonly args: Flow; readonly results: OpenPack } | undefined = undefined;
  /** The tables that exist before the cart runs, by the name that a cart reaches them under. */
  readonly library = new Map<string, TableSite>();
  /** A function, constant or table of the library, as it is at the start. */
  libraryValue!: (name: string) => Flow;
  /** Stands for every string where one is indexed. */
  readonly strings = new TableSite("<strings>", false);
  /** The same for every file. */
  readonly files = new TableSite("<files>", false);
  readonly anyFile = this.solver.constant(plain(FILE));
  /** The functions of the library that were taken to be what the cart reaches under their names. */
  readonly trusted = new Set<string>();
  /** Whether the table of globals is ever a value. */
  areGlobalsOpen = false;
  isSolved = false;

  readonly sites: TableSite[] = [];
  readonly closures: Closure[] = [];
  readonly instances: Instance[] = [];
  /** How many instances each function has. */
  readonly readings = new Map<FunctionExpression, number>();
  readonly chunks = new Map<Module, Flow>();
  /** Cells that have been read, and count as assigned in time until that is checked. */
  undecided: Cell[] = [];
  readonly stores: { readonly table: Flow; readonly key: string }[] = [];

  readonly flows = new Map<Expression, Flow[]>();
  /** The last operand of each concatenation, by its result. */
  readonly endings = new Map<Flow, Flow>();
  /** The literal that a concatenation starts with, by its result, and what a `__concat` gives in its place. */
  readonly beginnings = new Map<Flow, { readonly prefix: string; readonly others: Flow }>();
  readonly packs = new Map<SyntaxNode, Pack[]>();
  /** The iterator, state, control and closing values of each generic `for`. */
  readonly loops = new Map<GenericFor, Flow[][]>();
  readonly reads = new Set<Index>();
  /** With the values stored. */
  readonly writes = new Map<Index, Flow[]>();
  /** The statement of each store that reads `t[#t + 1]`. */
  readonly appends = new Map<Index, Assign>();
  readonly removals: { readonly action: Action; readonly tables: Flow }[] = [];
  /** Run whenever the flows have settled. Each says whether it has added to them. */
  readonly rechecks: (() => boolean)[] = [];
  /** The functions that `debug.getinfo` may be given. */
  readonly described = new Flow();
  readonly writers = new Map<Variable, Instance[]>();
  readonly lengths = new Set<Unary>();
  /** `isChain` is for the tables through which `__index` or `__newindex` leads. */
  readonly inspections: {
    readonly action: Action;
    readonly tables: Flow;
    readonly what: Inspection;
    readonly isChain?: true;
  }[] = [];
  /** Functions that the runtime calls, with how many results it takes. */
  readonly runtimeCalls = new Map<FunctionExpression, number>();

  readonly presence: Presence;

  private readonly literals = new Map<string, Literal>();

  constructor(
    cart: Cart,
    readonly names: Names,
    attempt: Attempt,
    reader: Reader,
  ) {
    super(cart, attempt, reader);
    this.presence = new Presence(cart, names);
    this.solver.connect(this.anyString, this.errors);
    this.solver.connect(this.nil, this.host.reached);
  }

  literal(value: string): Literal {
    let known = this.literals.get(value);
    if (known === undefined) {
      known = literal(value);
      this.literals.set(value, known);
    }
    return known;
  }

  constant(type: Type): Flow {
    return this.solver.constant(type);
  }

  libraryTable(name: string): TableSite {
    return this.library.get(name) as TableSite;
  }

  /** A flow that holds just the tables of one site. */
  tableFlow(site: TableSite): Flow {
    if (site.origin === "_G") this.areGlobalsOpen = true;
    return site === this.strings ? this.anyString : site === this.files ? this.anyFile : this.solver.single(site);
  }

  /** Takes the expression for a function of the library if the source says so. The finished flow must confirm it. */
  isLibrary(node: Expression, name: string): boolean {
    return this.names.libraryPathOf(node) === name && this.trusts(name);
  }

  trusts(name: string): boolean {
    if (this.attempt.replaced.has(name)) return false;
    this.trusted.add(name);
    return true;
  }

  /** Gives up on an object: anything may then be done to it. */
  lose(object: Known): void {
    if (object.kind === "literal" || object.hasEscaped) return;
    object.hasEscaped = true;
    this.solver.later(() => this.reader.lost(this, object));
  }

  newSite(origin: TableSite["origin"], isSingle: boolean, hasMetatable = false): TableSite {
    const site = new TableSite(origin, isSingle);
    this.solver.connect(site.laterItems, site.items);
    if (!hasMetatable) this.solver.addType(site.meta, NIL_TYPE);
    this.sites.push(site);
    return site;
  }
}
