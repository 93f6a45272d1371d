/** Changes to a cart that its flow analysis has already shown to be right. */
import type { Findings } from "../../analysis/facts/findings.js";
import type { Cart, Module } from "../../analysis/source/program.js";
import type { TableSite } from "../../analysis/values/objects.js";
import { objectsOf, only, TABLE } from "../../analysis/values/types.js";
import type { Chunk, Expression, Statement, SyntaxNode } from "../../syntax/tree.js";
import { rebuilt, withChunks } from "../trees/rebuild.js";
import { Speller } from "./spelling.js";

export function onlySite(findings: Findings, node: Expression): TableSite | undefined {
  const type = findings.typeOf(node);
  return only(type, TABLE) && type.objects.length === 1 ? objectsOf(type, "table")[0] : undefined;
}

export class Edits {
  readonly speller = new Speller();
  /** For the top level of a chunk. Each is handed a way to make the other changes in the parts that it keeps. */
  readonly statements = new Map<Statement, (changed: <Node extends SyntaxNode>(node: Node) => Node) => Statement[]>();
  readonly expressions = new Map<SyntaxNode, (node: Expression, module: Module) => Expression>();

  private chunkOf(module: Module): Chunk {
    const { chunk } = module;
    const { body } = chunk.main;
    const changed = <Node extends SyntaxNode>(root: Node): Node =>
      rebuilt(root, (node, original) => {
        if (node !== original) this.speller.originals.set(node, original);
        return this.expressions.get(original)?.(node as Expression, module) ?? node;
      });
    const statements = body.statements.flatMap((each) => this.statements.get(each)?.(changed) ?? changed(each));
    const isSame =
      statements.length === body.statements.length && statements.every((each, at) => each === body.statements[at]);
    return isSame ? chunk : { ...chunk, main: { ...chunk.main, body: { ...body, statements } } };
  }

  appliedTo(cart: Cart): Cart | undefined {
    if (this.statements.size + this.expressions.size === 0) return undefined;
    const chunks = new Map(cart.modules.map((module) => [module, this.chunkOf(module)]));
    return withChunks(cart, chunks, (call) => this.speller.originalOf(call));
  }
}
