/** The Lua classes that become `class` declarations, and what each piece of the cart's code does for them. */
import type {
  Assign,
  Binary,
  Call,
  Expression,
  FunctionExpression,
  Index,
  Local,
  MethodCall,
  Name,
  Statement,
  SyntaxNode,
  TableConstructor,
  Unary,
} from "../../syntax/tree.js";
import type { Module, Variable } from "../source/program.js";
import type { TableSite } from "../values/objects.js";
import type { Type } from "../values/types.js";

export type AnyCall = Call | MethodCall;

/** A call that gives a table a metatable, and does nothing else. */
export interface Link {
  readonly call: AnyCall;
  readonly object: Expression;
  readonly meta: Expression;
  /** The function of the cart that does it, unless the call is of `setmetatable` itself. */
  readonly adopter?: FunctionExpression;
  /** Whether that function also makes the metatable its own `__index`. */
  readonly isIndexed?: boolean;
}

/** A table that a chunk makes once and gives a name. */
export interface NamedTable {
  readonly site: TableSite;
  readonly module: Module;
  readonly statement: Local | Assign;
  readonly holder: Name | Index;
  /** The local that is never seen to hold anything else, if the holder is one. */
  readonly variable: Variable | undefined;
  readonly table: TableConstructor;
  /** What the holder is given: the table, or the call around it. */
  readonly value: Expression;
  /** What it gets for a metatable. `statement` is set if that happens in a statement of its own. */
  link?: Link & { readonly statement?: Statement };
  readonly definitions: Definition[];
}

/** A field that a table gets in its constructor, or from a plain store in the body of its chunk. */
export interface Definition {
  readonly key: string;
  readonly value: Expression;
  /** Absent for a field of the constructor. */
  readonly statement?: Assign;
  /** Whether something may read the field before this has run. */
  readonly isEarly: boolean;
  /** Whether some of the cart's code may run between the making of the table and this. */
  readonly isLate?: boolean;
}

export interface LuaClass extends NamedTable {
  readonly parent: LuaClass | undefined;
  /** What gives the parent where the class is declared, unless that has to be named. */
  readonly parentNode: Expression | undefined;
  readonly children: LuaClass[];
  readonly family: Family;
  /** The metatable of its instances, if that is a table of its own with a name. */
  carrier?: NamedTable;
}

/** A class with all that descend from it. They keep their form, or lose it, together. */
export interface Family {
  /** Parents first. */
  readonly classes: LuaClass[];
  readonly allocations: Allocation[];
  /** Whether a table may become one of its instances after it is made, or an instance change its class. */
  hasConverts?: boolean;
  /** Why its classes stay tables. */
  obstacle?: Obstacle;
}

export interface Obstacle {
  readonly reason: string;
  readonly node?: SyntaxNode;
}

export function obstruct({ family }: LuaClass, reason: string, node?: SyntaxNode): void {
  family.obstacle ??= { reason, node };
}

/** A table constructor whose tables get a class before anything can tell that they had none. */
export interface Allocation {
  readonly table: TableConstructor;
  readonly call: AnyCall;
  /** An expression that gives just the tables that are made here. */
  readonly value: Expression;
  readonly classes: readonly LuaClass[];
  /** What gives the class, unless that has to be named. */
  readonly target: Expression | undefined;
  readonly owner: FunctionExpression;
  /** The local that holds the table, where `setmetatable` comes in a later statement, and that statement. */
  readonly late?: { readonly local: Local; readonly statement: Statement };
}

/** A call of `setmetatable` that gives a class to a table which is there already, such as a copy or a loaded save. */
export interface Conversion extends Link {
  readonly classes: readonly LuaClass[];
  /** What gives the class, unless that has to be named. */
  readonly target: Expression | undefined;
  /** Whether it may give nil, or the metatable of some other table, in place of a class. */
  readonly isLoose: boolean;
}

/** A function of the cart that becomes a constructor. */
export interface Constructor {
  readonly owner: LuaClass;
  readonly node: FunctionExpression;
  /** The variable that becomes `this`. */
  readonly self: Variable | undefined;
  /** 1 if its first parameter holds the object or the class, which a constructor is not passed. */
  readonly skipped: number;
  /** Whether it has to start with a `super()` that the cart does not spell. */
  readonly needsSuper: boolean;
}

