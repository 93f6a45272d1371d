/**
 * Goes through the top level of each chunk in the order of loading. What cannot be run exactly is passed over: the flow
 * analysis must show later that no such code touches what the classes were made from.
 */
import { VALUES } from "../../analysis/library/catalogue.js";
import type { Cart, Module, Variable } from "../../analysis/source/program.js";
import {
  type Expression,
  type Index,
  isCall,
  type Name,
  type Statement,
  type StringLiteral,
} from "../../syntax/tree.js";
import { Declarations, holderOf } from "./declarations.js";
import { Closure, giveUp, Opaque, type Scope, SECRET, Table, Trace, type Value } from "./exact/heap.js";
import { Interpreter } from "./exact/interpreter.js";
import { installLibrary } from "./exact/library.js";
import { Inspector } from "./inspector.js";
import { isPath, mayReturn, sureImports } from "./loading.js";
import { type Lessons, type LuaClass, Step } from "./model.js";
import type { Outline } from "./outline.js";
import { Probes } from "./probes.js";
import { isIdentifier } from "./spelling.js";
import type { Use } from "./supplies.js";

const FUEL = 50_000;
/** A loop at the top level mostly does the program's work. */
const FUEL_FOR_A_LOOP = 2000;
const SPELLED_OUT = ["nil", "boolean", "integer", "float", "string", "function"];

export class SetUp {
  readonly lua = new Interpreter();
  readonly inspector = new Inspector(new Probes(this.lua));
  readonly steps: Step[] = [];
  readonly stepOf = new Map<Trace, Step>();
  readonly declarations: Declarations;
  /** The variables of the chunks. */
  readonly cells = new Map<Variable | undefined, Table>();
  /** The stores into classes, each with the key in the middle if it is like `Class.static.key`. */
  readonly stores = new Map<Index, string | undefined>();
  /** The traces that only give a new class its name. */
  readonly bindings = new Set<Trace>();
  private readonly results = new Map<Module, { value: Value; trace?: Trace } | "running">();

  private wanted: Module | undefined;

  constructor(
    readonly cart: Cart,
    readonly lessons: Lessons,
    private readonly outline: Outline,
  ) {
    this.declarations = new Declarations(cart, lessons, this.inspector, this.stepOf, outline);

    const byName = new Map<Value, Module>(cart.modules.map((module) => [module.requireNames[0], module]));
    installLibrary(this.lua, ([name]) => this.require(typeof name === "string" ? byName.get(name) : undefined));
    for (const module of cart.modules) this.runChunk(module);
  }

  /** The chunk's variables and the globals that a statement can name, with their values. */
  rootsAt({ module, statement }: Step): [Name, Value][] {
    const { cells, lua, cart } = this;
    const variables = [...new Set(module.scopes.variables.values())];
    const countOf = (name: Value): number => variables.filter((variable) => variable.name === name).length;
    const locals = variables
      .filter(
        (each) =>
          cells.has(each) &&
          each.declaration.end <= statement.start &&
          each.writes.length === 0 &&
          countOf(each.name) === 1,
      )
      .map((variable): [Name, Value] => [variable.declaration, cells.get(variable)?.peek(0)]);
    const globals = lua.globals.keys().flatMap((key): [Name, Value][] => {
      const writes = cart.modules.flatMap(({ scopes }) => scopes.globals.get(key as string)?.writes ?? []);
      return writes.length === 1 && countOf(key) === 0 ? [[writes[0], lua.globals.peek(key)]] : [];
    });
    return [...locals, ...globals];
  }

  private require(module: Module | undefined): readonly Value[] {
    const result = module && this.results.get(module);
    if (result === undefined) this.wanted = module;
    if (typeof result !== "object") return giveUp();
    this.lua.trace.required.add(module as Module);
    if (result.trace) this.lua.trace.sources.add(result.trace);
    return [result.value, SECRET];
  }

