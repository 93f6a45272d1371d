/**
 * A guess at a cart's tables and classes from its text. The flow knows only values that arrive, but code is edited before
 * anything calls it, and the flow may lose track in a class helper. A guess here is never a finding.
 */
import { GLOBALS } from "../analysis/source/names.js";
import type { Variable } from "../analysis/source/program.js";
import { contains } from "../check/outline.js";
import type { TypeSyntax } from "../syntax/annotation-types.js";
import {
  argumentsOf,
  type Block,
  type Call,
  type Expression,
  type FunctionExpression,
  isCall,
  type MethodCall,
} from "../syntax/tree.js";
import { Declared, type DeclaredClass } from "./declared.js";
import { nameOf, type Spellings, type Store } from "./spellings.js";
import { functionsAmong, holdersOf, homesOf, Thing, type Things } from "./things.js";

const MOST_ROUNDS = 8;
/** What may be more things than this is a helper's parameter, and says nothing. */
const MOST_THINGS = 12;
const DEEPEST_EXPRESSION = 40;
const NONE: Things = new Set();
const MAKER = /^(?:_*new|create|make|clone|instance)$/i;
const INITIALISERS = ["init", "initialize", "initialise", "new", "constructor", "ctor", "_init", "__init", "_new"];
const PARENT = /^(?:_*super|superclass|_+parent|_+base)$/;

function all(sets: readonly Iterable<Thing>[]): Things {
  return new Set(sets.flatMap((set) => [...set]));
}

function setIn<Key, Item>(map: Map<Key, Set<Item>>, key: Key): Set<Item> {
  if (!map.has(key)) map.set(key, new Set());
  return map.get(key) as Set<Item>;
}

function valuesIn(node: Expression): Expression[] {
  return node.kind === "table" ? node.fields.map(({ value }) => value) : [];
}

export class Sketch {
  readonly declared: Declared;
  private readonly things = new Map<object, Thing>();
  private readonly variables = new Map<Variable, Set<Thing>>();
  private readonly results = new Map<FunctionExpression, Set<Thing>>();
  /** The calls that make a class. */
  private readonly derivations = new Set<Call | MethodCall>();
  /** By the name that an annotation may give them. */
  private readonly classes = new Map<string, Expression>();
  /** In this round. */
  private readonly helpersSeen = new Set<Thing>();
  private hasGrown = true;

  constructor(private readonly text: Spellings) {
    this.declared = new Declared(text.cart);
    const holders = this.findHolders();
    for (let round = 0; round < MOST_ROUNDS && this.hasGrown; round++) {
      this.hasGrown = false;
      this.helpersSeen.clear();
      for (const store of holders) for (const thing of this.of(store.target)) thing.name ??= nameOf(store.use);
      this.spread();
      this.declare();
    }
  }

  /** The stores that name a table in which the cart defines functions. */
  private findHolders(): Store[] {
    const { names, outline, stores } = this.text;
    const identity = (node: Expression): Variable | string => names.local(node) ?? outline.spelling(node);
    const objects = stores.flatMap(({ target, value }) =>
      target.kind === "index" && value?.kind === "function" && this.text.isAtTopLevel(target) ? target.object : [],
    );
    const paths = new Set(objects.map(identity));
    return stores.filter(({ use, target, value }) => {
      if (value === undefined || target.kind === "string" || !this.text.isAtTopLevel(target)) return false;
      const hasMethods = paths.has(identity(target));
      const isLibraryCall = value.kind === "call" && /^(?:require|dofile|setmetatable)$/.test(this.calleeName(value));
      const isClassName = /^[A-Z].*[a-z]/.test(nameOf(use));
      if (isCall(value) && !isLibraryCall && (hasMethods || isClassName)) this.derivations.add(value);
      if (!hasMethods && !this.derivations.has(value as Call)) return false;
      if (!this.classes.has(nameOf(use))) this.classes.set(nameOf(use), target);
      return true;
    });
  }

