/** Puts a function where the cart defines it. */
import * as ts from "../../output/build.js";
import { lineAt } from "../../syntax/lines.js";
import type { FunctionExpression } from "../../syntax/tree.js";
import { type Code, typed } from "../core/code.js";
import type { Context } from "../core/context.js";
import { T } from "../core/unions.js";

/** Tells `debug.getinfo` where the function is defined. */
function described(cx: Context, node: FunctionExpression, value: ts.Expression): ts.Expression {
  const lastLine = lineAt(cx.module.module.chunk.source, node.end - 1);
  const details = [cx.module.file, node.line, lastLine, node.params.length, node.isVararg];
  return cx.helper("defined", value, ts.array(details.map(ts.literal)));
}

export function functionValue(
  cx: Context,
  node: FunctionExpression,
  title = `function <${cx.module.file}:${node.line}>`,
): Code {
  const { facts } = cx;
  const value = cx.function(node, title);
  const declared = facts.isInferred ? cx.types.ofFunction(node) : T.AnyFunction;
  return typed(facts.isDescribed(node) ? described(cx, node, value) : value, facts.typeOf(node), declared);
}

export function declareFunction(cx: Context, node: FunctionExpression, name: string, title: string): void {
  cx.add({ kind: "declaration", name, value: cx.function(node, title) });
  if (cx.facts.isDescribed(node)) cx.add(ts.evaluation(described(cx, node, ts.name(name))));
}
