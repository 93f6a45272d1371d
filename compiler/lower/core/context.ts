/** The state of lowering one cart, one module of it, and one function. */

import { utf8Bytes } from "../../../runtime/lua/bytes.js";
import { CALL, READ, type Site, type SiteKind } from "../../../runtime/lua/sites.js";
import type { LuaClass } from "../../analysis/facts/classes.js";
import type { Facts, Signature } from "../../analysis/facts/facts.js";
import type { Module, Variable } from "../../analysis/source/program.js";
import type { Type } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { LONGEST_LINE } from "../../output/spelling.js";
import { isSameUnion } from "../../output/types.js";
import type {
  Assign,
  Block,
  Call,
  Expression,
  FunctionExpression,
  Goto,
  MethodCall,
  Statement,
} from "../../syntax/tree.js";
import { type Code, isSimple, reworded } from "./code.js";
import { Comments } from "./comments.js";
import { isReserved, NameScopes } from "./naming.js";
import { narrowedReads } from "./narrowing.js";
import { TypeNames } from "./type-names.js";
import { guardedReads } from "./type-tests.js";

/** A call that has run to its end. */
export interface Outcome {
  readonly code: Code;
  /** Nothing, a bare value, an array of that many, or `Results`. */
  readonly count: number | "many";
  /** For an array. */
  readonly signature?: Signature;
  /** For `Results`: an expression to use instead, that gives them as an array. */
  readonly array?: ts.Operand;
  /** For `Results`: what TypeScript takes the first for, if not for any value. */
  readonly leading?: ts.Union;
}

/** The ways into lowering. A construct reaches those inside it through these, so that no file imports its caller. */
export interface Visitors {
  expression(cx: Context, node: Expression, title?: string): Code;
  call(cx: Context, node: Call | MethodCall, wanted: number): Outcome;
  statement(cx: Context, node: Statement): void;
  function(cx: Context, node: FunctionExpression, title: string): ts.FunctionExpression;
}

export class CartContext {
  readonly types: TypeNames;
  /** The globals that the code reads or writes as fields of `_G`. */
  readonly globalFields = new Set<string>();
  private readonly constantCounts = new Map<string, number>();
  /** Every name that the cart's own variables may get. */
  private readonly ownNames = new Set<string>();

  constructor(
    readonly facts: Facts,
    readonly visitors: Visitors,
  ) {
    this.types = new TypeNames(facts);
    for (const name of facts.globalVariables.keys()) this.ownNames.add(name);
    for (const { scopes } of facts.cart.modules)
      for (const { name } of scopes.variables.values()) this.ownNames.add(name);
  }

  constantName(stem: string): string {
    const count = (this.constantCounts.get(stem) ?? 0) + 1;
    this.constantCounts.set(stem, count);
    return count === 1 ? `$${stem}` : `$${stem}$${count}`;
  }

  /** For something that the compiler adds. No Lua name has a `$`. */
  freeName(name: string): string {
    return this.ownNames.has(name) || isReserved(name) ? `${name}$` : name;
  }
}

/** A file of output, and what it takes from the runtime. */
export class Unit {
  /** Exported names, with the local name of each. */
  readonly imports = new Map<string, ts.Name>();
  usesGlobalsTable = false;

  constructor(readonly cart: CartContext) {}

  use(name: string): ts.Name {
    if (!this.imports.has(name)) this.imports.set(name, ts.name(this.cart.freeName(name)));
    return this.imports.get(name) as ts.Name;
  }
}

export interface Binding {
  readonly name: string;
  readonly declared: ts.Union;
}

export class ModuleContext extends Unit {
  readonly comments: Comments;
  readonly scopes = new NameScopes();
  readonly bindings = new Map<Variable | string, Binding>();
  /** What the variables of functions that nothing calls are taken to hold. */
  readonly guessed = new Map<Variable, Type>();
  /** The constants outside the chunk, by what they are for. */
  readonly prepared = new Map<string, ts.Declarator>();
  /** The statements that each `goto` becomes. */
  readonly jumps = new Map<Goto, () => ts.Statement[]>();
  /** The assignments that declare the globals that they set. */
  readonly declarations = new Set<Assign>();
  /** The members so far of each class that it declares. */
  readonly classes = new Map<LuaClass, ts.ClassMember[]>();
  /** Whether every local must have a declaration of its own, even one that nothing uses, or that counts a loop. */
  readonly showsLocals: boolean = false;
  /** As Lua's messages show it. */
  readonly file: string;

