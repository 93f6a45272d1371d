/** What the analysis tells the emitter and the checker. Facts live beside the tree, never on it. */
import type {
  Block,
  Call,
  Expression,
  FunctionExpression,
  GenericFor,
  Index,
  MethodCall,
  SyntaxNode,
  TableConstructor,
  Vararg,
} from "../../syntax/tree.js";
import type { Names } from "../source/names.js";
import type { Cart, Variable } from "../source/program.js";
import type { TableSite } from "../values/objects.js";
import { ANY, FLOAT, INT, may, STRAY, type Type } from "../values/types.js";
import type { Classes } from "./classes.js";

/** A place that holds values. Its one choice of representation is whether floats are boxed. */
export class Slot {
  /** Set where code that knows nothing of its type reads or writes it. */
  isPinned = false;
  /** Set where it holds both integers and floats, and nothing can tell which is which. */
  isPlain = false;
  /** Set where such code converts its floats for itself, so that it need not be pinned. */
  isDescribed = false;

  constructor(readonly type: Type) {}

  /** Whether it holds JavaScript numbers with no boxes: floats alone, or plain numbers. */
  get isRaw(): boolean {
    return this.isPlain || (!this.isPinned && may(this.type, FLOAT) && !may(this.type, INT | STRAY));
  }
}

export const DYNAMIC_SLOT: Slot = new Slot(ANY);

/** The form of all tables that some one expression may index. */
export interface Shape {
  readonly sites: readonly TableSite[];
  /** An object has properties, and the array and hash parts of the general form where it needs them. */
  readonly form: "object" | "list" | "map";
  readonly fields: ReadonlyMap<string, Slot>;
  /** The items of a list, the values of a map, or what an object holds under keys other than strings. */
  readonly items: Slot;
  readonly keys: Type;
  readonly meta: Slot;
  /**
   * How a list keeps its length. A `dense` one has no holes, so it is the array's. A `sparse` one needs `listSet`.
   * Nothing asks an `unmeasured` one, so it takes plain stores anywhere, nor a `wide` one, whose keys may be too
   * far apart for that. A `hashed` one is walked, so it keeps the keys that come out of order as a general table does.
   */
  readonly density: "dense" | "sparse" | "unmeasured" | "wide" | "hashed";
  /** The key at index 0 of a list. */
  readonly base: number;
  /** Whether a cart can see the order of its keys. */
  readonly isWalked: boolean;
  /** Whether the analysis has given up on it. */
  readonly isUnknown: boolean;
}

export type Access =
  /** A property, and no metamethod can come into it. */
  | { readonly kind: "field"; readonly shape: Shape; readonly slot: Slot }
  /** A property of the table or of those that its `__index` leads to. */
  | {
      readonly kind: "inherited";
      readonly shape: Shape;
      readonly mayBeOwn: boolean;
      /** The tables one step up, if they have one shape. */
      readonly parent: Shape | undefined;
      readonly metatable: Shape | undefined;
      /** Whether each metatable is its own `__index`. */
      readonly isSelfIndexed: boolean;
      readonly mayBeFurther: boolean;
    }
  | { readonly kind: "element"; readonly shape: Shape }
  | { readonly kind: "dynamic" };

/** The calling convention of all functions that some one expression may call. */
export interface Signature {
  readonly functions: readonly FunctionExpression[];
  readonly params: readonly Slot[];
  /** How many arguments every call passes. */
  readonly leastArguments: number;
  readonly isVararg: boolean;
  /** Nothing, a bare value, or an array of that many. `many` is `Results`, in the dynamic form. */
  readonly resultCount: number | "many";
  readonly results: readonly Slot[];
  /** The most results that any caller takes. */
  readonly resultsTaken: number;
}

export type Callable = Call | MethodCall | GenericFor;

export type Callee =
  | { readonly kind: "library"; readonly name: string }
  | { readonly kind: "lua"; readonly signature: Signature }
  | { readonly kind: "dynamic" };

/** Whether an operation gives back a generator that has yet to run. */
export type Pending = "never" | "generator" | "maybe";