  private runChunk(module: Module): void {
    if (this.results.has(module)) return;
    this.results.set(module, "running");
    const statements = this.outline.statementsOf(module);
    const runsOnce =
      module.requireNames.length + +(module === this.cart.main) === 1 &&
      module.dofileNames.length === 0 &&
      !module.loaded;
    let scope: Scope | undefined = runsOnce
      ? { module, varargs: [module.requireNames[0] ?? SECRET, SECRET] }
      : undefined;
    let result: { value: Value; trace?: Trace } = { value: true };
    for (const statement of statements) {
      const step = new Step(module, statement);
      this.steps.push(step);
      if (statement.kind !== "return" && mayReturn(statement)) scope = undefined;
      if (scope !== undefined && statement.kind !== "return") scope = this.runStep(step, scope);
      else if (scope !== undefined && statement.kind === "return")
        result = this.runReturn(step, scope, statement.values);
    }
    this.inspector.checkpoint();
    this.results.set(module, scope === undefined ? { value: SECRET } : result);
  }

  private runReturn(step: Step, scope: Scope, values: readonly Expression[]): { value: Value; trace?: Trace } {
    this.inspector.checkpoint();
    const use = this.attempt(step, () => this.lua.one(this.lua.list(scope, values)));
    if (use && this.keeps(use)) return { value: use.value ?? true, trace: use.trace };
    this.passOver(step, scope);
    return { value: SECRET };
  }

  /** The value of a field of a table, or of a class. Only its spelling matters, unless it names a table or function. */
  private member(step: Step, scope: Scope, node: Expression, followsPaths: boolean): Value {
    const { lua } = this;
    if (SPELLED_OUT.includes(node.kind)) return lua.value(scope, node);
    const isNegative = node.kind === "unary" && SPELLED_OUT.includes(node.operand.kind);
    const trace = new Trace();
    const { length } = step.skipped;
    const isTried = node.kind === "table" || isNegative || (followsPaths && isPath(this.cart, node));
    const outcome = isTried ? lua.attempt(trace, FUEL, () => lua.value(scope, node)) : undefined;
    const value = outcome?.value;
    if (
      outcome &&
      trace.writes.length === 0 &&
      !trace.touchesPrivate &&
      (isNegative ||
        (node.kind === "name" && VALUES.has(node.name) && typeof value === "number") ||
        value instanceof Table ||
        value instanceof Closure)
    ) {
      this.stepOf.set(trace, step);
      if (followsPaths) lua.trace.sources.add(trace);
      for (const module of trace.required) lua.trace.required.add(module);
      return value;
    }
    trace.undo();
    step.skipped.splice(length, Infinity, node);
    return new Opaque(node, this.lessons.kinds.get(node));
  }

  /** Runs part of a statement, after any modules that it turns out to need. */
  private attempt<T>(step: Step, run: () => T): (Use & { readonly value: T }) | undefined {
    const isLoop = "body" in step.statement && step.statement.kind !== "do";
    for (;;) {
      const [trace, seen] = [new Trace(), new Map<Expression, Value>()];
      const saw = (node: Expression, value: Value): void => void seen.set(node, value);
      const field = (scope: Scope, node: Expression): Value => {
        const value = this.member(step, scope, node, true);
        saw(node, value);
        return value;
      };
      this.lua.hooks = { saw, field };
      this.wanted = undefined;
      step.skipped.length = 0;
      const outcome = this.lua.attempt(trace, isLoop ? FUEL_FOR_A_LOOP : FUEL, run);
      if (this.wanted === undefined && outcome && this.isTimely(step, trace))
        return { step, trace, seen, paths: this.pathsAmong(seen), value: outcome.value };
      if (outcome) trace.undo();
      if (this.wanted === undefined) return undefined;
      this.inspector.checkpoint();
      this.runChunk(this.wanted);
    }
  }

  private pathsAmong(seen: Use["seen"]): Use["paths"] {
    return [...seen].filter(
      (entry): entry is [Expression, Table] => entry[1] instanceof Table && isPath(this.cart, entry[0]),
    );
  }

  /** A module that may run at any time must do the same whenever it does. */
  private isTimely({ module }: Step, { reads, writes }: Trace): boolean {
    if (!this.outline.unpunctual.has(module)) return true;
    const homeOf = (trace: Trace | undefined): Module | undefined => trace && this.stepOf.get(trace)?.module;
    const isSettled = ([table, key]: (typeof reads)[number]): boolean => {
      const writer = homeOf(table.slots.get(key)?.writer);
      return table.isPrivate || writer === undefined || writer === module || writer === homeOf(table.maker);
    };
    return (
      reads.every(isSettled) &&
      writes.every(([table, key]) => table.isPrivate || key instanceof Table || homeOf(table.maker) === module)
    );
  }

