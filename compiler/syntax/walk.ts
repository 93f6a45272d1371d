import type { Block, SyntaxNode } from "./tree.js";

type Part = SyntaxNode | (Block & { readonly kind?: undefined }) | undefined;

const NO_PARTS: readonly Part[] = [];

/**
 * Visits every node in source order, parents first, the names that are declared included. `enter` returns false to
 * skip a node's children. There is no recursion, so a chain of any length is safe.
 */
export function walk(root: SyntaxNode | Block, enter: (node: SyntaxNode) => boolean | undefined): void {
  const pending: Part[] = [root];
  while (pending.length > 0) {
    const part = pending.pop();
    if (part === undefined) continue;
    const parts = part.kind === undefined ? part.statements : enter(part) === false ? NO_PARTS : partsOf(part);
    for (let index = parts.length - 1; index >= 0; index--) pending.push(parts[index]);
  }
}

function partsOf(node: SyntaxNode): readonly Part[] {
  switch (node.kind) {
    case "index":
      return [node.object, node.key];
    case "call":
      return [node.callee, ...node.args];
    case "method":
      return [node.object, node.method, ...node.args];
    case "function":
      return [...node.params, node.body];
    case "binary":
      return [node.left, node.right];
    case "unary":
      return [node.operand];
    case "paren":
      return [node.inner];
    case "table": {
      const parts: Part[] = [];
      for (const { key, value } of node.fields) parts.push(key, value);
      return parts;
    }
    case "local":
      return [...node.names, ...node.values];
    case "localFunction":
      return [node.name, node.value];
    case "assign":
      return [...node.targets, ...node.values];
    case "callStatement":
      return [node.call];
    case "do":
      return [node.body];
    case "while":
      return [node.condition, node.body];
    case "repeat":
      return [node.body, node.condition];
    case "if":
      return [...node.clauses.flatMap(({ condition, body }) => [condition, body]), node.otherwise];
    case "numericFor":
      return [node.variable, node.first, node.limit, node.step, node.body];
    case "genericFor":
      return [...node.names, ...node.values, node.body];
    case "return":
      return node.values;
    default:
      return NO_PARTS;
  }
}