  private named(type: TypeSyntax | undefined, depth: number): Things {
    if (type === undefined || type.kind === "literal" || depth > DEEPEST_EXPRESSION) return NONE;
    if (type.kind === "union") return all(type.members.map((member) => this.named(member, depth)));
    if (type.kind === "name") {
      const declared = this.declared.classes.get(type.name);
      const holder = declared ? declared.holder : this.classes.get(type.name);
      const held = holder === undefined ? NONE : this.of(holder, depth + 1);
      return held.size > 0 || declared === undefined ? held : new Set([this.thingOf(declared)]);
    }
    const thing = this.thingOf(type);
    if (type.kind === "collection") this.add(thing.items, this.named(type.item, depth));
    else for (const field of type.fields) this.declareField(thing, field.name, field.type, depth);
    return new Set([thing]);
  }

  private declareField(thing: Thing, key: string, type: TypeSyntax, depth: number): void {
    setIn(thing.stores, key);
    thing.declared.set(key, type);
    this.add(setIn(thing.members, key), this.named(type, depth));
  }

  private declare(): void {
    for (const [name, { parents, fields }] of this.declared.classes) {
      for (const thing of this.classNamed(name)) {
        thing.name = name;
        for (const parent of parents) this.add(thing.parents, this.named(parent, 0));
        for (const [key, type] of fields) this.declareField(thing, key, type, 0);
      }
    }
  }

  private thingOf(origin: Expression | Block | TypeSyntax | DeclaredClass): Thing {
    if (!this.things.has(origin)) this.things.set(origin, new Thing("line" in origin ? origin : undefined));
    return this.things.get(origin) as Thing;
  }

  private add(to: Set<Thing>, things: Iterable<Thing>): void {
    for (const thing of things) {
      if (to.size > MOST_THINGS || to.has(thing)) continue;
      to.add(thing);
      this.hasGrown = true;
    }
  }

  private calleeName({ callee }: Call): string {
    return this.text.names.libraryPathOf(callee) ?? "";
  }

  /** Passes each value on by one step. */
  private spread(): void {
    const { text } = this;
    for (const store of text.stores) {
      const { use, target, value } = store;
      const things = all([this.named(this.declared.types.get(target), 0), value ? this.of(value) : NONE]);
      if ("variable" in use) this.add(setIn(this.variables, use.variable), things);
      else
        for (const holder of this.of(use.object)) {
          this.hasGrown ||= !holder.stores.has(use.key);
          setIn(holder.stores, use.key).add(store as Store<typeof use>);
          this.add(setIn(holder.members, use.key), things);
        }
    }
    for (const { object, value } of text.items) {
      const things = this.of(value);
      if (things.size > 0) for (const list of this.of(object)) this.add(list.items, things);
    }
    for (const [node, values] of text.results)
      this.add(setIn(this.results, node), all(values.map((value) => this.of(value))));
    for (const call of text.calls) {
      if (this.derivations.has(call)) this.derive(call);
      else if (call.kind === "call" && this.calleeName(call) === "setmetatable") this.inherit(call);
      else this.passArguments(call);
    }
  }

  /** `Base:extend()`, `class("Name", Base)`, `Class { __includes = Base }`: any table that the call names is a parent. */
  private derive(call: Call | MethodCall): void {
    const own = this.thingOf(call);
    const head = call.kind === "method" ? call.object : call.callee.kind === "index" ? call.callee.object : call.callee;
    const isClass = (thing: Thing): boolean => thing.name !== undefined && thing !== own;
    const mentioned = [...call.args, ...call.args.flatMap(valuesIn), ...call.args.flatMap(valuesIn).flatMap(valuesIn)];
    // A helper's own module has functions too, but no instances.
    const isParent = ({ node, stores }: Thing): boolean =>
      call.kind === "method" || stores.has("__index") || this.derivations.has(node as Call);
    const callee = this.calleeOf(call, 0);
    const parents = [
      ...all(mentioned.map((node) => this.of(node))),
      ...[...this.of(head)].filter(isParent),
      ...this.returnedBy(callee, 0),
    ].filter(isClass);
    const helpers = [...callee].flatMap(({ node }) => (node === undefined ? [] : this.helperAt(node, call)));
    this.add(own.parents, parents);
    this.add(own.extras, helpers);
    // The helper may take the methods in a table.
    const bodies = call.args.filter(({ kind }) => kind === "table").map((node) => this.thingOf(node));
    this.add(own.instances, bodies);
    for (const body of bodies) this.add(body.parents, [own]);
  }

