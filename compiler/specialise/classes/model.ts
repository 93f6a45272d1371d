/** The classes as the plain idiom has them, and all the ways in which the helper's are known to differ. */

import type { Scalar } from "../../analysis/setup/values.js";
import type { Module, Variable } from "../../analysis/source/program.js";
import type {
  Call,
  Expression,
  Index,
  MethodCall,
  Name,
  Statement,
  TableConstructor,
  TableField,
} from "../../syntax/tree.js";
import type { Closure, Table, Trace, Value } from "./exact/heap.js";

/** A statement at the top level of a chunk. */
export class Step {
  /** What shows that it does what the evaluation says. None if it was not evaluated. */
  readonly traces: Trace[] = [];
  /** The expressions in it that were passed over. */
  readonly skipped: Expression[] = [];
  /** The class that it declares, or gives members. */
  owner: LuaClass | undefined;
  /** For a call of the helper, the members that the plain idiom must store to the same effect. */
  supplies: Supply[] | undefined;

  constructor(
    readonly module: Module,
    readonly statement: Statement,
  ) {}
}

/** Stands for a function of the helper's that always gives the same. */
export class Constant {
  constructor(
    readonly results: readonly Scalar[],
    /** Whether that is only so for the instances of one class. */
    readonly needsReceiver: boolean,
  ) {}
}

/** Stands for a function of the helper's that says whether its receiver descends from a class. */
export const KIN_TEST: unique symbol = Symbol("kin test");
export type Member = Value | Constant | typeof KIN_TEST;

export interface Supply {
  readonly key: string;
  readonly member: Member;
  /** The cart's own expression for it. */
  readonly node?: Expression;
  /** Or the table that has it under the same key, perhaps within a field. */
  readonly source?: Expression;
  readonly within?: string;
}

/** How one way of calling a class makes an instance. */
export interface Recipe {
  readonly metatable: Table;
  /** What the helper puts into the instance. */
  readonly fields: ReadonlyMap<string, Value>;
  /** The keys of the tables that it makes for each instance too, and that nothing has asked for. */
  readonly omitted: readonly string[];
  /** The tables that have each instance as a key, and what they hold under it. */
  readonly registers: ReadonlyMap<Table, Value>;
  /** The member that is given the instance and all the arguments. */
  readonly initialiser: { readonly key: string; readonly closure: Closure } | undefined;
  /** False if it fails for want of an initialiser. */
  readonly isComplete: boolean;
  /** Whether it changes the helper's state while the initialiser runs, and then puts it back. */
  readonly movesState: boolean;
  readonly trace: Trace;
}

/** Where a key is looked up: in the class, through an instance, in the instances' metatable, or in a field of the class. */
export type Side = "class" | "instance" | "event" | `.${string}`;
/** A call of the class itself, or of a member with a colon or a dot. */
export type Way = "" | `:${string}` | `.${string}`;

/** What a callee may be besides a class. For nil, the arguments must still run before the call fails. */
export type Others = "nothing" | "nil" | "functions";

export interface Declaration {
  readonly step: Step;
  readonly holder: Name | Index;
  readonly parentNode?: Expression;
  /** The table that the cart spells: the class itself if no helper made it, or else one that the helper was given. */
  readonly table?: TableConstructor;
  /** The fields that the declaration starts with. Absent if no helper made the class. */
  readonly fields?: readonly TableField[];
  /** The call that made the class callable, if no helper made it. */
  readonly link?: Call;
  /** Whether the cart itself makes the table its own `__index`. */
  readonly isIndexed?: boolean;
}

export class Family {
  readonly classes: LuaClass[] = [];
  /** The evaluations that the rewriting relies on. */
  readonly evidence = new Set<Trace>();
  /** Keys that must keep their values, in the classes and in their instances. */
  readonly pinned = new Set<string>();
  readonly pinnedInInstances = new Set<string>();
  /** Members that behave alike but are other functions, so that they can only be called, or only with a colon. */
  readonly calledOnly = new Map<string, "call" | "method">();
  readonly tests = new Set<string>();
  /** The keys of the methods that hand their calls on to a mixin's functions. */
  readonly forwarded = new Set<string>();
  /** The calls by which initialisers reach their parents', each with its class and the key of the initialisers. */
  readonly relays = new Map<MethodCall, { readonly owner: LuaClass; readonly key: string }>();
  /** The members that served only the helper. */
  readonly spent = new Map<string, Closure>();
  maker: { readonly way: Way; readonly key: string; readonly isMethod: boolean } | undefined;
  /** The key of an empty initialiser that the root gets, so that all makers look alike. */
  emptyInitialiser: string | undefined;
  lastStep: Step;
  /** The table that its root descends from, if that has only a helper's functions, and so is no class. */
  base: { readonly table: Table; readonly statement: Statement } | undefined;
  /** Why the classes must stay as they are. */
  obstacle: string | undefined;
  /** Whether that is only a limit of the recipes. */
  blamesRecipes = false;

  constructor(
    /** The root's declaration, which names the family from one attempt to the next. */
    readonly origin: Step,
    readonly lesson: Lesson,
  ) {
    this.lastStep = origin;
  }
}

