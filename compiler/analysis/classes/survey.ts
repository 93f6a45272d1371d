/** One walk over the cart, for what the search for classes needs to know of its syntax. */
import {
  type Block,
  type Call,
  type Expression,
  type FunctionExpression,
  type Index,
  isCall,
  isLogical,
  type Statement,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { AnyCall, Link } from "../facts/classes.js";
import type { Findings } from "../facts/findings.js";
import { append } from "../flow/world.js";
import type { Module } from "../source/program.js";
import type { Routine, TableSite } from "../values/objects.js";
import { objectsOf, only, TABLE } from "../values/types.js";

export interface Position {
  readonly block: Block;
  readonly index: number;
}

function blocksOf(node: SyntaxNode): Block[] {
  if (node.kind === "if") return [...node.clauses.map(({ body }) => body), ...(node.otherwise ? [node.otherwise] : [])];
  return "body" in node ? [node.body] : [];
}

/** The expressions in a node of which only the truth counts. */
export function testsOf(node: SyntaxNode, isTest: boolean): Expression[] {
  if (node.kind === "if") return node.clauses.map(({ condition }) => condition);
  if (node.kind === "while" || node.kind === "repeat") return [node.condition];
  if (node.kind === "unary") return node.operator === "not" ? [node.operand] : [];
  if (isLogical(node)) return isTest ? [node.left, node.right] : node.operator === "and" ? [node.left] : [];
  const isNilTest = node.kind === "binary" && ["==", "~="].includes(node.operator) && node.right.kind === "nil";
  return isNilTest ? [node.left] : [];
}

export class Survey {
  readonly nodes: SyntaxNode[] = [];
  readonly positions = new Map<Statement, Position>();
  /** By callee. That of a method call is its implicit index. */
  readonly calls = new Map<Expression, AnyCall>();
  readonly tests = new Set<Expression>();
  /** The statement that a call is, or is the only value of. */
  readonly statements = new Map<Expression, Statement>();
  /** The calls that are sure to be `setmetatable` with two arguments. */
  readonly links = new Set<Call>();
  /** The reads of a field that may give each function. */
  readonly mentions = new Map<FunctionExpression, Index[]>();
  private readonly owners = new Map<SyntaxNode, FunctionExpression>();
  private readonly reaches = new Map<FunctionExpression, Set<Routine>>();
  private readonly modules = new Map<FunctionExpression, Module>();

  constructor(readonly findings: Findings) {
    for (const module of findings.world.cart.modules) this.modules.set(module.chunk.main, module);
    for (const [owner, module] of this.modules) {
      walk(owner, (node) => {
        const isInner = node.kind === "function" && node !== owner;
        if (isInner) this.modules.set(node, module);
        else this.note(node, owner);
        return !isInner;
      });
    }
    for (const read of findings.world.reads)
      for (const node of new Set(objectsOf(findings.typeOf(read), "closure").map((closure) => closure.node)))
        append(this.mentions, node, read);
  }

  private note(node: SyntaxNode, owner: FunctionExpression): void {
    const { findings } = this;
    this.nodes.push(node);
    if (node.kind !== "name" && node.kind !== "string") this.owners.set(node, owner);
    for (const block of blocksOf(node))
      for (const [index, statement] of block.statements.entries()) this.positions.set(statement, { block, index });
    for (const test of testsOf(node, this.tests.has(node as Expression))) this.tests.add(test);
    if (node.kind === "callStatement") this.statements.set(node.call, node);
    if ((node.kind === "local" || node.kind === "assign" || node.kind === "return") && node.values.length === 1)
      this.statements.set(node.values[0], node);
    if (!isCall(node)) return;
    this.calls.set(node.kind === "call" ? node.callee : findings.world.names.asIndex(node), node);
    if (node.kind === "call" && node.args.length === 2 && this.libraryCallee(node) === "setmetatable")
      if (findings.hasFixedArguments(node)) this.links.add(node);
  }

  /** The function that a node stands in, unless it is a name or a string. */
  ownerOf(node: SyntaxNode): FunctionExpression {
    return this.owners.get(node) as FunctionExpression;
  }

  moduleOf(node: SyntaxNode): Module | undefined {
    return this.modules.get(this.ownerOf(node));
  }

  /** All that a function may run or read. */
  reachOf(node: FunctionExpression): Set<Routine> {
    const known = this.reaches.get(node);
    if (known !== undefined) return known;
    const reached = new Set<Routine>(this.findings.instances.get(node));
    this.reaches.set(node, reached);
    for (const routine of reached)
      for (const { links } of "actions" in routine ? routine.actions : [])
        for (const target of links?.keys() ?? []) reached.add(target);
    return reached;
  }

  /** The library function that a call is sure to reach with no other effect. */
  libraryCallee({ callee }: Call): string | undefined {
    const name = this.findings.libraryFunction(this.findings.typeOf(callee));
    return name !== undefined && this.findings.isInert(callee) ? name : undefined;
  }

  asLink(node: Expression | undefined): Call | undefined {
    return node?.kind === "call" && this.links.has(node) ? node : undefined;
  }

  sitesOf(node: Expression): TableSite[] {
    return objectsOf(this.findings.typeOf(node), "table");
  }

  /** Whether it is sure to give just a table, and to do nothing else. */
  isTable(node: Expression): boolean {
    return only(this.findings.typeOf(node), TABLE) && this.findings.isInert(node);
  }

  /** The one site that the expression's value always comes from. */
  onlySite(node: Expression): TableSite | undefined {
    const type = this.findings.typeOf(node);
    return only(type, TABLE) && type.objects.length === 1 ? objectsOf(type, "table")[0] : undefined;
  }

  /** Whether the expression is inert, and can be evaluated as early as the statement, with the same result. */
  isKnownBefore(node: Expression, statement: Statement): boolean {
    let root = node;
    while (root.kind === "index") root = root.object;
    const variable = this.findings.world.names.local(root);
    const isSettled =
      variable === undefined || (variable.writes.length === 0 && variable.declaration.end <= statement.start);
    return isSettled && this.findings.isInert(node);
  }
}

/** Whether a table constructor has only fields with names, each once. */
export function isRecord(node: Expression): node is Expression & { kind: "table" } {
  if (node.kind !== "table") return false;
  return (
    new Set(node.fields.flatMap(({ key }) => (key?.kind === "string" ? [key.value] : []))).size === node.fields.length
  );
}

export function linkOf(call: Call): Link {
  return { call, object: call.args[0], meta: call.args[1] };
}

export function keysIn({ fields }: Expression & { kind: "table" }): string[] {
  return fields.map(({ key }) => (key?.kind === "string" ? key.value : ""));
}
