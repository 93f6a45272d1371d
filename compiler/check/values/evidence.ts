/** What the code shows of a value, beyond its type. */
import { FLOAT, may, only, TEXT, within } from "../../analysis/values/types.js";
import { argumentsOf, type Expression, isCall, type SyntaxNode } from "../../syntax/tree.js";
import { hasNode } from "../outline.js";
import { conditionsOf, mentions } from "./conditions.js";
import { constantOf, listedStrings } from "./kinds.js";
import type { Knowledge } from "./knowledge.js";
import { originsOf, sourcesOf } from "./sources.js";

const NUMERAL =
  /^\s*[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+)(?:p[-+]?\d+)?)\s*$/i;
/** No numeral holds this. */
const WORDY = /[^\s\da-fxp.+-]|[\da-f]\s+[\da-f]/i;
const ALWAYS_FRACTIONAL = /^(?:(?:math\.)?(?:sin|cos|sqrt)|atan2|os\.clock)$/;
const PICKS_ARGUMENT = /^(?:(?:math\.)?(?:abs|max|min)|mid)$/;
const DEEPEST_EVIDENCE = 8;

function hasWordyPart(review: Knowledge, node: Expression): boolean {
  const { facts, places } = review;
  let part = node;
  const isWordy = (piece: Expression, clean = (text: string): string => text): boolean => {
    const type = facts.typeOf(piece);
    return only(type, TEXT) && (listedStrings(type)?.every((text) => WORDY.test(clean(text))) ?? false);
  };
  for (; part.kind === "binary" && part.operator === ".."; part = part.right) if (isWordy(part.left)) return true;
  if (!isCall(part)) return isWordy(part);
  const [name, [first]] = [places.libraryCallee(part) ?? "", argumentsOf(part)];
  if (first === undefined) return false;
  if (name === "chr") return within(facts.typeOf(first), 0, 47) || within(facts.typeOf(first), 58, 255);
  if (name === "string.format") return isWordy(first, (text) => text.replace(/%[-+ #\d.]*[a-z]/gi, ""));
  return /^string\.(?:rep|upper|lower)$/.test(name) && isWordy(first);
}

/** Whether no string that it may be converts to a number. */
export function isWord(review: Knowledge, node: Expression): boolean {
  const listed = listedStrings(review.facts.typeOf(node));
  if (listed !== undefined) return !listed.some((text) => NUMERAL.test(text));
  return originsOf(review, node).every((origin) =>
    origin?.kind === "string" ? !NUMERAL.test(origin.value) : origin !== undefined && hasWordyPart(review, origin),
  );
}

/** Whether every number that goes into it is written out, and is a multiple of the divisor. */
function isMultipleOf(review: Knowledge, node: Expression, divisor: number): boolean {
  const terms = originsOf(review, node, (part) =>
    part.kind === "binary" && (part.operator === "+" || part.operator === "-") ? [part.left, part.right] : undefined,
  );
  // A product, or the difference from a remainder, may be one for reasons that are not followed here.
  return (
    hasNode(node, (part) => part.kind === "binary" && part.operator === "%") ||
    terms.every(
      (term) =>
        term !== undefined &&
        ((term.kind === "binary" && term.operator === "*") ||
          (constantOf(review.facts.typeOf(term)) ?? Number.NaN) % divisor === 0),
    )
  );
}

/** Whether the code shows that it will have a fraction, when multiplied by `scale`. */
export function hasFraction(review: Knowledge, node: Expression, scale = 1, path: readonly Expression[] = []): boolean {
  const { facts, places } = review;
  const type = facts.typeOf(node);
  if (!may(type, FLOAT) || path.length > DEEPEST_EVIDENCE || path.some((seen) => review.names.isSamePath(seen, node)))
    return false;
  const constant = constantOf(type);
  if (constant !== undefined) return !Number.isInteger(constant * scale);
  const inner = (part: Expression | undefined, by = scale): boolean =>
    part !== undefined && hasFraction(review, part, by, [...path, node]);
  if (node.kind === "unary") return inner(node.operand);
  if (node.kind === "binary" && node.operator !== "and" && node.operator !== "or") {
    const { operator, left, right } = node;
    const [a, b] = [left, right].map((side) => constantOf(facts.typeOf(side)));
    // `if n % 2 == 0 then n = n / 2 end`, also by way of `&` or a function.
    const asksParity = (part: SyntaxNode): boolean =>
      (isCall(part) || (part.kind === "binary" && /^[%&]$/.test(part.operator))) &&
      hasNode(left, (term) => (term.kind === "name" || term.kind === "index") && mentions(review, part, term));
    if (conditionsOf(review, node).some(({ test }) => hasNode(test, asksParity))) return false;
    if (operator === "/") return b === undefined ? scale === 1 : scale % b !== 0 && !isMultipleOf(review, left, b);
    if (operator === "*") return inner(left, scale * (b ?? 1)) || inner(right, scale * (a ?? 1));
    if (operator === "-" && right.kind === "binary" && right.operator === "%") return false;
    return operator === "%" ? inner(left) : (operator === "+" || operator === "-") && (inner(left) || inner(right));
  }
  const name = places.libraryCallee(node);
  if (name !== undefined && isCall(node))
    return PICKS_ARGUMENT.test(name)
      ? node.args.some((arg) => inner(arg))
      : ALWAYS_FRACTIONAL.test(name) || (name === "math.random" && node.args.length === 0);
  const sources = sourcesOf(review, node) ?? [];
  // Which way a function returns may be up to its caller.
  if (isCall(node)) return sources.length > 0 && sources.every((source) => inner(source));
  const isRounded = sources.some(
    (source) =>
      source &&
      (isCall(source) || (source.kind === "binary" && source.operator === "//")) &&
      !places.isCallOf(source, PICKS_ARGUMENT) &&
      mentions(review, source, node),
  );
  const isChecked = conditionsOf(review, node).some(({ test }) =>
    hasNode(
      test,
      (part) =>
        (isCall(part) || (part.kind === "binary" && /^(?:%|\/\/)$/.test(part.operator))) &&
        mentions(review, part, node),
    ),
  );
  return !isRounded && !isChecked && sources.slice(0, DEEPEST_EVIDENCE).some((source) => inner(source));
}
