/** Calls that are sure to reach one method of a file. */
import { FILE, FUNCTION, only, onlyOrNil } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import type { Call, MethodCall } from "../../syntax/tree.js";
import type { Context, Outcome } from "../core/context.js";
import { isAssignable, orUndefined, T } from "../core/unions.js";
import { spread, type Values } from "../core/values.js";
import { results } from "../intrinsics/intrinsic.js";
import { LibraryCall } from "../intrinsics/library-call.js";

/** Whether TypeScript can see that the one format, if any, asks for a string. */
function readsText({ items: [, format, other], rest, leftover }: Values): boolean {
  if (other !== undefined || rest !== undefined || leftover.length > 0) return false;
  if (format === undefined || isAssignable(format.declared, T.Int)) return !format?.isRaw;
  return ts.isText(format.expression) && /^\*?[alL]/.test(format.expression.value);
}

export function lowerFileCall(cx: Context, node: Call | MethodCall, wanted: number): Outcome | undefined {
  if (node.kind !== "method" || !onlyOrNil(cx.facts.typeOf(node.object), FILE)) return undefined;
  const name = node.method.value;
  const callee = cx.facts.typeOf(cx.facts.names.asIndex(node));
  const [target, ...others] = callee.objects;
  if (!only(callee, FUNCTION) || others.length > 0 || target?.kind !== "builtin" || target.name !== `<file ${name}>`)
    return undefined;
  cx.effects++;
  const call = new LibraryCall(cx, node, name, wanted);
  const args = call.rest();
  const outcome = results(call.through(`file${name[0].toUpperCase()}${name.slice(1)}`, ...spread(cx, args)));
  if (name === "read" && readsText(args)) return { ...outcome, leading: orUndefined(T.string) };
  return name === "lines" ? { ...outcome, count: 1 } : outcome;
}