  constructor(
    cart: CartContext,
    readonly module: Module,
    readonly chunkName: string,
  ) {
    super(cart);
    this.comments = new Comments(module.chunk);
    this.file = module.loaded?.name ?? utf8Bytes(module.chunk.source.path);
  }

  /** Declares the JavaScript name of a local. */
  nameFor(variable: Variable, mayHide: boolean): string {
    return this.scopes.declare(variable.name, mayHide);
  }

  /** A constant that is evaluated once for each `stem` and `detail`. Its `$` keeps it apart from the cart's own names. */
  prepare(stem: string, detail: string, make: () => ts.Operand): ts.Name {
    const purpose = `${stem} ${detail}`;
    const constant = this.prepared.get(purpose) ?? ts.declarator(this.cart.constantName(stem), undefined, make());
    this.prepared.set(purpose, constant);
    return ts.name(constant.name);
  }
}

/** It gets a label if a jump needs one. */
export interface Loop {
  label: string | undefined;
}

type LoopHead = Omit<ts.For, "body"> | Omit<ts.ForOf, "body">;

export class Context {
  readonly facts: Facts;
  readonly types: TypeNames;
  readonly signature: Signature;
  readonly narrowedReads: ReturnType<typeof narrowedReads>;
  readonly guardedReads: ReturnType<typeof guardedReads>;
  /** The statements so far of the innermost open block. */
  statements: ts.Statement[] = [];
  /** Where the Lua statement that is being lowered starts. */
  position: number | undefined = undefined;
  /** The JavaScript loops that are open, innermost last. */
  readonly loops: Loop[] = [];
  /** Those of them that are Lua's. */
  readonly luaLoops: Loop[] = [];
  /** Where the outermost of the open loops starts, and the statements that come before it. */
  outermostLoop: { readonly start: number; readonly before: ts.Statement[] } | undefined = undefined;
  /** How many of the functions that it is in, or is, are lowered twice. */
  twinDepth: number;
  /** For the blocks that a generator may take over: lowers that, and says whether it leaves nothing else to do. */
  readonly handOvers = new Map<Block, () => boolean>();
  /** Counts the operations lowered so far that may run the cart's code or change its state. */
  effects = 0;
  /** The parts of long chains that have been evaluated already. */
  readonly evaluated = new Map<Expression, Code>();
  /** The types of the first values of its `return`s so far. */
  readonly returned: ts.Union[] = [];
  /** The name of the `...` parameter. */
  varargs = "";
  private readonly temporaries: { readonly names: string[]; inUse: number; readonly declared: ts.Union }[] = [];
  private counter = 0;

  constructor(
    readonly module: ModuleContext,
    readonly node: FunctionExpression,
    /** As a traceback names the function. */
    readonly title: string,
    /** Absent for a chunk. */
    readonly outer?: Context,
    readonly isGenerator = module.cart.facts.isGenerator(node),
  ) {
    this.facts = module.cart.facts;
    this.types = module.cart.types;
    this.signature = this.facts.signatureOf(node);
    this.twinDepth = outer?.twinDepth ?? 0;
    this.narrowedReads = narrowedReads(node);
    this.guardedReads = guardedReads(this.facts, node, this.narrowedReads);
  }

  /** The first value of an expression. `title` names it in tracebacks, if it is a function. */
  expression(node: Expression, title?: string): Code {
    return this.module.cart.visitors.expression(this, node, title);
  }

  call(node: Call | MethodCall, wanted: number): Outcome {
    return this.module.cart.visitors.call(this, node, wanted);
  }

  statement(node: Statement): void {
    this.module.cart.visitors.statement(this, node);
  }

  function(node: FunctionExpression, title: string): ts.FunctionExpression {
    return this.module.cart.visitors.function(this, node, title);
  }

