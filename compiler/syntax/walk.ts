import type { Block, SyntaxNode } from "./tree.js";

/**
 * Visits every node in source order, parents first, the names that are declared included. `enter` returns false to
 * skip a node's children. There is no recursion, so a chain of any length is safe.
 */
export function walk(root: SyntaxNode | Block, enter: (node: SyntaxNode) => boolean | undefined): void {
  const pending: SyntaxNode[] = [];
  if ("statements" in root) pushAll(pending, root.statements);
  else pending.push(root);
  for (let node = pending.pop(); node !== undefined; node = pending.pop())
    if (enter(node) !== false) pushParts(pending, node);
}

function pushAll(pending: SyntaxNode[], nodes: readonly SyntaxNode[]): void {
  for (let index = nodes.length - 1; index >= 0; index--) pending.push(nodes[index]);
}

/** The last part goes first. A build walks its trees dozens of times, so no list is made of the parts. */
function pushParts(pending: SyntaxNode[], node: SyntaxNode): void {
  switch (node.kind) {
    case "name":
      break;
    case "index":
      pending.push(node.key, node.object);
      break;
    case "call":
      pushAll(pending, node.args);
      pending.push(node.callee);
      break;
    case "method":
      pushAll(pending, node.args);
      pending.push(node.method, node.object);
      break;
    case "function":
      pushAll(pending, node.body.statements);
      pushAll(pending, node.params);
      break;
    case "binary":
      pending.push(node.right, node.left);
      break;
    case "unary":
      pending.push(node.operand);
      break;
    case "paren":
      pending.push(node.inner);
      break;
    case "table":
      for (let index = node.fields.length - 1; index >= 0; index--) {
        const { key, value } = node.fields[index];
        pending.push(value);
        if (key !== undefined) pending.push(key);
      }
      break;
    case "local":
    case "assign":
      pushAll(pending, node.values);
      pushAll(pending, node.kind === "local" ? node.names : node.targets);
      break;
    case "localFunction":
      pending.push(node.value, node.name);
      break;
    case "callStatement":
      pending.push(node.call);
      break;
    case "do":
      pushAll(pending, node.body.statements);
      break;
    case "while":
      pushAll(pending, node.body.statements);
      pending.push(node.condition);
      break;
    case "repeat":
      pending.push(node.condition);
      pushAll(pending, node.body.statements);
      break;
    case "if":
      if (node.otherwise !== undefined) pushAll(pending, node.otherwise.statements);
      for (let index = node.clauses.length - 1; index >= 0; index--) {
        pushAll(pending, node.clauses[index].body.statements);
        pending.push(node.clauses[index].condition);
      }
      break;
    case "numericFor":
      pushAll(pending, node.body.statements);
      if (node.step !== undefined) pending.push(node.step);
      pending.push(node.limit, node.first, node.variable);
      break;
    case "genericFor":
      pushAll(pending, node.body.statements);
      pushAll(pending, node.values);
      pushAll(pending, node.names);
      break;
    case "return":
      pushAll(pending, node.values);
      break;
  }
}
