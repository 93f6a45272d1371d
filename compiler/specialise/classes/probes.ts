/** Asks a helper's class what it would do, by running the helper's code on values that stand for any. */
import { returnsIn } from "../../analysis/classes/makers.js";
import type { Scalar } from "../../analysis/setup/values.js";
import { isData } from "./exact/data.js";
import {
  ANY_KEY,
  Closure,
  giveUp,
  isIdentical,
  isScalar,
  type Key,
  META,
  Opaque,
  Rest,
  Table,
  Trace,
  type Value,
} from "./exact/heap.js";
import type { Hooks, Interpreter } from "./exact/interpreter.js";
import type { Recipe, Way } from "./model.js";

const FUEL = 50_000;
const ARGUMENTS = new Rest();
const RESULTS = new Rest();
const RECEIVER = new Opaque();

export interface Finding<T> {
  readonly value: T;
  readonly trace: Trace;
}

/** What each key gives. */
export interface View {
  readonly values: ReadonlyMap<string, Value>;
  /** What is read on the way, whatever the key. */
  readonly pillars: readonly (readonly [Table, Key])[];
}

export function isSameRecipe(a: Recipe, b: Recipe): boolean {
  /** What a recipe makes afresh is compared by its contents. */
  const isAlike = (one: Value, other: Value): boolean => {
    if (!(one instanceof Table && other instanceof Table && one.maker === a.trace && other.maker === b.trace))
      return isIdentical(one, other);
    const [keys, otherKeys] = [one.keys(), other.keys()];
    return (
      keys.length === otherKeys.length &&
      keys.every((key, at) => key === otherKeys[at] && isAlike(one.peek(key), other.peek(key)))
    );
  };
  const haveSameFields =
    a.fields.size === b.fields.size && [...a.fields].every(([key, value]) => isAlike(value, b.fields.get(key)));
  const startAlike = a.initialiser?.key === b.initialiser?.key && a.initialiser?.closure === b.initialiser?.closure;
  return (
    haveSameFields &&
    startAlike &&
    isAlike(a.metatable, b.metatable) &&
    a.isComplete === b.isComplete &&
    a.movesState === b.movesState
  );
}

/** An initialiser, with the key of the method by which it may go on to the next. */
export interface Link {
  readonly member: unknown;
  readonly relay: string | undefined;
}

function givesNothing(callee: Value): boolean {
  return callee instanceof Closure && returnsIn(callee.node).every(({ values }) => values.length === 0);
}

/** Whether every place holds again what it held before the first of these stores. */
function areUndone(writes: Trace["writes"]): boolean {
  const isFirst = ([table, key]: Trace["writes"][number], at: number): boolean =>
    writes.findIndex(([other, otherKey]) => other === table && otherKey === key) === at;
  return writes.filter(isFirst).every(([table, key, old]) => isIdentical(table.peek(key), old?.value));
}

export class Probes {
  /** Sees every trace, of the probes that fail too. */
  watch: (trace: Trace) => void = () => {};
  /** The functions that are members of the plain classes, and so are no part of a helper. */
  readonly members = new Set<Value>();

  /** Those of them that a base had before the helper was used on it. They may be the helper's after all. */
  readonly basic = new Set<Value>();

  /** The probes in which the helper moved its state to and fro. */
  readonly movers = new Set<Trace>();

  constructor(private readonly lua: Interpreter) {}

  private run<T>(code: () => T, hooks: Hooks = {}): Finding<T> | undefined {
    const { lua } = this;
    const trace = new Trace();
    lua.hooks = hooks;
    const outcome = lua.attempt(trace, FUEL, code);
    if (outcome !== undefined) trace.undo();
    this.watch(trace);
    return outcome && { value: outcome.value, trace };
  }

  private pure<T>(code: () => T, hooks?: Hooks): Finding<T> | undefined {
    const finding = this.run(code, hooks);
    return finding?.trace.writes.length === 0 ? finding : undefined;
  }

  /** An instance as a recipe makes it, or a bare one. Its own trace is over, so what is read from it shows. */
  instance(metatable: Table, fields: Recipe["fields"] = new Map()): Table {
    const writer = new Trace();
    const table = new Table(writer, undefined);
    table.isPrivate = true;
    for (const [key, value] of [...fields, [META, metatable] as const]) table.slots.set(key, { value, writer });
    return table;
  }