  private note({ step, trace }: Use): void {
    step.traces.push(trace);
    this.stepOf.set(trace, step);
  }

  /** Keeps an evaluation that has had nothing to do with the insides of a class. */
  private keeps(use: Use): boolean {
    if (use.trace.touchesPrivate) {
      use.trace.undo();
      return false;
    }
    this.note(use);
    this.inspector.noteWrites(use.trace);
    return true;
  }

  private passOver(step: Step, scope: Scope): Scope {
    const { statement } = step;
    for (const call of sureImports(this.cart, statement)) this.runChunk(this.cart.imports.get(call) as Module);
    const names = statement.kind === "local" ? statement.names : [];
    return (
      this.lua.attempt(new Trace(), FUEL, () =>
        this.lua.declare(
          scope,
          names,
          names.map(() => SECRET),
        ),
      )?.value ?? scope
    );
  }

  private runStep(step: Step, outer: Scope): Scope {
    const { statement } = step;
    if (this.storesMembers(step, outer)) return outer;
    if (statement.kind !== "localFunction") this.inspector.checkpoint();
    const scope = this.declares(step, outer) ?? this.runPlainly(step, outer, statement);
    for (let inner = scope; inner !== outer && inner.cell; inner = inner.outer as Scope)
      this.cells.set(inner.cell.variable, inner.cell);
    return scope;
  }

  private runPlainly(step: Step, scope: Scope, statement: Statement): Scope {
    const use = this.attempt(step, () => this.lua.statement(scope, statement));
    const declared = use && statement.kind === "callStatement" ? this.declaresGlobal(use) : undefined;
    if (declared !== undefined) return declared === "refused" ? this.passOver(step, scope) : scope;
    const changesClass = statement.kind === "callStatement" && use?.trace.writes.some(([{ isPrivate }]) => isPrivate);
    if (
      use &&
      changesClass &&
      use.trace.required.size <= sureImports(this.cart, statement).length &&
      this.declarations.change(use)
    ) {
      this.note(use);
      return scope;
    }
    return use && this.keeps(use) ? ((use.value as Scope | undefined) ?? scope) : this.passOver(step, scope);
  }

  /** For a helper that itself stores the class under the name that it is given. */
  private declaresGlobal(use: Use): LuaClass | "refused" | undefined {
    const { lua } = this;
    const { step, trace } = use;
    const stores = trace.writes.filter(([table]) => table === lua.globals);
    const [, name, old] = stores[0] ?? [];
    const handle = lua.globals.peek(name);
    const isNamed = stores.length === 1 && typeof name === "string" && isIdentifier(name) && old === undefined;
    if (
      !isNamed ||
      !this.isFresh(use, handle) ||
      [...step.module.scopes.variables.keys()].some((other) => other.name === name)
    )
      return undefined;
    const { start, line } = step.statement;
    const owner = this.declarations.declare(use, { kind: "name", name, start, end: start, line }, handle, () =>
      this.rootsAt(step),
    );
    if (owner === "refused") trace.undo();
    if (typeof owner !== "object") return owner;
    trace.writes.splice(trace.writes.indexOf(stores[0]), 1);
    this.note(use);
    return owner;
  }

  /** Whether a function has just made the table, and it may be a class. */
  private isFresh({ step, trace }: Use, value: Value): value is Table {
    if (!(value instanceof Table) || value.maker !== trace) return false;
    const isLinked = (value.meta ?? value.peek("__index")) !== undefined || this.outline.isGivenMethods(step.statement);
    return isLinked && trace.ran.size > 0 && trace.required.size <= sureImports(this.cart, step.statement).length;
  }

