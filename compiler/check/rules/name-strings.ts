import {
  argumentsOf,
  type Expression,
  isCall,
  isEquality,
  isLogical,
  type StringLiteral,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { isShortSlip, isSlip, wordsOf } from "../spelling.js";
import { conditionsOf, mentions } from "../values/conditions.js";
import { originsOf, parameterOf } from "../values/sources.js";
import { isCommonWord } from "../vocabulary.js";
import { entrancesOf } from "./calls.js";
import type { Review } from "./review.js";

/** States in which nothing happens, and which therefore need no entry and no branch. */
export const INERT = /^(?:none|off|idle|done|dead|gone|finished|stopped|ended|end|quit|wait|waiting|hidden)$/i;

/** One character is a glyph or a key, and a sentence is for the player. */
export function isName({ value }: StringLiteral): boolean {
  return /^[A-Za-z_][\w :./-]{1,40}$/.test(value);
}

/** Two words, such as "star" and "stair", are no slip of each other. */
export function isMisspelling(name: string, other: string): boolean {
  if (name !== other && name.length > 2 && name.toLowerCase() === other.toLowerCase()) return true;
  const areWords = [name, other].every((text) => wordsOf(text).every(isCommonWord));
  return (
    (isSlip(name, other) || isShortSlip(name, other)) && !(areWords && wordsOf(name).join() !== wordsOf(other).join())
  );
}

export function literalsOf(review: Review, node: Expression): StringLiteral[] {
  return originsOf(review, node).filter((origin) => origin?.kind === "string");
}

/** The strings that calls hand straight down to a key, with no test of them on the way. */
export function handedTo(review: Review, key: Expression, seen = new Set<Expression>()): StringLiteral[] {
  const { names, outline } = review;
  if (seen.has(key) || key.kind === "string") return key.kind === "string" ? [key] : [];
  seen.add(key);
  const variable = names.local(key);
  const parameter = variable?.writes.length === 0 ? parameterOf(variable) : undefined;
  const stores = parameter ? [] : review.places.storesTo(key);
  // A state that a function of its own sets, as `play(name)` does.
  if (stores.length > 1 && conditionsOf(review, key).every(({ test }) => review.places.isSamePlace(test, key)))
    return stores
      .flatMap(({ value, statement }) =>
        value?.kind === "name" && statement.kind === "assign" ? literalsOf(review, value) : [],
      )
      .filter(
        (name) =>
          isCall(outline.parentOf(name) ?? name) && outline.countOf(name.value) === 1 && !INERT.test(name.value),
      );
  const isSelected = (): boolean =>
    conditionsOf(review, key, outline.ownerOf(key)).some(({ test }) =>
      parameter?.owner.params.some((name) => mentions(review, test, name)),
    );
  if (parameter === undefined || isSelected()) return [];
  return entrancesOf(review, parameter.owner).flatMap(({ call, shift }) => {
    const arg = review.places.luaCallees(call).length > 1 ? undefined : argumentsOf(call)[parameter.position - shift];
    return arg ? handedTo(review, arg, seen) : [];
  });
}

/** `assert(found)`, `found or error(…)` or `if not found then error(…) end`, at once or of the local that holds it. */
export function isInsistedOn({ outline, places }: Review, lookup: Expression): boolean {
  const isError = (node: SyntaxNode | undefined): boolean =>
    places.libraryCallee(node?.kind === "callStatement" ? node.call : node) === "error";
  const variable = places.storesByValue.get(lookup)?.[0].variable;
  return [lookup, ...(variable?.writes.length === 0 ? variable.reads : [])].some((node) => {
    const parent = outline.parentOf(node);
    if (isLogical(parent)) return parent.operator === "or" && isError(parent.right);
    const branch =
      parent?.kind === "unary" || (isEquality(parent) && parent.operator === "==")
        ? outline.parentOf(parent)
        : undefined;
    if (branch?.kind === "if")
      return isError(branch.clauses.find(({ condition }) => condition === parent)?.body.statements[0]);
    return parent?.kind === "call" && parent.args[0] === node && places.libraryCallee(parent) === "assert";
  });
}