  /** Every key that gives anything is a key of some table in which an unknown key is looked for. */
  view(object: Table): Finding<View> | undefined {
    const { lua } = this;
    return this.pure(() => {
      if (lua.index(object, ANY_KEY) !== undefined) giveUp();
      const { reads } = lua.trace;
      const pillars = reads.filter(([, key]) => key !== ANY_KEY);
      const values = new Map<string, Value>();
      const searched = reads.flatMap(([table, key]) => (key === ANY_KEY ? [table] : []));
      for (const key of new Set(searched.flatMap((table) => table.keys()))) {
        const from = reads.length;
        values.set(typeof key === "string" ? key : giveUp(), lua.index(object, key));
        pillars.push(...reads.splice(from).filter(([table, read]) => read !== key || !searched.includes(table)));
      }
      reads.push(...pillars);
      return { values, pillars };
    });
  }

  member(object: Table, key: string): Finding<Value> | undefined {
    return this.pure(() => this.lua.index(object, key));
  }

  handler(object: Table, event: string): Finding<Value> | undefined {
    return this.pure(() => this.lua.handler(object, event));
  }

  /** What `tostring` gives, if the table has a handler for that. */
  text(object: Table): Finding<Value> | undefined {
    const { lua } = this;
    return this.pure(() => {
      const text = lua.one(lua.call(lua.handler(object, "__tostring"), [object]));
      return typeof text === "string" ? text : giveUp();
    });
  }

  /** What a table has itself. */
  rawView(table: Table): Finding<View> | undefined {
    const keys = (): string[] => this.lua.keys(table).filter((key) => typeof key === "string");
    return this.pure(() => ({ values: new Map(keys().map((key) => [key, table.peek(key)])), pillars: [] }));
  }

  /** `keyOf` names the member that a function is. `wanted` has the keys that the cart is known to read. */
  recipe(
    handle: Table,
    way: Way,
    keyOf: (member: Closure) => string | undefined,
    wanted?: ReadonlyMap<string, unknown>,
  ): Recipe | undefined {
    const { lua } = this;
    let handedOver: { instance: Table; callee: Value; progress: unknown[] } | undefined;
    // Once the initialiser has run, nothing is known of the heap.
    const progress = (instance: Table): unknown[] => [lua.lookUps, ...instance.slots.values()];
    let [writesBefore, movesState] = [0, false];
    const registers = new Map<Table, Value>();
    const call: Hooks["call"] = (callee, args) => {
      const [instance] = args;
      const isInstance = instance instanceof Table && instance.maker === lua.trace;
      if (handedOver !== undefined) giveUp();
      if (!isInstance || !(callee === undefined || this.members.has(callee))) return undefined;
      if (args.length !== 2 || args[1] !== ARGUMENTS) giveUp();
      handedOver = { instance, callee, progress: progress(instance) };
      writesBefore = lua.trace.writes.length;
      return [RESULTS];
    };
    const finding = this.run(
      () => {
        const callee = way === "" ? handle : lua.index(handle, way.slice(1));
        if (this.members.has(callee) && !this.basic.has(callee)) giveUp();
        const results = lua.call(callee, way.startsWith(":") ? [handle, ARGUMENTS] : [ARGUMENTS]);
        const [instance] = results;
        const givesOne =
          results.length === 1 || (results.length === 2 && results[1] === RESULTS && givesNothing(handedOver?.callee));
        if (!givesOne || !(instance instanceof Table) || instance.maker !== lua.trace) return giveUp();
        const isFinal =
          handedOver?.instance === instance &&
          progress(instance).every((mark, at) => mark === handedOver?.progress[at]);
        if (handedOver && !isFinal) giveUp();
        // A helper may keep a register of its instances, which nothing else may then reach.
        const { writes } = lua.trace;
        for (const [table, key] of writes.slice(0, handedOver ? writesBefore : undefined))
          if (key === instance) registers.set(table, table.peek(key));
        const others = writes.filter(([table, key]) => key !== instance || !registers.has(table));
        movesState = others.length > 0;
        if (movesState) this.movers.add(lua.trace);
        if (!areUndone(others) || (handedOver && writes.slice(writesBefore).some(([, key]) => key === instance)))
          giveUp();
        return instance;
      },
      { call },
    );
    const metatable = finding?.value.meta;
    if (finding === undefined || metatable?.peek("__index") === undefined) return undefined;
    const { value: instance, trace } = finding;
    const fields = new Map(instance.keys().map((key) => [key as string, instance.peek(key)]));
    const omitted = [...fields].flatMap(([key, value]) =>
      typeof key === "string" && value instanceof Table && value.maker === trace && !wanted?.has(key) ? [key] : [],
    );
    for (const key of omitted) fields.delete(key);
    const isOwn = (value: Value): boolean => value instanceof Table && isData(value, instance, trace);
    const isOld = (value: Value): boolean => isScalar(value) || (value instanceof Table && value.maker !== trace);
    if (
      [...fields].some(
        ([key, value]) => typeof key !== "string" || key.startsWith("__") || !(isOld(value) || isOwn(value)),
      )
    )
      return undefined;
    const isOwnMetatable = metatable.maker === trace;
    const isShared = (value: Value): boolean => isOld(value) || (value instanceof Closure && this.members.has(value));
    if (isOwnMetatable && !metatable.keys().every((key) => isShared(metatable.peek(key)))) return undefined;
    const closure = handedOver?.callee;
    const key = closure instanceof Closure ? keyOf(closure) : undefined;
    if (closure !== undefined && (key === undefined || instance.peek(key) !== undefined)) return undefined;
    const initialiser = key === undefined ? undefined : { key, closure: closure as Closure };
    return {
      metatable,
      fields,
      omitted,
      registers,
      movesState,
      initialiser,
      isComplete: handedOver === undefined || closure !== undefined,
      trace,
    };
  }

