/** What the text alone says of the order in which a cart's chunks run. */
import type { Cart, Module } from "../../analysis/source/program.js";
import { type Call, type Expression, isLogical, type Statement, type SyntaxNode } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";

/** A name, a literal `require`, or a field of one: it can be spelled a second time. */
export function isPath(cart: Cart, node: Expression): boolean {
  if (node.kind === "index") return node.key.kind === "string" && isPath(cart, node.object);
  return (
    node.kind === "name" ||
    (node.kind === "call" && cart.imports.has(node) && node.callee.kind === "name" && node.callee.name === "require")
  );
}

export function mayReturn(statement: Statement): boolean {
  let isFound = false;
  walk(statement, (node) => {
    isFound ||= node.kind === "return" || node.kind === "goto" || node.kind === "label";
    return node.kind !== "function" && node.kind !== "table";
  });
  return isFound;
}

/** The calls of `require` that a piece of code is sure to make. */
export function sureImports(cart: Cart, root: SyntaxNode): Call[] {
  const calls: Call[] = [];
  walk(root, (node) => {
    if (node.kind === "call" && cart.imports.has(node)) calls.push(node);
    return !("body" in node || node.kind === "if" || isLogical(node));
  });
  return calls;
}

/** The modules that may run at another time than where the top level of a chunk first requires them. */
export function unpunctualModules(cart: Cart): Set<Module> {
  const spelled = new Set(Array.from(cart.imports.keys(), ({ callee }) => callee));
  const computesNames = cart.modules.some(({ scopes }) =>
    ["require", "dofile"].some((name) => scopes.globals.get(name)?.reads.some((read) => !spelled.has(read))),
  );
  if (computesNames) return new Set(cart.modules.filter((module) => module !== cart.main));
  const sure = new Map<Module, Call[]>();
  for (const module of cart.modules) {
    const { statements } = module.chunk.main.body;
    const exit = statements.findIndex(mayReturn);
    sure.set(
      module,
      statements.slice(0, exit < 0 ? undefined : exit + 1).flatMap((statement) => sureImports(cart, statement)),
    );
  }
  const punctual = new Set([...sure.values()].flat());
  const found = new Set([...cart.imports].flatMap(([call, module]) => (punctual.has(call) ? [] : [module])));
  for (const module of found) for (const call of sure.get(module) ?? []) found.add(cart.imports.get(call) as Module);
  return found;
}

/** Whether `load`, `loadfile` or `dofile` may run code. Any other text is data, which sees no global and no module. */
export function runsChunks({ modules, hasHiddenModules }: Cart): boolean {
  return hasHiddenModules || modules.some(({ loaded, dofileNames }) => loaded !== undefined || dofileNames.length > 0);
}
