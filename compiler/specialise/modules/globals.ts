/**
 * `Entity = require "entity"` makes the modules that load later depend on a store, so they could not be imported. Each
 * of them gets a `require` of its own in place of the global, as it would have had with locals.
 */
import type { Cart, Module } from "../../analysis/source/program.js";
import type { Assign, Call, Chunk, Local, Name, Statement, SyntaxNode } from "../../syntax/tree.js";
import { isPath, mayReturn, sureImports, unpunctualModules } from "../classes/loading.js";
import { rebuilt, withChunks } from "../trees/rebuild.js";
import { givesObject } from "./results.js";

/** Lua allows 200 in a function. */
const MOST_LOCALS = 150;

interface Binding {
  readonly statement: Assign;
  readonly name: Name;
  readonly call: Call;
  readonly home: Module;
  /** The modules that read it, and start only once it is set. */
  readonly later: Module[];
}

function bindingIn(cart: Cart, home: Module, statement: Statement): Binding | undefined {
  if (statement.kind !== "assign" || statement.targets.length !== 1 || statement.values.length !== 1) return undefined;
  const [[name], [call]] = [statement.targets, statement.values];
  if (name.kind !== "name" || home.scopes.variables.has(name) || call.kind !== "call" || !isPath(cart, call)) return;
  const writes = cart.modules.flatMap(({ scopes }) => scopes.globals.get(name.name)?.writes ?? []);
  const isGiven = givesObject(cart.imports.get(call) as Module);
  return isGiven && writes.length === 1 && call.args.length === 1
    ? { statement, name, call, home, later: [] }
    : undefined;
}

function findBindings(cart: Cart): Binding[] {
  const bindings: Binding[] = [];
  const started = unpunctualModules(cart);
  const visit = (module: Module): void => {
    if (started.has(module) || module.requireNames.length + module.dofileNames.length > 1) return;
    started.add(module);
    const { globals, variables } = module.scopes;
    const read = bindings.filter(({ name }) => globals.has(name.name));
    const count = new Set([...variables.values()].filter(({ owner }) => owner === module.chunk.main)).size;
    if (count + read.length <= MOST_LOCALS) for (const { later } of read) later.push(module);
    for (const statement of module.chunk.main.body.statements) {
      for (const call of sureImports(cart, statement)) visit(cart.imports.get(call) as Module);
      if (mayReturn(statement)) return;
      const binding = bindingIn(cart, module, statement);
      if (binding !== undefined) bindings.push(binding);
    }
  };
  visit(cart.main);
  return bindings;
}

/** Whether the global has no other readers left, so that its own statement can declare a local too. */
function isLeftAlone({ modules }: Cart, { name, statement, home, later }: Binding): boolean {
  const isSeen = (module: Module): boolean =>
    later.includes(module) ||
    (module.scopes.globals.get(name.name)?.reads ?? []).every((read) => module === home && read.start >= statement.end);
  const hasRival = [...home.scopes.variables.values()].some((variable) => variable.name === name.name);
  return (
    modules.every(isSeen) &&
    !hasRival &&
    !["init", "update"].includes(name.name) &&
    home.chunk.main.body.statements.every(({ kind }) => kind !== "label")
  );
}

export function withModuleLocals(cart: Cart): Cart {
  const bindings = findBindings(cart);
  if (bindings.length === 0) return cart;
  const originals = new Map<SyntaxNode, SyntaxNode>();
  const declaration = ({ name, call }: Binding, place: Pick<Local, "start" | "end" | "line">): Local => {
    const value = rebuilt(call, (node) => ({ ...node, ...place }));
    originals.set(value, call);
    return {
      kind: "local",
      names: [{ ...name, ...place, stoodFor: `global '${name.name}'` }],
      attributes: [undefined],
      values: [value],
      ...place,
    };
  };
  const chunks = new Map<Module, Chunk>();
  for (const module of cart.modules) {
    const { chunk } = module;
    const { body } = chunk.main;
    const own = bindings
      .filter((binding) => binding.home === module && isLeftAlone(cart, binding))
      .slice(0, MOST_LOCALS / 3);
    const needed = bindings.filter(({ later }) => later.includes(module));
    if (own.length + needed.length === 0) continue;
    const first = needed.map((binding) => declaration(binding, { start: 0, end: 0, line: 1 }));
    const rest = body.statements.map((statement): Statement => {
      const { name, call } = own.find((binding) => binding.statement === statement) ?? {};
      const { start, end, line } = statement;
      return name && call
        ? {
            kind: "local",
            names: [{ ...name, stoodFor: `global '${name.name}'` }],
            attributes: [undefined],
            values: [call],
            start,
            end,
            line,
          }
        : statement;
    });
    chunks.set(module, { ...chunk, main: { ...chunk.main, body: { ...body, statements: [...first, ...rest] } } });
  }
  return withChunks(cart, chunks, (call) => originals.get(call) ?? call);
}