export class LuaClass {
  readonly own = new Map<string, Member>();
  readonly children: LuaClass[] = [];
  /** The steps that store each member. */
  readonly definitions = new Map<string, Step[]>();
  /** By side, the keys for which the helper's class may give something else than the plain one. */
  readonly doubts = new Map<Side, Set<string>>();
  /** The sides on which that goes for every key. */
  readonly darkSides = new Set<Side>();
  /** Keys that were in doubt only until the class got a member of its own. */
  readonly awaited = new Set<string>();
  /** Each recipe with the step after which it holds, and whether code may have run before that. */
  readonly recipes = new Map<Way, { readonly recipe: Recipe; readonly after: Step; readonly isLate: boolean }>();
  ways: readonly Way[] = [];
  /** Keys under which the class always has its parent. */
  parentKeys: Set<string> | undefined;
  /** Keys under which it has a table of the helper's. */
  readonly facets = new Set<string>();
  /** What a call of the class runs. */
  caller: Value;
  /** By their new keys, the constants that only the class has. */
  readonly constants = new Map<string, Scalar>();
  /** The keys that its recipes leave out. */
  readonly omitted = new Set<string>();
  /** Whether code may have run since it was declared. */
  isExposed = false;

  constructor(
    readonly handle: Table,
    readonly parent: LuaClass | undefined,
    readonly family: Family,
    readonly declaration: Declaration,
  ) {
    family.classes.push(this);
    parent?.children.push(this);
  }

  lookUp(key: string): Member {
    return this.own.get(key) ?? this.parent?.lookUp(key);
  }

  define(key: string, member: Member): void {
    if (member === undefined) this.own.delete(key);
    else this.own.set(key, member);
  }

  doubt(side: Side, key: string): void {
    this.doubts.set(side, (this.doubts.get(side) ?? new Set<string>()).add(key));
  }

  isInDoubt(side: Side, key: string): boolean {
    const isSpent = this.family.spent.has(key) && this.family.spent.get(key) === this.lookUp(key);
    const isOmitted = side === "instance" && this.omitted.has(key);
    return isSpent || isOmitted || this.darkSides.has(side) || this.doubts.get(side)?.has(key) === true;
  }

  descendsFrom(other: LuaClass | undefined): boolean {
    return this === other || this.parent?.descendsFrom(other) === true;
  }

  /** A recipe that shows what the instances are like. */
  get sample(): Recipe | undefined {
    return this.recipes.values().next().value?.recipe;
  }

  /** Whether a call of its maker can stand for a call of the class. */
  get isCallable(): boolean {
    return this.family.lesson.copiesMakers ? this.caller !== undefined : this.recipes.has("");
  }

  /** The recipe that its maker follows, if it has one. */
  get making(): ReturnType<LuaClass["recipes"]["get"]> {
    const making = this.family.maker && this.recipes.get(this.family.maker.way);
    return making?.recipe.isComplete && making.after.module === this.declaration.step.module ? making : undefined;
  }
}

/** The class and its ancestors. */
export function lineOf(owner: LuaClass): LuaClass[] {
  const line = [owner];
  for (const { parent } of line) if (parent) line.push(parent);
  return line;
}

/** What earlier attempts have shown that the cart needs of a family. */
export class Lesson {
  /** Why the family must stay as it is. */
  refusal: string | undefined;
  /** The helper's members that the cart reads. */
  readonly demands = new Map<string, Side>();
  /** The constants of a class that its instances must not inherit, each with the key that it gets. */
  readonly aliases = new Map<string, string>();
  /** Whether the cart can tell that the helper's fields are the instances' own. */
  seesFields = false;
  /** Whether a function that looked like a test of kinship must stay as it is. */
  keepsTests = false;
  /** Whether making an instance is more than a recipe can tell, so that each class gets a copy of the helper's code. */
  copiesMakers = false;
  /** Whether the cart takes a mixin's function from a class as a value, so that it must be the very same. */
  sharesMixins = false;
}

export class Lessons {
  attempts = 0;
  readonly families = new Map<Statement, Lesson>();
  /** The calls of classes, each with its family, and what else it may call. */
  readonly constructions = new Map<Call, { readonly family: Statement; readonly others: Others }>();
  /** Accesses such as `Class.static.key`, with the key in the middle. */
  readonly unwrapped = new Map<Index, string>();
  /** The statements that put a helper into a table from which the cart still reads it. */
  readonly entries = new Set<Statement>();
  /** The constructors of the registers into which a helper puts its classes, and which the cart reads. */
  readonly registers = new Set<Table["origin"]>();
  /** The statements that make a base of which the cart needs more than the helper's work. */
  readonly classBases = new Set<Statement>();
  /** The reads of `Class.key`, and the calls `tostring(Class)`, that must go by another key. */
  readonly aliased = new Map<Index | Call, string>();
  /** The variables of a helper's chunk that other modules now use, with their names as globals. */
  readonly shared = new Map<Variable, string>();
  /** What `type` gives for expressions that were passed over. */
  readonly kinds = new Map<Expression, string>();

  of(origin: Statement): Lesson {
    const lesson = this.families.get(origin) ?? new Lesson();
    this.families.set(origin, lesson);
    return lesson;
  }
}