  /** What a helper may give each class: the methods that its code puts into tables which have no name. */
  private helperAt(node: Expression, call: Call | MethodCall): Thing {
    const { outline, stores } = this.text;
    const module = outline.moduleOf(node);
    const code = module === outline.moduleOf(call) ? node : module.chunk.main;
    const helper = this.thingOf(code.kind === "function" ? code.body : module.chunk.main.body);
    if (this.helpersSeen.has(helper)) return helper;
    this.helpersSeen.add(helper);
    for (const store of stores) {
      const { use, value } = store;
      if ("variable" in use || value === undefined || use.object === GLOBALS || use.key.startsWith("_")) continue;
      if (outline.moduleOf(use.word) !== module || !contains(code, use.word)) continue;
      const methods = functionsAmong(this.of(value)).filter(({ params }) => params.length > 0);
      const isExported = [...this.of(use.object)].some((holder) => holder.name !== undefined || holder.node === node);
      if (methods.length === 0 || isExported) continue;
      setIn(helper.stores, use.key).add(store as Store<typeof use>);
      this.add(setIn(helper.members, use.key), this.of(value));
    }
    return helper;
  }

  private inherit({ args: [table, meta] }: Call): void {
    if (meta === undefined) return;
    const parents = [...this.of(meta)].flatMap((thing) => {
      const indexes = [...(thing.members.get("__index") ?? [])].filter(({ node }) => node?.kind !== "function");
      // A class's `__index` is most often the class, and may be set only later.
      return thing.name === undefined ? indexes : [thing, ...indexes];
    });
    for (const heir of this.of(table)) {
      this.add(heir.parents, parents);
      if (heir.name === undefined && heir.node !== undefined && !this.text.isAtTopLevel(heir.node))
        for (const parent of parents) this.add(parent.instances, [heir]);
    }
  }

  private passArguments(call: Call | MethodCall): void {
    const pass = (callee: FunctionExpression, args: readonly (Expression | undefined)[]): void => {
      for (const [position, param] of callee.params.entries()) {
        const arg = args[position];
        if (arg !== undefined) this.add(setIn(this.variables, this.text.names.declared(param)), this.of(arg));
      }
    };
    const called = this.calleeOf(call, 0);
    for (const callee of functionsAmong(called)) pass(callee, argumentsOf(call));
    for (const made of this.classesMadeBy(call, called, 0)) {
      const start = INITIALISERS.map((key) => functionsAmong(this.member(new Set([made]), key))).find(
        ([first]) => first !== undefined && !first.isVararg,
      );
      for (const callee of start ?? []) pass(callee, [undefined, ...call.args]);
    }
  }

  private calleeOf(call: Call | MethodCall, depth: number): Things {
    return this.of(call.kind === "call" ? call.callee : this.text.names.asIndex(call), depth + 1);
  }

  private returnedBy(callee: Things, depth: number): Things {
    return all(
      functionsAmong(callee).map((node) => {
        const declared = this.named(this.declared.types.get(node), depth);
        return declared.size > 0 ? declared : this.bounded(this.results.get(node));
      }),
    );
  }

  /** `Class(...)`, `Class:new(...)` and `Class.new(...)`. */
  private classesMadeBy(call: Call | MethodCall, callee: Things, depth: number): Thing[] {
    const index = call.kind === "method" ? this.text.names.asIndex(call) : call.callee;
    const isMaker = index.kind === "index" && index.key.kind === "string" && MAKER.test(index.key.value);
    // A module's `new` makes what it returns, which may be of any class.
    if (isMaker && call.kind === "call" && this.returnedBy(callee, depth).size > 0) return [];
    // Each link of a long chain of makers would double the work.
    const things = isMaker ? this.of(index.object, depth + DEEPEST_EXPRESSION / 4) : callee;
    return [...things].filter(({ name }) => name !== undefined);
  }