/** `loop` jumps back to the start of the same function; `bounce` is part of a cycle, and must free the stack. */
export type TailCall = "plain" | "loop" | "bounce";

/** What a page may leave out of the library's functions. */
export interface LibraryParts {
  /** Labels of statements in the runtime. */
  readonly unused: readonly string[];
  /** All that the cart searches for, where they can be compiled ahead, and the page then needs no compiler. */
  readonly patterns: readonly string[] | undefined;
}

export interface Facts {
  readonly cart: Cart;
  readonly names: Names;
  readonly isInferred: boolean;
  typeOf(node: Expression): Type;
  resultType(node: Callable | Vararg, position: number): Type;
  /** The least and the most values that it gives, as a range. */
  resultCount(node: Callable | Vararg): Type;
  /** The iterator, state, control and closing values. */
  loopTypes(node: GenericFor): readonly Type[];
  /** The table that a loop steps through, where it is sure to be plain `ipairs` or `pairs`. */
  loopSource(node: GenericFor): { readonly how: "ipairs" | "pairs"; readonly table: Expression } | undefined;
  /** Whether evaluating it can neither fail nor run any code. */
  isInert(node: Expression): boolean;
  /** Whether an operation or a `for` that may give floats can be done on JavaScript numbers, whatever their subtypes. */
  isPlain(node: SyntaxNode): boolean;
  slotOf(variable: Variable): Slot;
  /** Whether the cart can get hold of the table of globals. */
  readonly areGlobalsOpen: boolean;
  /** The globals that can be variables of the main module. */
  readonly globalVariables: ReadonlyMap<string, Slot>;
  readonly classes: Classes;
  readonly shapes: readonly Shape[];
  shapeOfSite(site: TableSite): Shape;
  /** The one shape of a type that is a table, or nil. */
  shapeOf(type: Type): Shape | undefined;
  constructed(node: TableConstructor): Shape | undefined;
  /** Whether the tables that it makes ask for weak keys, and are never traversed. */
  hasWeakKeys(node: TableConstructor): boolean;
  /** Whether the cart may ask `debug.getinfo` what a function was called as. */
  readonly areCallsNamed: boolean;
  /** Whether it may be given to `debug.getinfo`, which needs to know where it is defined. */
  isDescribed(node: FunctionExpression): boolean;
  libraryShape(name: string): Shape | undefined;
  reading(node: Index): Access;
  writing(node: Index): Access;
  /** The function or constant of the library that a global or a field of one always gives. */
  libraryName(node: Expression): string | undefined;
  /** The keys of a library table that the cart can read while they hold their first values. */
  usedKeys(table: string): readonly string[];
  /** Whether such a function must be the real one. If not, the cart may read it but never calls it. */
  isNeeded(libraryFunction: string): boolean;
  libraryParts(): LibraryParts;
  signatureOf(node: FunctionExpression): Signature;
  callee(node: Callable): Callee;
  /** The list that a function of the `table` library works on, where it keeps its own representation. */
  listOf(node: Call): Shape | undefined;
  /** The handlers that the values may have for an event, with nil if one may lack it. */
  metamethod(type: Type, event: string): Type;
  /** Whether a call of it may give a generator. */
  isGenerator(node: FunctionExpression): boolean;
  /** Whether a call of such a function may also give its results. */
  hasTwin(node: FunctionExpression): boolean;
  /** Whether it may run where nothing can yield. */
  isCalledOutside(node: FunctionExpression): boolean;
  /** Whether a function that is no generator may run inside a coroutine, where its callees may give one. */
  mayMeetSteps(node: FunctionExpression): boolean;
  /** The blocks at whose start a generator must take over: its body, or a few branches. */
  yieldingBlocks(node: FunctionExpression): readonly Block[];
  pending(node: SyntaxNode): Pending;
  mayYield(node: SyntaxNode): boolean;
  tailCall(node: Call | MethodCall): TailCall | undefined;
  /** Whether evaluating the expression may run a function that assigns the variable. */
  mayAssign(node: Expression, variable: Variable): boolean;
}