  private declares(step: Step, scope: Scope): Scope | undefined {
    const { lua } = this;
    const { statement } = step;
    const holder = holderOf(step);
    const call = holder && "values" in statement ? statement.values[0] : undefined;
    if (!holder || !call || !isCall(call) || !isPath(this.cart, holder) || isPath(this.cart, call)) return undefined;
    const place = statement.kind === "local" ? undefined : this.attempt(step, () => lua.place(scope, holder));
    const table = place?.value[0];
    if (
      statement.kind === "assign" &&
      (!(table instanceof Table) || table.isPrivate || table.meta || place?.trace.touchesPrivate)
    )
      return undefined;
    const use = this.attempt(step, () => lua.value(scope, call));
    if (use === undefined) return undefined;
    const { value: handle, trace } = use;
    const owner = this.isFresh(use, handle)
      ? this.declarations.declare(use, holder, handle, () => this.rootsAt(step))
      : undefined;
    if (typeof owner !== "object") trace.undo();
    if (typeof owner !== "object") return owner && this.passOver(step, scope);
    this.note(use);
    const binding = { ...use, trace: place?.trace ?? new Trace() };
    const bind = (): Scope | undefined =>
      place
        ? void lua.rawSet(...place.value, handle)
        : lua.declare(scope, [holder as typeof holder & { kind: "name" }], [handle]);
    const inner = lua.attempt(binding.trace, FUEL, bind)?.value;
    this.keeps(binding);
    this.bindings.add(binding.trace);
    owner.family.evidence.add(binding.trace);
    return inner ?? scope;
  }

  /** The class that a store goes to, directly or through a table of the helper's. */
  private receiverOf(
    step: Step,
    scope: Scope,
    { object }: Index,
  ): { owner: LuaClass; use: Use; facet?: string } | undefined {
    const inner =
      object.kind === "index" && object.key.kind === "string"
        ? ([object.object, object.key.value] as const)
        : undefined;
    for (const [node, facet] of [[object, undefined] as const, ...(inner ? [inner] : [])]) {
      const use = this.attempt(step, () => this.lua.value(scope, node));
      use?.trace.undo();
      const owner = use && !use.trace.touchesPrivate ? this.inspector.classes.get(use.value) : undefined;
      if (use && owner?.declaration.step.module === step.module && (facet === undefined || owner.facets.has(facet)))
        return { owner, use, facet };
    }
    return undefined;
  }

  private storesMembers(step: Step, scope: Scope): boolean {
    const { lua, inspector } = this;
    const { statement } = step;
    if (inspector.classes.size === 0 || statement.kind !== "assign") return false;
    const { targets, values } = statement;
    const stores = targets.flatMap((target) => {
      const isMember = target.kind === "index" && isPath(this.cart, target);
      const receiver = isMember ? this.receiverOf(step, scope, target) : undefined;
      return isMember && receiver ? [{ ...receiver, target, key: (target.key as StringLiteral).value }] : [];
    });
    const keys = new Set(stores.map(({ key }) => key));
    const isOneClass = stores.every(({ owner }) => owner === stores[0].owner);
    if (keys.size !== targets.length || values.length !== targets.length || !isOneClass) return false;
    const [{ owner }] = stores;
    const given = this.attempt(step, () =>
      values.map((node, at) => this.member(step, scope, node, stores[at].key === "__index")),
    );
    if (given === undefined) return false;
    const skipped = [...step.skipped];
    if (skipped.length > 0) inspector.checkpoint();
    for (const call of skipped.flatMap((part) => sureImports(this.cart, part)))
      this.runChunk(this.cart.imports.get(call) as Module);
    const stored = this.attempt(step, () => {
      for (const [at, { facet, key }] of [...stores.entries()].reverse())
        lua.store(facet ? lua.index(owner.handle, facet) : owner.handle, key, given.value[at]);
    });
    if (stored === undefined) return false;
    step.skipped.push(...skipped);
    step.owner = owner;
    for (const use of [...stores.map((store) => store.use), given, stored]) {
      this.note(use);
      owner.family.evidence.add(use.trace);
    }
    for (const table of stored.trace.made) table.isPrivate = true;
    inspector.noteWrites(stored.trace);
    for (const [at, { target, facet, key }] of stores.entries()) {
      this.stores.set(target, facet);
      if (key !== "__index" || given.value[at] !== owner.handle)
        this.declarations.store(step, owner, key, given.value[at]);
    }
    return true;
  }
}
