/** Who writes and who reads each variable and field, and who calls each function. */

import type { Findings } from "../../analysis/facts/findings.js";
import { append } from "../../analysis/flow/world.js";
import { GLOBALS } from "../../analysis/source/names.js";
import type { Variable } from "../../analysis/source/program.js";
import type { Action, Closure, Instance, TableSite } from "../../analysis/values/objects.js";
import { FUNCTION, may, NOTHING, objectsOf, onlyOrNil, STRING, TABLE, type Type } from "../../analysis/values/types.js";
import {
  argumentsOf,
  type Call,
  type Expression,
  type FunctionExpression,
  type Index,
  isCall,
  isMultiValued,
  type MethodCall,
  type Name,
  type Return,
  type SyntaxNode,
  type TableConstructor,
} from "../../syntax/tree.js";
import type { Outline } from "../outline.js";

export type AnyCall = Call | MethodCall;

/** One value put in one place, by a declaration, an assignment, a constructor or `table.insert`. */
export interface Store {
  /** What names the place. */
  readonly target: Expression;
  readonly statement: SyntaxNode;
  /** Absent where the list of values is too short. */
  readonly value: Expression | undefined;
  /** Which of a call's results it takes, from 0. */
  readonly result: number;
  readonly variable?: Variable;
  readonly tables?: Type;
  /** Absent for a computed key or an item. */
  readonly key?: string;
  /** For an item of a constructor, from 1. */
  readonly position?: number;
}

/** A read of a global, a field or a method by its name. */
export interface Read {
  readonly node: Name | Index | MethodCall;
  readonly index: Index;
  readonly key: string;
}

/** The expression that gives the value at a position of a list, and which of its results that is. */
export function valueAt(values: readonly Expression[], position: number): Pick<Store, "value" | "result"> {
  const last = values.at(-1);
  if (position < values.length) return { value: values[position], result: 0 };
  const isOpen = last !== undefined && isMultiValued(last);
  return isOpen ? { value: last, result: position - values.length + 1 } : { value: undefined, result: 0 };
}

/** A function, and what to add to an argument's position to get its parameter's. */
export interface Receiver {
  readonly callee: FunctionExpression;
  readonly shift: number;
}

function calledBy({ links }: Action): Instance[] {
  return [...(links ?? [])].flatMap(([target, hows]) =>
    target.kind === "instance" && hows.includes("direct") ? [target] : [],
  );
}

export class Places {
  /** By key. Globals are fields of `_G`. */
  readonly stores = new Map<string, Store[]>();
  readonly reads = new Map<string, Read[]>();
  readonly storesByValue = new Map<SyntaxNode, Store[]>();
  readonly storesBySite = new Map<TableSite, Store[]>();
  readonly allCalls: AnyCall[] = [];
  readonly callers = new Map<FunctionExpression, AnyCall[]>();
  readonly returns = new Map<FunctionExpression, Return[]>();
  private readonly targets = new Set<SyntaxNode>();
  private readonly storesByVariable = new Map<Variable, Store[]>();

  constructor(
    private readonly facts: Findings,
    outline: Outline,
  ) {
    for (const node of outline.nodes) {
      if (node.kind === "local") this.noteStores(node, node.names, node.values);
      else if (node.kind === "localFunction") this.noteStores(node, [node.name], [node.value]);
      else if (node.kind === "assign") this.noteStores(node, node.targets, node.values);
      else if (node.kind === "table") this.noteFields(node);
      else if (node.kind === "return") append(this.returns, outline.ownerOf(node), node);
      else if (isCall(node)) this.noteCall(node);
      if (node.kind === "name" || node.kind === "index" || node.kind === "method") this.noteRead(node);
    }
  }

  private add(store: Store): void {
    if (store.variable) append(this.storesByVariable, store.variable, store);
    if (store.key !== undefined) append(this.stores, store.key, store);
    if (store.value) append(this.storesByValue, store.value, store);
    for (const site of store.tables ? objectsOf(store.tables, "table") : []) append(this.storesBySite, site, store);
  }

  private noteStores(statement: SyntaxNode, targets: readonly Expression[], values: readonly Expression[]): void {
    const { names } = this.facts;
    targets.forEach((target, position) => {
      const index = names.indexOf(target);
      const key = index?.key.kind === "string" ? index.key.value : undefined;
      const place = index ? { tables: this.facts.typeOf(index.object), key } : { variable: names.local(target) };
      this.targets.add(target);
      this.add({ target, statement, ...valueAt(values, position), ...place });
    });
  }

  private noteFields(statement: TableConstructor): void {
    const tables = this.facts.typeOf(statement);
    let count = 0;
    for (const { key, value } of statement.fields) {
      const name = key?.kind === "string" ? key.value : undefined;
      this.add({
        target: key ?? value,
        statement,
        value,
        result: 0,
        tables,
        key: name,
        position: key ? undefined : ++count,
      });
    }
  }

  private noteCall(call: AnyCall): void {
    this.allCalls.push(call);
    for (const { node } of objectsOf(this.facts.calleeType(call), "closure")) {
      if (this.callers.get(node)?.at(-1) !== call) append(this.callers, node, call);
    }
    if (call.args.length < 2 || this.libraryCallee(call) !== "table.insert") return;
    const [target] = call.args;
    this.add({ target, statement: call, value: call.args.at(-1), result: 0, tables: this.facts.typeOf(target) });
  }

