/** How Lua's error messages name the value that is at fault. */
import type { Callable } from "../../analysis/facts/facts.js";
import type { Variable } from "../../analysis/source/program.js";
import type { Expression } from "../../syntax/tree.js";
import type { Context } from "./context.js";

const LITERALS = ["nil", "boolean", "integer", "float", "string"];
/** Lua has a special instruction, and so a special name, for keys up to this. */
const LARGEST_INLINE_KEY = 255n;

/** Lua replaces a `<const>` local that ends its statement by its literal. */
function constantOf({ attribute, declaredBy, declaration }: Variable): Expression | undefined {
  if (attribute !== "const" || declaredBy.kind !== "local" || declaredBy.names.at(-1) !== declaration) return undefined;
  const value = declaredBy.values.length === declaredBy.names.length ? declaredBy.values.at(-1) : undefined;
  return value && LITERALS.includes(value.kind) ? value : undefined;
}

function folded(cx: Context, node: Expression): Expression {
  const variable = cx.facts.names.local(node);
  return (variable && constantOf(variable)) ?? node;
}

/** Such as `local 'x'`, or nothing. */
export function describe(cx: Context, expression: Expression): string {
  const node = folded(cx, expression);
  if (node.kind === "string") return `constant '${node.value}'`.replaceAll("\n", " ");
  const index = cx.facts.names.indexOf(node);
  if (index === undefined) {
    if (node.kind !== "name") return "";
    const { stoodFor } = cx.facts.names.local(node)?.declaration ?? {};
    if (stoodFor !== undefined) return stoodFor;
    const isLocal = cx.facts.names.local(node)?.owner === cx.node && cx.facts.names.local(node)?.declaration.end !== 0;
    return `${isLocal ? "local" : "upvalue"} '${node.name}'`;
  }
  const key = folded(cx, index.key);
  if (key.kind === "integer" && key.value >= 0n && key.value <= LARGEST_INLINE_KEY) return "field 'integer index'";
  const isGlobal = index.object.kind === "name" && index.object.name === "_ENV";
  return `${isGlobal ? "global" : "field"} '${key.kind === "string" ? key.value.replaceAll("\n", " ") : "?"}'`;
}

export function describeCallee(cx: Context, node: Callable): string {
  if (node.kind === "genericFor") return "for iterator 'for iterator'";
  return node.kind === "method" ? `method '${node.method.value}'` : describe(cx, node.callee);
}

export function nilMessage(action: string, description: string): string {
  return `attempt to ${action} a nil value${description && ` (${description})`}`;
}
