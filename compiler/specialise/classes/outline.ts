/** What the text of a cart says of its classes, before anything is evaluated. */
import { append } from "../../analysis/flow/world.js";
import type { Cart, Module } from "../../analysis/source/program.js";
import { type Expression, isCall, type MethodCall, type Statement, type SyntaxNode } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { Closure } from "./exact/heap.js";
import { isPath, unpunctualModules } from "./loading.js";
import type { Step } from "./model.js";

function lastName(node: Expression): string | undefined {
  if (node.kind === "name") return node.name;
  return node.kind === "index" && node.key.kind === "string" ? node.key.value : undefined;
}

function spellsFunction(node: Expression): boolean {
  return (
    node.kind === "function" || (node.kind === "table" && node.fields.some(({ value }) => value.kind === "function"))
  );
}

/** The statements that name what a call has made, where that is given methods in the call or after it. */
function classLike(cart: Cart, statements: readonly Statement[]): Statement[] {
  const made = new Map<string | undefined, Statement>();
  const found: Statement[] = [];
  for (const statement of statements) {
    // A helper may set a global of the name that it is given.
    for (
      let part = statement.kind === "callStatement" ? (statement.call as Expression) : undefined;
      part && part.kind !== "name";
    ) {
      for (const arg of isCall(part) ? part.args : []) {
        if (arg.kind === "string") made.set(arg.value, statement);
      }
      part = part.kind === "call" ? part.callee : "object" in part ? part.object : undefined;
    }
    if (statement.kind !== "local" && statement.kind !== "assign") continue;
    const holders = statement.kind === "local" ? statement.names : statement.targets;
    for (const [at, value] of statement.values.slice(0, holders.length).entries()) {
      const holder = holders[at];
      const owner =
        value.kind === "function" && holder.kind === "index" ? made.get(lastName(holder.object) ?? "") : undefined;
      if (owner !== undefined) found.push(owner);
      if (!isCall(value) || isPath(cart, value) || (value.kind === "call" && lastName(value.callee) === "setmetatable"))
        continue;
      if (value.args.some(spellsFunction)) found.push(statement);
      made.set(lastName(holder), statement);
    }
  }
  return found;
}

export function declaresClass(cart: Cart, statements: readonly Statement[]): boolean {
  return classLike(cart, statements).length > 0;
}

function mentions({ modules }: Cart, pattern: RegExp): boolean {
  return modules.some(({ chunk }) => pattern.test(chunk.source.text));
}

/** Other carts are spared the evaluation. */
export function mayHaveHelper(cart: Cart): boolean {
  return (
    cart.modules.some(({ chunk }) => declaresClass(cart, chunk.main.body.statements)) && mentions(cart, /setmetatable/)
  );
}

export function mayChangeLoading(cart: Cart): boolean {
  return (
    cart.modules.some(({ scopes }) => scopes.globals.has("package")) && mentions(cart, /\b(loaded|preload|searchers)\b/)
  );
}

/** One statement for each name of `local a, b = f(), g()`, so that one can go while the other stays. */
function split(statement: Statement): Statement[] {
  if (statement.kind !== "local" || statement.names.length !== statement.values.length) return [statement];
  const { names, values, attributes } = statement;
  let isSafe =
    names.length > 1 &&
    (values.every(isCall) || values.every(({ kind }) => kind === "table" || kind === "integer")) &&
    attributes.every((attribute) => attribute === undefined);
  for (const value of isSafe ? values : []) {
    walk(value, (node) => {
      isSafe &&= node.kind !== "name" || names.every(({ name }) => name !== node.name && name !== "_ENV");
      return isSafe;
    });
  }
  if (!isSafe) return [statement];
  return values.map((value, at): Statement => {
    const { start } = at === 0 ? statement : value;
    return { ...statement, start, end: value.end, names: [names[at]], attributes: [undefined], values: [value] };
  });
}

export class Outline {
  readonly unpunctual: ReadonlySet<Module>;
  private readonly statements: ReadonlyMap<Module, readonly Statement[]>;
  private readonly classLike: ReadonlySet<Statement>;
  /** By key, the last offset in each module at which it is called with a colon. */
  private readonly methodCalls = new Map<string, Map<Module, number>>();

  /** The method calls that stand in functions, by key. */
  private readonly innerCalls = new Map<string, MethodCall[]>();

  constructor(cart: Cart) {
    this.unpunctual = unpunctualModules(cart);
    this.statements = new Map(cart.modules.map((module) => [module, module.chunk.main.body.statements.flatMap(split)]));
    this.classLike = new Set([...this.statements.values()].flatMap((statements) => classLike(cart, statements)));
    for (const module of cart.modules) {
      let functionEnd = 0;
      walk(module.chunk.main, (node) => {
        if (node.kind === "function" && node !== module.chunk.main) functionEnd = Math.max(functionEnd, node.end);
        if (node.kind !== "method") return true;
        const key = node.method.value;
        if (node.start < functionEnd) append(this.innerCalls, key, node);
        this.methodCalls.set(key, (this.methodCalls.get(key) ?? new Map<Module, number>()).set(module, node.start));
        return true;
      });
    }
  }

  statementsOf(module: Module): readonly Statement[] {
    return this.statements.get(module) ?? [];
  }

  isGivenMethods(statement: Statement): boolean {
    return this.classLike.has(statement);
  }

  /** Whether a method of that name is called in any function but these. */
  isCalledOutside(key: string, functions: readonly Closure[]): boolean {
    const inside = new Set<SyntaxNode>();
    for (const { node } of functions) walk(node, (part) => inside.add(part) !== undefined);
    return (this.innerCalls.get(key) ?? []).some((call) => !inside.has(call));
  }

  /** Whether code other than its helper is likely to call the function. A right guess saves an attempt. */
  isMethodOfOthers(key: string, { scope }: Closure, { module, statement }: Step): boolean {
    const calls = [...(this.methodCalls.get(key) ?? [])];
    return calls.some(([caller, offset]) => caller !== scope.module || (caller === module && offset > statement.end));
  }
}