  /** Confirms that making an instance runs these initialisers, each from within the one before. */
  chain(handle: Table, way: Way, links: readonly Link[]): Finding<void> | undefined {
    const { lua } = this;
    let [depth, count] = [0, 0];
    let made: Value;
    const call: Hooks["call"] = (callee, args) => {
      if (!this.members.has(callee) || !(args[0] instanceof Table) || args[0].maker !== lua.trace) return undefined;
      made ??= args[0];
      if (
        depth !== count ||
        callee !== links[count]?.member ||
        args.length !== 2 ||
        args[0] !== made ||
        args[1] !== ARGUMENTS
      )
        giveUp();
      const { relay } = links[count++];
      const [from, slots] = [lua.trace.writes.length, [...args[0].slots.values()]];
      depth++;
      if (relay !== undefined) lua.call(lua.index(made, relay), args);
      depth--;
      const isUnchanged = [...args[0].slots.values()].every((slot, at) => slot === slots[at]);
      return isUnchanged && areUndone(lua.trace.writes.slice(from)) ? [RESULTS] : giveUp();
    };
    const run = (): void => {
      lua.call(
        way === "" ? handle : lua.index(handle, way.slice(1)),
        way.startsWith(":") ? [handle, ARGUMENTS] : [ARGUMENTS],
      );
      if (count !== links.length) giveUp();
      this.movers.add(lua.trace);
    };
    return this.run(run, { call });
  }

  /** What a function always gives, or the member to which it passes its whole call. */
  meaning(closure: Closure): Finding<readonly Scalar[] | Closure> | undefined {
    let member: Value;
    const call: Hooks["call"] = (callee, args) => {
      if (member !== undefined) giveUp();
      if (!this.members.has(callee)) return undefined;
      member = args.length === 2 && args[0] === RECEIVER && args[1] === ARGUMENTS ? callee : giveUp();
      return [RESULTS];
    };
    return this.pure(
      () => {
        const results = this.lua.call(closure, [RECEIVER, ARGUMENTS]);
        if (member === undefined) return results.every(isScalar) ? results : giveUp();
        return member instanceof Closure && results.length === 1 && results[0] === RESULTS ? member : giveUp();
      },
      { call },
    );
  }

  /** What a function gives for a class or an instance. The instance is in the helper's register, if there is one. */
  answer(
    closure: Closure,
    receiver: Table,
    recipe: Recipe | undefined,
    args: readonly Value[] = [ARGUMENTS],
  ): Finding<readonly Scalar[]> | undefined {
    const registers = [...(recipe?.registers ?? [])];
    for (const [table, value] of registers) table.slots.set(receiver, { value, writer: receiver.maker });
    const finding = this.pure(() => {
      const results = this.lua.call(closure, [receiver, ...args]);
      return results.every(isScalar) ? results : giveUp();
    });
    for (const [table] of registers) table.slots.delete(receiver);
    return finding;
  }
}
