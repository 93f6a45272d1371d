/** Rewrites what lowering leaves into what a person would write. No rule changes what the code does. */
import type * as ts from "../tree.js";
import { rewrittenAll } from "../walk.js";
import { withoutInferredTypes } from "./annotations.js";
import { tidyExpression } from "./expressions.js";
import { withInitialisers } from "./fields.js";
import { withWholeLiterals } from "./literals.js";
import { withWords } from "./names.js";
import { sureNames, withoutNeedlessNonNulls } from "./presence.js";
import { type Body, steadyNames, withBodies } from "./scopes.js";
import { withDefaults, withDocComments, withElseIf, withLastTest, withoutLast, withPlainLimit } from "./statements.js";
import {
  withJoinedStores,
  withOwnItem,
  withoutAlias,
  withoutCopies,
  withoutUnusedTemporaries,
  withPatterns,
} from "./temporaries.js";
import { withEarlyNonNulls } from "./trust.js";

function reshaped(module: Body, steady: ReadonlySet<string>, sure: ReadonlySet<string>): Body {
  const list = (body: Body): Body =>
    withDocComments(withWholeLiterals(withJoinedStores(withoutCopies(body, steady), steady)));
  const round = (body: Body): Body => withoutAlias(withoutLast(body, "continue"));
  const change = (given: ts.Node): ts.Node => {
    const node = withBodies(tidyExpression(given), list);
    switch (node.kind) {
      case "if":
        return withElseIf(node);
      case "for":
        return withPlainLimit(withLastTest({ ...node, body: round(node.body) }), steady);
      case "forOf":
        return withOwnItem({ ...node, body: round(node.body) });
      case "function": {
        const body = withoutUnusedTemporaries(withoutLast(node.body, "return"));
        return withDefaults(withEarlyNonNulls({ ...node, body }), (name) => sure.has(name));
      }
      case "class":
        return withInitialisers({ ...node, members: withDocComments(node.members) }, steady);
      default:
        return node;
    }
  };
  return withoutUnusedTemporaries(list(rewrittenAll(module, change)));
}

export function tidiedModule(lowered: Body): Body {
  const [steady, sure] = [steadyNames(lowered), sureNames(lowered)];
  const patterned = withPatterns(
    rewrittenAll(lowered, (node) => (node.kind === "function" ? { ...node, body: withPatterns(node.body) } : node)),
  );
  const narrowed = withoutNeedlessNonNulls(reshaped(patterned, steady, sure), steady, sure);
  // Places that differed only by a `!` may now be the same, and a variable's type gives a word for it.
  return withoutInferredTypes(withWords(rewrittenAll(narrowed, tidyExpression)));
}