/** A call that becomes `new` or `super`. */
export interface Construction {
  readonly classes: readonly LuaClass[];
  /** Gives the class; absent for `super`. */
  readonly target: Expression | undefined;
  /** One of the constructors that it may run, if it runs any. They share a signature. */
  readonly callee: Constructor | undefined;
  readonly args: readonly Expression[];
  /** How many values the maker hands on, if that number is fixed. */
  readonly count?: number;
}

/** What one key means from the highest class that has or uses it down. Its siblings may mean something else. */
export interface Member {
  readonly key: string;
  readonly top: LuaClass;
  readonly isEvent: boolean;
  /**
   * A `method` takes its object as `this`. A `function` sits on the prototype too, but takes it as an argument, so it
   * can be a value. A `shared` value is assigned to the prototype. The static forms are on the class alone.
   */
  form: "method" | "function" | "shared" | "static method" | "static function" | "static";
  /** The functions that are written in the bodies of classes, for the forms that have them. */
  readonly functions: Map<LuaClass, FunctionExpression>;
  /** For a metamethod: the plain name that it gets, if no table of the family may have that key. */
  word?: string;
  /** Whether overriding it needs no common signature, because no call can reach both functions. */
  isSeparable?: boolean;
  /** Whether the definitions of a value can be the initialisers of fields. */
  isInitialised?: boolean;
  /** Set where an instance may clear it. The field then takes the inherited value if that never changes, or else goes. */
  clearing?: "restores" | "deletes";
}

export interface FieldPlan {
  readonly key: string;
  readonly type: Type;
  /** The tables that hold it. */
  readonly sites: readonly TableSite[];
  readonly isOptional: boolean;
  readonly isStatic: boolean;
  readonly isRedeclared: boolean;
  /** Whether every instance starts with it as nil, so that storing it later keeps the engine's hidden class. */
  readonly isReserved: boolean;
}

/** A method that a class calls or is asked for, and leaves to its subclasses. */
export interface MethodPlan {
  readonly member: Member;
  /** One of the functions that it may be. */
  readonly node: FunctionExpression;
  /** Whether every instance has it. */
  readonly isAbstract: boolean;
}

export type Role =
  | { readonly kind: "classes"; readonly classes: readonly LuaClass[] }
  /** `local Menu, Play`, which leaves some of its names to classes that come later. */
  | { readonly kind: "forward"; readonly local: Local; readonly classes: readonly LuaClass[] }
  | { readonly kind: "carrier"; readonly owner: LuaClass }
  | { readonly kind: "member"; readonly owner: LuaClass; readonly definition: Definition }
  /** A `do` with part of a class in it. Its locals join those of the chunk, where the methods can see them. */
  | { readonly kind: "open" }
  /** The declaration of the class has done its work. */
  | { readonly kind: "nothing" }
  /** In a constructor: makes the object from a table constructor, or has the parent make it. */
  | { readonly kind: "birth"; readonly owner: LuaClass; readonly table: TableConstructor }
  | { readonly kind: "super"; readonly call: AnyCall }
  | { readonly kind: "leave" }
  /** `local x = setmetatable({ ... }, C)`, or the table alone where `setmetatable` follows. */
  | { readonly kind: "local"; readonly local: Local; readonly allocation: Allocation };

/** What an index does to classes or to their instances. */
export interface ClassAccess {
  readonly key: string;
  /** The classes of the instances, each the nearest that covers those of its family; or the classes that are indexed. */
  readonly classes: readonly LuaClass[];
  /** `mixed` may also meet other values. */
  readonly target: "instance" | "class" | "mixed";
}

export type Reflection = "getmetatable" | "type" | "rawget";

export type Operation = Binary | Unary;

/** What the runtime's generic code may look for in a metatable: the class that defines a metamethod, or a `__name`. */
export type Handlers = ReadonlyMap<string, LuaClass | string>;

