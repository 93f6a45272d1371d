import type { Expression } from "./tree.js";

/** Longer chains of reads and calls, such as `a.b:c().d`, are taken in steps, since recursion would overflow. */
const LONGEST_CHAIN = 32;

function headOf(node: Expression): Expression | undefined {
  if (node.kind === "index" || node.kind === "method") return node.object;
  return node.kind === "call" ? node.callee : undefined;
}

/** The places at which to cut the chain that ends in the node, innermost first. `isCut` tells those already made. */
export function cutsOf(node: Expression, isCut: (part: Expression) => boolean): Expression[] {
  const cuts: Expression[] = [];
  let length = 0;
  for (let part = headOf(node); part !== undefined && !isCut(part); part = headOf(part)) {
    if (++length % LONGEST_CHAIN === 0) cuts.push(part);
  }
  return cuts.reverse();
}
