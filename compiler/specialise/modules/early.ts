/** The console calls `init` as soon as the main chunk ends, so the modules that it starts by loading can load there. */
import type { Cart, Module } from "../../analysis/source/program.js";
import {
  type Assign,
  type FunctionExpression,
  isCall,
  type Name,
  type Statement,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { isPath, mayReturn } from "../classes/loading.js";
import { rebuilt, withChunks } from "../trees/rebuild.js";
import { loadsOnce } from "./results.js";

function usesOf({ modules }: Cart, name: string, how: "reads" | "writes"): Name[] {
  return modules.flatMap(({ scopes }) => scopes.globals.get(name)?.[how] ?? []);
}

function makesCall(statement: Statement): boolean {
  let isFound = false;
  walk(statement, (node) => {
    isFound ||= isCall(node);
    return node.kind !== "function";
  });
  return isFound;
}

/** Whether it is `require "name"`, or that stored in a global, and would do nothing if `init` ran it again. */
function isLoad(cart: Cart, statement: Statement): boolean {
  const { variables } = cart.main.scopes;
  const isHidden = (name: string): boolean => [...variables.values()].some((variable) => variable.name === name);
  const [target, other] = statement.kind === "assign" ? statement.targets : [];
  const [call, extra] =
    statement.kind === "assign" ? statement.values : statement.kind === "callStatement" ? [statement.call] : [];
  if (call?.kind !== "call" || other || extra || !isPath(cart, call) || call.args.length !== 1 || isHidden("require"))
    return false;
  const isFixed =
    !target || (target.kind === "name" && !isHidden(target.name) && usesOf(cart, target.name, "writes").length === 1);
  return isFixed && loadsOnce(cart.imports.get(call) as Module);
}

export function withEarlyRequires(cart: Cart): Cart {
  const { main } = cart;
  const { body } = main.chunk.main;
  const [name, other] = usesOf(cart, "init", "writes");
  const at = body.statements.findIndex(
    (each) => each.kind === "assign" && each.targets[0] === name && each.values[0].kind === "function",
  );
  if (at < 0 || other || main.requireNames.length + main.dofileNames.length > 0 || body.statements.some(mayReturn))
    return cart;
  // The cart may call it again, but not first.
  const reads = usesOf(cart, "init", "reads").length;
  if (
    reads > 0 &&
    (reads > (main.scopes.globals.get("init")?.reads.length ?? 0) || body.statements.slice(at).some(makesCall))
  )
    return cart;
  const definition = body.statements[at] as Assign;
  const init = definition.values[0] as FunctionExpression;
  const { statements } = init.body;
  const count = [...statements.map((each) => isLoad(cart, each)), false].indexOf(false);
  if (count === 0 || definition.values.length > 1) return cart;
  const originals = new Map<SyntaxNode, SyntaxNode>();
  const moved = statements.slice(0, count).map((statement, position) => {
    const offset = body.end - (count - position) / (count + 1) / 4;
    return rebuilt(statement, (node, original) => {
      const copy = { ...node, start: offset, end: offset };
      originals.set(copy, original);
      return copy;
    });
  });
  const shorter = { ...definition, values: [{ ...init, body: { ...init.body, statements: statements.slice(count) } }] };
  const all = { ...body, statements: [...body.statements.with(at, shorter), ...moved] };
  const chunk = { ...main.chunk, main: { ...main.chunk.main, body: all } };
  return withChunks(cart, new Map([[main, chunk]]), (call) => originals.get(call) ?? call);
}