  use(name: string): ts.Name {
    return this.module.use(name);
  }

  /** A call of the runtime that cannot fail. */
  helper(name: string, ...args: ts.Operand[]): ts.Call {
    return ts.call(this.use(name), args);
  }

  /** A function that was copied from a class helper still fails in the helper's file. */
  private fileOf(): string {
    return this.node.file ?? this.outer?.fileOf() ?? this.module.file;
  }

  site(line: number, operands: readonly string[] = [], kind: SiteKind = CALL): Site {
    return { kind, file: this.fileOf(), line, owner: this.title, operands };
  }

  /** The site of a property read that fails on nil, with Lua's own message if that is not about indexing. */
  readSite(line: number, description: string, message?: string): Site {
    return this.site(line, message === undefined ? [description] : ["", message], READ);
  }

  /** Whether the cart has this stretch on one line. */
  isOneLine(start: number, end = Infinity): boolean {
    return end - start < LONGEST_LINE && !this.module.module.chunk.source.text.slice(start, end).includes("\n");
  }

  add(statement: ts.Statement): void {
    this.statements.push(statement.kind === "comment" ? statement : { position: this.position, ...statement });
  }

  /** Gathers the statements of a block. */
  block(lower: () => void): ts.Statement[] {
    const { statements: outer, position } = this;
    const inner: ts.Statement[] = [];
    this.statements = inner;
    this.module.scopes.within(lower);
    this.statements = outer;
    this.position = position;
    return inner;
  }

  /** A name that no other in this function has. */
  fresh(stem = ""): string {
    return `${stem}$${++this.counter}`;
  }

  /** A variable for use within the current statement. */
  temporary(declared: ts.Union): string {
    let pool = this.temporaries.find((other) => isSameUnion(other.declared, declared));
    if (pool === undefined) {
      pool = { names: [], inUse: 0, declared };
      this.temporaries.push(pool);
    }
    if (pool.inUse === pool.names.length) pool.names.push(this.fresh());
    return pool.names[pool.inUse++];
  }

  releaseTemporaries(): void {
    for (const pool of this.temporaries) pool.inUse = 0;
  }

  temporaryDeclarations(): ts.Statement[] {
    return this.temporaries.flatMap(({ names, declared }) => names.map((name) => ts.variable("let", name, declared)));
  }

  /** Evaluates it in the first expression, and repeats it in the second. */
  saved(code: Code): [first: Code, again: Code] {
    const savedAs = code.savedAs ?? this.temporary(code.declared);
    const variable = ts.name(savedAs);
    const first = code.savedAs === undefined ? { ...reworded(code, ts.assignment(variable, code)), savedAs } : code;
    return [first, reworded(code, variable)];
  }

  shared(code: Code): [first: Code, again: Code] {
    return isSimple(code) ? [code, code] : this.saved(code);
  }

  /** Evaluates it now, in a statement of its own. */
  constant(code: Code, stem = ""): Code {
    const name = this.fresh(stem);
    this.add(ts.variable("const", name, code.declared, code));
    return reworded(code, ts.name(name));
  }

  /** Also says whether what was lowered may run the cart's code. */
  watching<T>(lower: () => T): [result: T, hasEffects: boolean] {
    const before = this.effects;
    const result = lower();
    return [result, this.effects > before];
  }

  jump(kind: ts.Jump["kind"], loop: Loop): ts.Jump {
    if (loop === this.loops.at(-1)) return { kind };
    loop.label ??= this.fresh("loop");
    return { kind, label: loop.label };
  }

  loop(head: LoopHead, isLuaLoop: boolean, lowerBody: (loop: Loop) => void): void {
    const loop: Loop = { label: undefined };
    this.outermostLoop ??= { start: this.position ?? 0, before: this.statements };
    this.loops.push(loop);
    if (isLuaLoop) this.luaLoops.push(loop);
    const body = this.block(() => lowerBody(loop));
    if (isLuaLoop) this.luaLoops.pop();
    this.loops.pop();
    if (this.loops.length === 0) this.outermostLoop = undefined;
    this.add({ ...head, label: loop.label, body });
  }
}