  private noteRead(node: Read["node"]): void {
    const { names } = this.facts;
    const index = node.kind === "method" ? names.asIndex(node) : names.indexOf(node);
    if (index?.key.kind === "string" && !this.targets.has(node))
      append(this.reads, index.key.value, { node, index, key: index.key.value });
  }

  isTarget(node: SyntaxNode): boolean {
    return this.targets.has(node);
  }

  isSamePlace(node: SyntaxNode, place: Expression): boolean {
    return (node.kind === "name" || node.kind === "index") && this.facts.names.isSamePath(node, place);
  }

  isGlobal(node: Expression): node is Name {
    return node.kind === "name" && this.facts.names.indexOf(node)?.object === GLOBALS;
  }

  /** The library function that a node is sure to call. */
  libraryCallee(node: SyntaxNode | undefined): string | undefined {
    if (node === undefined || !isCall(node)) return undefined;
    const { objects } = this.facts.calleeType(node);
    const [callee] = objects;
    return objects.length === 1 && callee.kind === "builtin" && this.isAlwaysFunction(node) ? callee.name : undefined;
  }

  /** Whether a node is sure to call one of the library's functions with such a name. */
  isCallOf(node: SyntaxNode | undefined, names: RegExp): boolean {
    const name = this.libraryCallee(node);
    return name !== undefined && names.test(name);
  }

  private isAlwaysFunction(call: AnyCall): boolean {
    return onlyOrNil(this.facts.calleeType(call), FUNCTION);
  }

  /** The cart's functions that a call may run, if it can run nothing else. */
  luaCallees(call: AnyCall): FunctionExpression[] {
    return [...new Set(this.facts.luaFunctions(this.facts.calleeType(call)))];
  }

  /** The functions whose parameters get a call's arguments. For `Class(...)` or `Class:new(...)`, the initialiser. */
  receiversOf(call: AnyCall): Receiver[] {
    const direct = this.luaCallees(call);
    if (direct.length > 0 && !direct.some(({ isVararg }) => isVararg))
      return direct.map((callee) => ({ callee, shift: 0 }));
    const isObject = onlyOrNil(this.facts.calleeType(call), TABLE);
    if (direct.length === 0 && !isObject) return [];
    return (this.facts.actions.get(call) ?? []).flatMap(calledBy).flatMap(({ closure, actions }) => {
      const own = { callee: (closure as Closure).node, shift: isObject ? 1 : 0 };
      const passes = actions.filter(({ node }) => node && isCall(node) && node.args.at(-1)?.kind === "vararg");
      if (passes.length !== 1 || own.callee.params.length > own.shift + (call.kind === "method" ? 1 : 0)) return [own];
      const shift = own.shift - own.callee.params.length + argumentsOf(passes[0].node as AnyCall).length - 1;
      return calledBy(passes[0]).map((inner) => ({ callee: (inner.closure as Closure).node, shift }));
    });
  }

  /** The tables that indexing a value may look into: its own, and those that `__index` leads to. */
  holdersOf(type: Type): Set<TableSite> {
    const holders = new Set([...objectsOf(type, "table"), ...(may(type, STRING) ? [this.facts.world.strings] : [])]);
    for (const site of holders) {
      for (const meta of objectsOf(site.meta, "table"))
        for (const holder of objectsOf(meta.cells.get("__index")?.value ?? NOTHING, "table")) holders.add(holder);
    }
    return holders;
  }

  /** The stores that a variable, a global or a field may get its value from. */
  storesTo(node: Expression): readonly Store[] {
    const variable = this.facts.names.local(node);
    if (variable !== undefined) return this.storesByVariable.get(variable) ?? [];
    const index = this.facts.names.indexOf(node);
    return index?.key.kind === "string" ? this.storesUnder(this.facts.typeOf(index.object), index.key.value) : [];
  }

  /** Whether a field may also be set under a key that is computed. */
  hasUnnamedStores(tables: Type): boolean {
    const isUnnamed = ({ key, target, statement }: Store): boolean =>
      key === undefined &&
      statement.kind === "assign" &&
      target.kind === "index" &&
      may(this.facts.typeOf(target.key), STRING);
    return [...this.holdersOf(tables)].some((site) => this.storesBySite.get(site)?.some(isUnnamed));
  }

  /** The value of a local that is never assigned again. */
  soleValueOf(node: Expression): Expression | undefined {
    const [store] = this.facts.names.local(node)?.writes.length === 0 ? this.storesTo(node) : [];
    return store?.result === 0 ? store.value : undefined;
  }

  storesUnder(tables: Type, key: string): Store[] {
    const holders = this.holdersOf(tables);
    const isHeld = (store: Store): boolean =>
      objectsOf(store.tables as Type, "table").some((site) => holders.has(site));
    return (this.stores.get(key) ?? []).filter(isHeld);
  }

  /** The reads that may see what is stored under a key of these tables. */
  readsUnder(tables: Type, key: string): Read[] {
    const sites = objectsOf(tables, "table");
    return (this.reads.get(key) ?? []).filter(({ index }) => {
      const holders = this.holdersOf(this.facts.typeOf(index.object));
      return sites.some((site) => holders.has(site));
    });
  }
}
