/**
 * Empties the functions that no run can call, so that a library costs only what the cart reaches. Each stays a value of
 * its own, since a library may still list or wrap it.
 */
import type { World } from "../analysis/flow/world.js";
import type { Cart, Module } from "../analysis/source/program.js";
import type { Chunk, Expression, SyntaxNode } from "../syntax/tree.js";
import { walk } from "../syntax/walk.js";
import { definitionsIn } from "./trees/definitions.js";
import { rebuilt, withChunks } from "./trees/rebuild.js";

/** The share of the source that must look unused, for another flow analysis to be worth its time. */
const LEAST_UNUSED_SHARE = 0.03;

function wordOf(node: SyntaxNode): string | undefined {
  return node.kind === "name" ? node.name : node.kind === "string" ? node.value : undefined;
}

/** Goes by the functions whose names stand nowhere else. */
export function looksPartlyUnused({ modules }: Cart): boolean {
  const mentions = new Map<string | undefined, number>();
  const functions: [name: string | undefined, size: number][] = [];
  const nameOf = (target: Expression): string | undefined => wordOf(target.kind === "index" ? target.key : target);
  for (const { chunk } of modules) {
    walk(chunk.main, (node) => {
      mentions.set(wordOf(node), (mentions.get(wordOf(node)) ?? 0) + 1);
      for (const [target, value] of definitionsIn(node)) {
        if (value?.kind === "function") functions.push([nameOf(target), value.end - value.start]);
      }
      return true;
    });
  }
  const isUnused = (name = ""): boolean => mentions.get(name) === 1 && !/^(__.*|init|update)$/.test(name);
  const unused = functions.reduce((sum, [name, size]) => sum + (isUnused(name) ? size : 0), 0);
  return unused > modules.reduce((sum, { chunk }) => sum + chunk.source.text.length, 0) * LEAST_UNUSED_SHARE;
}

/** Takes a flow that has left the uncalled functions unread. Gives nothing if there are none. */
export function withoutUnreached({ cart, instances }: World): Cart | undefined {
  const reached = new Set<SyntaxNode | undefined>(instances.map(({ closure }) => closure?.node));
  const originals = new Map<SyntaxNode, SyntaxNode>();
  const change = (node: SyntaxNode, original: SyntaxNode): SyntaxNode => {
    if (node.kind === "call") originals.set(node, original);
    return node.kind === "function" && !reached.has(original)
      ? { ...node, body: { ...node.body, statements: [] } }
      : node;
  };
  const chunks = new Map<Module, Chunk>();
  for (const module of cart.modules) {
    const main = rebuilt(module.chunk.main, change);
    if (main !== module.chunk.main) chunks.set(module, { ...module.chunk, main });
  }
  return chunks.size === 0 ? undefined : withChunks(cart, chunks, (call) => originals.get(call) ?? call);
}
