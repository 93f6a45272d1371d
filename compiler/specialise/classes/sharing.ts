/** Lets the code that is added to one module use a variable of the helper's module, which then becomes a global. */
import { TABLES } from "../../analysis/library/catalogue.js";
import type { Module, Variable } from "../../analysis/source/program.js";
import type { Expression, Name, Statement, SyntaxNode } from "../../syntax/tree.js";
import { runsChunks } from "./loading.js";
import type { SetUp } from "./set-up.js";

/** With these a cart could come upon a global that it does not name. */
const DOORS = ["_G", "_ENV"];

function hasName({ scopes }: Module, name: string, own: Variable): boolean {
  return (
    scopes.globals.has(name) || [...scopes.variables.values()].some((other) => other !== own && other.name === name)
  );
}

/** What names a chunk's variable in another module. A new name holds from the next attempt on. */
export function sharedName({ cart, lessons, cells, steps }: SetUp, variable: Variable): Name | undefined {
  const { declaredBy, declaration } = variable;
  const isAlone =
    declaredBy.kind === "localFunction" ||
    steps.some(
      ({ statement }) =>
        statement.kind === "local" &&
        statement.values.length === 1 &&
        statement.names.length === 1 &&
        statement.names[0] === declaration,
    );
  const isClosed =
    !runsChunks(cart) &&
    cart.modules.every(
      ({ scopes }) => scopes.environments.size === 0 && DOORS.every((door) => !scopes.globals.has(door)),
    );
  if (!isAlone || !isClosed || !cells.has(variable) || variable.attribute === "close") return undefined;
  let name = lessons.shared.get(variable) ?? variable.name;
  const isTaken = (): boolean =>
    ["init", "update"].includes(name) ||
    TABLES.get("_G")?.has(name) ||
    [...lessons.shared.values()].includes(name) ||
    cart.modules.some((module) => hasName(module, name, variable));
  if (!lessons.shared.has(variable)) while (isTaken()) name = `class_${name}`;
  lessons.shared.set(variable, name);
  return { ...declaration, name };
}

/** The node, in a cart where those variables are globals. */
export function withShared({ lessons }: SetUp, { scopes }: Module, node: SyntaxNode, original: SyntaxNode): SyntaxNode {
  const nameOf = (name: Name): string | undefined => lessons.shared.get(scopes.variables.get(name) as Variable);
  const name = original.kind === "name" ? nameOf(original) : undefined;
  if (name !== undefined) return { ...(node as Name), name };
  const { start, end, line } = node;
  const assigned = (targets: readonly Name[], values: readonly Expression[]): Statement => ({
    kind: "assign",
    targets,
    values,
    start,
    end,
    line,
  });
  if (node.kind === "local" && original.kind === "local" && nameOf(original.names[0]))
    return assigned(node.names, node.values);
  const isFunction = node.kind === "localFunction" && original.kind === "localFunction" && nameOf(original.name);
  return isFunction ? assigned([node.name], [node.value]) : node;
}