  private resultOf(call: Call | MethodCall, depth: number): Things {
    if (this.derivations.has(call)) return new Set([this.thingOf(call)]);
    if (call.kind === "call") {
      const module = this.text.cart.imports.get(call);
      if (module !== undefined) return this.results.get(module.chunk.main) ?? NONE;
      const [first] = call.args;
      const name = first === undefined ? "" : this.calleeName(call);
      if (name === "setmetatable" || name === "assert") return this.of(first, depth + 1);
      if (name === "table.remove") return this.itemsOf(first, depth);
    }
    const callee = this.calleeOf(call, depth);
    const made = this.classesMadeBy(call, callee, depth);
    return made.length > 0 ? new Set(made) : this.returnedBy(callee, depth);
  }

  private bounded(things: Things | undefined): Things {
    return things === undefined || things.size > MOST_THINGS ? NONE : things;
  }

  /** What a key that is not known may give. */
  private itemsOf(node: Expression, depth: number): Things {
    const lists = [...this.of(node, depth + 1)].filter((thing) => thing.node !== GLOBALS);
    const isRecord = ({ name, items }: Thing): boolean => name !== undefined || items.size > 0;
    return all(lists.flatMap((list) => (isRecord(list) ? [list.items] : [...list.members.values()])));
  }

  /** Nearest first. */
  keysOf(things: Things): string[] {
    const isDerived = [...things].some(({ name, parents }) => name !== undefined && parents.size > 0);
    const links = isDerived ? [...this.text.storesByKey.keys()].filter((key) => PARENT.test(key)) : [];
    return [...holdersOf(things).flatMap(({ stores }) => [...stores.keys()]), ...links];
  }

  /** By the name that the cart or an annotation gives it. */
  classNamed(name: string): Things {
    return this.named({ kind: "name", name }, 0);
  }

  member(things: Things, key: string): Things {
    const homes = homesOf(things, key);
    const found = all(homes.map(({ members }) => this.bounded(members.get(key))));
    // The helper sets it, in code that serves all classes.
    const isParent = PARENT.test(key) && !homes.some((home) => things.has(home) && home.name !== undefined);
    const parents = isParent ? all([...things].map(({ parents }) => [...parents].slice(0, 1))) : NONE;
    return parents.size > 0 ? parents : found;
  }

  ofVariable(variable: Variable, depth = 0): Things {
    const { declaredBy, declaration } = variable;
    const declared = this.named(this.declared.types.get(declaration), depth);
    if (declared.size > 0) return declared;
    const holder = this.text.holderOf(variable);
    if (holder !== undefined) return this.of(holder, depth + 1);
    if (declaredBy.kind !== "genericFor") return this.bounded(this.variables.get(variable));
    // `ipairs` and `pairs` give the item second, and an iterator of the cart's own most likely gives it last.
    const [source] = declaredBy.values;
    const isItem = source.kind === "call" && source.args.length > 0 && declaredBy.names.at(-1) === declaration;
    const isKey = isItem && declaredBy.names.length === 1 && /pairs$/.test(this.calleeName(source));
    return isItem && !isKey ? this.itemsOf(source.args[0], depth) : NONE;
  }

  of(node: Expression, depth = 0): Things {
    if (depth > DEEPEST_EXPRESSION) return NONE;
    const { names } = this.text;
    if (node.kind === "table" || node.kind === "function") return new Set([this.thingOf(node)]);
    if (node.kind === "paren") return this.of(node.inner, depth + 1);
    if (isCall(node)) return this.resultOf(node, depth);
    if (node.kind === "binary" && node.operator === "and") return this.of(node.right, depth + 1);
    if (node.kind === "binary" && node.operator === "or")
      return all([this.of(node.left, depth + 1), this.of(node.right, depth + 1)]);
    const variable = names.local(node);
    if (variable !== undefined) return this.ofVariable(variable, depth);
    if (node.kind === "name" && (node.name === "_ENV" || node.name === "_G")) return new Set([this.thingOf(GLOBALS)]);
    const index = names.indexOf(node);
    if (index === undefined) return NONE;
    return index.key.kind === "string"
      ? this.member(this.of(index.object, depth + 1), index.key.value)
      : this.itemsOf(index.object, depth);
  }
}