/** All that lowering needs to know. It lists only the classes that keep their form. */
export interface Classes {
  /** Parents first. */
  readonly all: readonly LuaClass[];
  /** The tables that look like classes and stay tables. Each has an obstacle in its family. */
  readonly refused: readonly LuaClass[];
  /** By the sites of their own tables, and of the metatables that they stand for. */
  readonly tables: ReadonlyMap<TableSite, LuaClass>;
  /** The classes that the tables of a site may be direct instances of. */
  readonly instances: ReadonlyMap<TableSite, readonly LuaClass[]>;
  readonly roles: ReadonlyMap<Statement, Role>;
  readonly accesses: ReadonlyMap<Index, ClassAccess>;
  /** The reads and stores of classes under computed keys. */
  readonly computed: ReadonlySet<Index>;
  /** By their `top`. */
  readonly members: ReadonlyMap<LuaClass, ReadonlyMap<string, Member>>;
  readonly constructors: ReadonlyMap<LuaClass, Constructor>;
  readonly constructions: ReadonlyMap<AnyCall, Construction>;
  /** By their calls of `setmetatable`, in the families that keep their makers. */
  readonly allocations: ReadonlyMap<AnyCall, Allocation>;
  readonly conversions: ReadonlyMap<AnyCall, Conversion>;
  /** The tables that are converted before anything sees them, with what gives their class. They can start with it. */
  readonly earlyBirths: ReadonlyMap<TableConstructor, Expression>;
  /** For a family that keeps its makers, if all instances start with the same fields: a model for its constructor. */
  readonly records: ReadonlyMap<Family, TableConstructor>;
  /** The variables that become `this`. */
  readonly selves: ReadonlyMap<Variable, LuaClass>;
  /** The operators that always call a method of their first operand, with its key. */
  readonly operations: ReadonlyMap<Operation, Member>;
  readonly handlers: ReadonlyMap<LuaClass, Handlers>;
  readonly reflections: ReadonlyMap<AnyCall, Reflection>;
  readonly fields: ReadonlyMap<LuaClass, readonly FieldPlan[]>;
  readonly promises: ReadonlyMap<LuaClass, readonly MethodPlan[]>;
  /** The classes that are made instances of. */
  readonly made: ReadonlySet<LuaClass>;
  /** The families whose instances show the cart their keys. */
  readonly walked: ReadonlySet<Family>;
  /** The functions that must share a signature. */
  readonly kin: readonly (readonly FunctionExpression[])[];
  /** The tables that must share a shape, since one read may find a number in any of them. */
  readonly together: readonly (readonly TableSite[])[];
}

/** The class and its ancestors, nearest first. */
export function lineOf(owner: LuaClass | undefined): LuaClass[] {
  const line: LuaClass[] = [];
  for (let next = owner; next !== undefined; next = next.parent) line.push(next);
  return line;
}

export function subtreeOf(owner: LuaClass): LuaClass[] {
  const all = [owner];
  for (const next of all) all.push(...next.children);
  return all;
}

export function descends(owner: LuaClass, from: LuaClass): boolean {
  return lineOf(owner).includes(from);
}

/** For each family, the nearest class that all of these from it descend from. */
export function commonBases(classes: Iterable<LuaClass>): LuaClass[] {
  const bases = new Map<Family, LuaClass>();
  for (const owner of classes) {
    let base = bases.get(owner.family) ?? owner;
    while (!descends(owner, base)) base = base.parent as LuaClass;
    bases.set(owner.family, base);
  }
  return [...bases.values()];
}

/** The nearest class, from this one up, that has an entry. */
export function nearestIn(
  entries: { has(owner: LuaClass): boolean },
  from: LuaClass | undefined,
): LuaClass | undefined {
  return lineOf(from).find((owner) => entries.has(owner));
}

/** Whether its functions take their first argument as `this`. */
export function isBound(member: Member | undefined): boolean {
  return member?.form === "method" || member?.form === "static method";
}

export function hasStaticFunctions({ form }: Member): boolean {
  return form === "static function" || form === "static method";
}

export function memberIn({ members }: Pick<Classes, "members">, owner: LuaClass, key: string): Member | undefined {
  let member: Member | undefined;
  for (let next: LuaClass | undefined = owner; next && !member; next = next.parent)
    member = members.get(next)?.get(key);
  return member;
}

/** What every JavaScript function has, and so every class. */
export const FUNCTION_PROPERTIES = ["apply", "arguments", "bind", "call", "caller", "length", "name", "prototype"];

const EVENTS =
  /^__(?:add|sub|mul|div|mod|pow|unm|idiv|band|bor|bxor|shl|shr|bnot|concat|len|eq|lt|le|call|close|tostring|pairs)$/;
const OTHER_META_KEYS = /^__(?:index|newindex|gc|mode|metatable)$/;

/** Whether the key is that of a metamethod that can be a method. */
export function isEvent(key: string): boolean {
  return EVENTS.test(key);
}

/** Whether the key gives a metatable some behaviour. */
export function isMetaKey(key: string): boolean {
  return isEvent(key) || OTHER_META_KEYS.test(key);
}
