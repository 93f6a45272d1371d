/** Values that can be evaluated at any time. */
import { type Expression, isCall } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { literalType } from "../values/literals.js";
import type { Survey } from "./survey.js";

function isLibraryConstant({ findings }: Survey, node: Expression): boolean {
  const { names } = findings.world;
  const index = names.indexOf(node);
  const sites = index ? findings.typeOf(index.object).objects : [];
  const [site] = sites;
  const key = index?.key.kind === "string" ? index.key.value : "";
  const isPreset =
    sites.length === 1 && site.kind === "table" && site.presets?.has(key) && !site.cells.get(key)?.stored.bits;
  return isPreset === true && findings.isInert(node) && findings.typeOf(node).objects.length === 0;
}

export function isScalar(survey: Survey, node: Expression): boolean {
  const bare = node.kind === "unary" && node.operator === "-" ? node.operand : node;
  const isLiteral = bare.kind === "string" ? bare === node : bare.kind !== "nil" && literalType(bare) !== undefined;
  return isLiteral || isLibraryConstant(survey, node);
}

/** Whether it gives the same, and does nothing else, whenever it is evaluated. */
export function isTimeless(survey: Survey, root: Expression): boolean {
  let holds = true;
  walk(root, (node) => {
    if (node.kind === "function" || isScalar(survey, node as Expression)) return false;
    holds &&= !isCall(node) && node.kind === "table" && node.fields.every(({ key }) => key?.kind !== "nil");
    return holds;
  });
  return holds;
}
