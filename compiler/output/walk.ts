/** Searches and rewrites the output tree. */
import type { Expression, NamedType, Node, Type, Union } from "./tree.js";

/** The fields of each kind of node that hold other nodes, in the order of evaluation. */
const PARTS: { readonly [Each in Node as Each["kind"]]: readonly (keyof Each & string)[] } = {
  name: [],
  literal: [],
  template: ["parts"],
  member: ["object"],
  element: ["object", "index"],
  call: ["callee", "args"],
  new: ["callee", "args"],
  unary: ["operand"],
  binary: ["left", "right"],
  chain: ["operands"],
  conditional: ["test", "yes", "no"],
  assignment: ["target", "value"],
  increment: ["target"],
  assertion: ["operand"],
  array: ["items"],
  object: ["items"],
  property: ["value"],
  function: ["body"],
  declarator: ["value"],
  variables: ["declarators"],
  declaration: ["value"],
  class: ["parent", "members"],
  field: ["value"],
  method: ["value"],
  evaluation: ["value"],
  return: ["value"],
  throw: ["value"],
  break: [],
  continue: [],
  clause: ["test", "body"],
  if: ["clauses", "otherwise"],
  block: ["body"],
  for: ["start", "test", "body", "advance"],
  forOf: ["items", "body"],
  try: ["body", "handler", "finalizer"],
  comment: [],
  import: [],
  export: [],
  interface: [],
  alias: [],
};

type Fields = Record<string, Node | Node[] | undefined>;

/** Half of all nodes. Every pass meets them, and looking their kind up costs more than this test. */
function isLeaf({ kind }: Node): boolean {
  return kind === "name" || kind === "literal";
}

export function forEachPart(node: Node, visit: (part: Node) => void): void {
  if (isLeaf(node)) return;
  for (const field of PARTS[node.kind]) {
    const part = (node as object as Fields)[field];
    if (Array.isArray(part)) for (const item of part) visit(item);
    else if (part !== undefined) visit(part);
  }
}

/** Visits the node and all that is in it, parents first. */
export function forEachNode(root: Node, visit: (node: Node) => void): void {
  const enter = (node: Node): void => {
    visit(node);
    forEachPart(node, enter);
  };
  enter(root);
}

export function contains(root: Node, matches: (node: Node) => boolean): boolean {
  let isFound = false;
  const enter = (node: Node): void => {
    isFound ||= matches(node);
    if (!isFound) forEachPart(node, enter);
  };
  enter(root);
  return isFound;
}

/** Rebuilds a tree from its leaves up, sharing what stays the same. `change` keeps expressions and statements apart. */
export function rewritten<Root extends Node>(root: Root, change: (node: Node) => Node): Root {
  if (isLeaf(root)) return change(root) as Root;
  let node = root;
  for (const field of PARTS[root.kind]) {
    const before = (root as object as Fields)[field];
    if (before === undefined) continue;
    const after = Array.isArray(before) ? rewrittenAll(before, change) : rewritten(before, change);
    if (after !== before) node = { ...node, [field]: after };
  }
  return change(node) as Root;
}

export function rewrittenAll<Root extends Node>(roots: readonly Root[], change: (node: Node) => Node): readonly Root[] {
  let changed: Root[] | undefined;
  for (let index = 0; index < roots.length; index++) {
    const node = rewritten(roots[index], change);
    if (node === roots[index]) continue;
    changed ??= [...roots];
    changed[index] = node;
  }
  return changed ?? roots;
}

/** The node with each of its own parts changed, in the order of evaluation. */
export function withParts(root: Node, change: (part: Node) => Node): Node {
  if (isLeaf(root)) return root;
  let node = root;
  for (const field of PARTS[root.kind]) {
    const before = (root as object as Fields)[field];
    if (before === undefined) continue;
    const after = Array.isArray(before) ? before.map(change) : change(before);
    if (after !== before) node = { ...node, [field]: after };
  }
  return node;
}

/** What is left of it in JavaScript, at its top. */
export function withoutAssertions(node: Expression): Expression {
  return node.kind === "assertion" ? withoutAssertions(node.operand) : node;
}

/** Without `!`, which unlike a cast hides nothing from TypeScript. */
export function withoutNonNull(node: Expression): Expression {
  return node.kind === "assertion" && node.type === undefined ? withoutNonNull(node.operand) : node;
}

export function unionsIn(type: Type): readonly Union[] {
  if (type.kind === "function") return [...type.params.map((param) => param.type), type.result];
  return type.kind === "named" ? type.args : type.kind === "array" ? [type.item] : type.items;
}

function unionsOn(node: Node): readonly (Union | undefined)[] {
  if (node.kind === "function")
    return [...node.params.map((param) => param.type), node.result, node.typeParameter?.bound];
  if (node.kind === "interface") return [...node.fields.map((field) => field.type), node.others];
  if (node.kind === "call" || node.kind === "new") return node.typeArgs ?? [];
  return "type" in node ? [node.type] : [];
}

/** The named types that the nodes mention, by name. */
export function namedTypesIn(roots: readonly Node[]): Map<string, NamedType> {
  const found = new Map<string, NamedType>();
  const search = (union: Union = []): void => {
    for (const type of union) {
      if (type.kind === "named") found.set(type.name, type);
      unionsIn(type).forEach(search);
    }
  };
  for (const root of roots) forEachNode(root, (node) => unionsOn(node).forEach(search));
  return found;
}
