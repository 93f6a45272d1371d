/** The facts with inference off: anything may be anything, which is always right. */
import type { FunctionExpression } from "../syntax/tree.js";
import { NO_CLASSES } from "./classes/index.js";
import { DYNAMIC_SLOT, type Facts } from "./facts/facts.js";
import { COUNTLESS, countType } from "./flow/packs.js";
import { TABLES } from "./library/catalogue.js";
import { mentionsGetinfo } from "./library/debug.js";
import type { Names } from "./source/names.js";
import type { Cart } from "./source/program.js";
import { functionsOf, tailCallsOf } from "./source/tail-positions.js";
import { literalType } from "./values/literals.js";
import { ANY, STRING_TYPE } from "./values/types.js";

/** Generators are slow, so a cart that has no way to reach `coroutine` goes without. */
export function mayYield({ modules }: Cart): boolean {
  return modules.some(({ chunk }) => /coroutine|\b_G\b|\b_ENV\b|\bpackage\b/.test(chunk.source.text));
}

/** A console line joins a cart that is already running, and that may have coroutines. */
export function uninferredFacts(cart: Cart, names: Names, isConsoleLine = false): Facts {
  const tailCalls = new Set(functionsOf(cart).flatMap(tailCallsOf));
  const yields = isConsoleLine || mayYield(cart);
  const isGenerator = (node: FunctionExpression): boolean => yields && node !== cart.main.chunk.main;
  const chunks = new Set(cart.modules.map(({ chunk }) => chunk.main));
  const isIntrospective = mentionsGetinfo(cart);
  return {
    cart,
    names,
    isInferred: false,
    areGlobalsOpen: true,
    typeOf: (node) => (node.kind === "string" ? STRING_TYPE : (literalType(node) ?? ANY)),
    resultType: () => ANY,
    resultCount: () => countType(0, COUNTLESS),
    loopTypes: () => [ANY, ANY, ANY, ANY],
    loopSource: () => undefined,
    isInert: (node) => names.local(node) !== undefined,
    isPlain: () => false,
    slotOf: () => DYNAMIC_SLOT,
    globalVariables: new Map(),
    classes: NO_CLASSES,
    shapes: [],
    shapeOfSite: () => {
      throw new Error("there are no sites without inference");
    },
    shapeOf: () => undefined,
    constructed: () => undefined,
    hasWeakKeys: () => false,
    areCallsNamed: isIntrospective,
    isDescribed: () => isIntrospective,
    libraryShape: () => undefined,
    reading: () => ({ kind: "dynamic" }),
    writing: () => ({ kind: "dynamic" }),
    libraryName: () => undefined,
    usedKeys: (table) => [...(TABLES.get(table)?.keys() ?? [])],
    isNeeded: () => true,
    libraryParts: () => ({ unused: [], patterns: undefined }),
    signatureOf: (node: FunctionExpression) => ({
      functions: [node],
      params: node.params.map(() => DYNAMIC_SLOT),
      leastArguments: 0,
      isVararg: node.isVararg,
      resultCount: "many",
      results: [],
      resultsTaken: COUNTLESS,
    }),
    callee: () => ({ kind: "dynamic" }),
    listOf: () => undefined,
    metamethod: () => ANY,
    isGenerator,
    hasTwin: (node) => isGenerator(node) && !chunks.has(node),
    isCalledOutside: () => true,
    mayMeetSteps: (node) => !isGenerator(node) && cart.main.dofileNames.length > 0,
    yieldingBlocks: (node) => (isGenerator(node) ? [node.body] : []),
    pending: () => (yields ? "maybe" : "never"),
    mayYield: () => yields,
    tailCall: (node) => (tailCalls.has(node) ? "bounce" : undefined),
    mayAssign: () => true,
  };
}
