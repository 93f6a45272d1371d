/**
 * Copies a generic helper for each kind of table that it serves. One body would give the lists of all its callers one
 * form, and one type of item.
 */
import type { World } from "../../analysis/flow/world.js";
import type { Cart, Module } from "../../analysis/source/program.js";
import { may, TABLE } from "../../analysis/values/types.js";
import { CompileError } from "../../syntax/diagnostics.js";
import type { Block, Call, Chunk, Expression, Statement, SyntaxNode } from "../../syntax/tree.js";
import { rebuilt, withChunks } from "../trees/rebuild.js";
import { helperCalls, valuesOf } from "./groups.js";
import { Siblings } from "./siblings.js";

const MOST_COPIES = 6;
/** Copies may add this many bytes of source, and this share of the cart's own. */
const LEAST_GROWTH = 2000;
const GROWTH = 0.15;

function makerOf(callee: Expression): Expression {
  return callee.kind === "index" ? callee.object : callee;
}

/** A new instance goes by its class. */
function wordFor(node: Expression): string | undefined {
  if (node.kind === "name") return node.name;
  const holder = node.kind === "method" ? node.object : node.kind === "call" ? makerOf(node.callee) : undefined;
  if (holder?.kind === "name" && /^[A-Z]/.test(holder.name)) return holder.name;
  if (node.kind === "method") return node.method.value;
  if (node.kind === "call") return wordFor(node.callee);
  return node.kind === "index" ? (node.key.kind === "string" ? node.key.value : wordFor(node.object)) : undefined;
}

/** A copy is named after what one of its callers gives it, as in `filter_enemies`. */
function kindOf(world: World, calls: readonly Call[], used: Set<string>): string {
  const words = calls.flatMap(({ args }) =>
    args.flatMap((arg) => (may(valuesOf(world, arg), TABLE) ? (wordFor(arg) ?? []) : [])),
  );
  let kind = words.find((word) => /^\w+$/.test(word) && !used.has(word)) ?? "other";
  while (used.has(kind)) kind += "_other";
  used.add(kind);
  return kind;
}

function redirections(world: World, siblings: Siblings): Map<SyntaxNode, Expression> {
  const callees = new Map<SyntaxNode, Expression>();
  let room = LEAST_GROWTH + world.sourceLength * GROWTH;
  for (const [helper, [, ...groups]] of helperCalls(world)) {
    const used = new Set<string>();
    for (const group of groups.slice(0, MOST_COPIES)) {
      const calls = group.filter(({ callee }) => siblings.canReach(callee, helper));
      if (calls.length === 0 || helper.end - helper.start > room) continue;
      room -= helper.end - helper.start;
      const kind = kindOf(world, calls, used);
      for (const call of calls) callees.set(call, siblings.of(call.callee, kind));
    }
  }
  return callees;
}

/** The cart with the copies, if it has a use for any. */
export function withHelperCopies(world: World): Cart | undefined {
  const { cart, names } = world;
  // A traceback would show the copies' names.
  if (names.isMentioned("debug") || world.sites.some(({ hasEscaped }) => hasEscaped)) return undefined;
  const siblings = new Siblings(world);
  const callees = redirections(world, siblings);
  if (callees.size === 0) return undefined;
  const { originals } = siblings;
  const widened = (block: Block): Block => ({
    ...block,
    statements: block.statements.flatMap((statement) => [
      statement,
      ...(siblings.statements.get(originals.get(statement) as Statement) ?? []),
    ]),
  });
  const changed = (node: SyntaxNode, original: SyntaxNode): SyntaxNode => {
    if (node.kind === "call") return { ...node, callee: callees.get(original) ?? node.callee };
    if (node.kind === "table" && original.kind === "table")
      return {
        ...node,
        fields: node.fields.flatMap((field, at) => [field, ...(siblings.fields.get(original.fields[at]) ?? [])]),
      };
    if (node.kind !== "if") return "body" in node ? { ...node, body: widened(node.body) } : node;
    const clauses = node.clauses.map((clause) => ({ ...clause, body: widened(clause.body) }));
    return { ...node, clauses, otherwise: node.otherwise && widened(node.otherwise) };
  };
  const chunks = new Map<Module, Chunk>();
  for (const module of cart.modules) {
    const main = rebuilt(module.chunk.main, (node, original) => {
      const next = changed(node, original);
      originals.set(next, original);
      return next;
    });
    chunks.set(module, { ...module.chunk, main });
  }
  try {
    return withChunks(cart, chunks, (call) => originals.get(call) ?? call);
  } catch (error) {
    // The copies' names are past Lua's limit on locals or upvalues.
    if (error instanceof CompileError) return undefined;
    throw error;
  }
}
