import * as ts from "../../output/build.js";
import type { Expression, Index, IntegerLiteral, Name } from "../../syntax/tree.js";
import { after, type Code, int, NIL_CODE, reworded, typed } from "../core/code.js";
import type { Context } from "../core/context.js";
import { rawFloat, required } from "../core/convert.js";
import { describe, nilMessage } from "../core/describe.js";
import { unnarrowed } from "../core/narrowing.js";
import { lowerAhead } from "../core/order.js";
import { afterTests } from "../core/type-tests.js";
import { T } from "../core/unions.js";
import { lowerValues } from "../core/values.js";
import { lowerGlobalsTable, lowerLibraryValue, readVariable, storageOf } from "../core/variables.js";
import { lowerConstructor } from "../tables/constructors.js";
import { readFrom } from "../tables/indexing.js";
import { functionValue } from "./definitions.js";
import { lowerBinary, lowerUnary } from "./operators.js";

/** Keeps the cart's spelling of a hexadecimal number. */
function lowerInteger(cx: Context, node: IntegerLiteral): Code {
  const type = cx.facts.typeOf(node);
  if (!Number.isSafeInteger(Number(node.value))) return typed(ts.literal(node.value), type, T.Long);
  const spelling = cx.module.module.chunk.source.text.slice(node.start, node.end);
  const literal = ts.literal(Number(node.value));
  return int(/^0x[\da-f]{1,13}$/i.test(spelling) ? { ...literal, spelling } : literal, type);
}

function lowerRead(cx: Context, node: Index): Code {
  return readFrom(cx, node, cx.expression(node.object));
}

function lowerName(cx: Context, node: Name): Code {
  const { names } = cx.facts;
  if (names.isGlobalsTable(node)) return lowerGlobalsTable(cx, node);
  const storage = storageOf(cx, node);
  if (storage === undefined) return lowerRead(cx, names.asIndex(node));
  const read = readVariable(cx, storage, node);
  return reworded(read, read, afterTests(read.declared, cx.guardedReads.get(node)));
}

export function lowerExpression(cx: Context, node: Expression, title?: string): Code {
  const code = lowerByKind(cx, node, title);
  if (node.calledAs === undefined) return code;
  const { callee = node, line } = node.calledAs;
  return required(cx, code, line, nilMessage("call", describe(cx, callee)));
}

function lowerByKind(cx: Context, node: Expression, title?: string): Code {
  const { facts } = cx;
  const evaluated = cx.evaluated.size > 0 ? cx.evaluated.get(node) : undefined;
  if (evaluated !== undefined) return evaluated;
  const library = node.kind === "name" || node.kind === "index" ? facts.libraryName(node) : undefined;
  if (library !== undefined) return lowerLibraryValue(cx, node, library);
  switch (node.kind) {
    case "nil":
      return NIL_CODE;
    case "boolean":
      return typed(ts.literal(node.value), facts.typeOf(node), node.value ? T.boolean : T.false);
    case "integer":
      return lowerInteger(cx, node);
    case "float":
      return rawFloat(ts.literal(node.value), facts.typeOf(node));
    case "string":
      return typed(ts.literal(node.value), facts.typeOf(node), T.string);
    case "name":
      return unnarrowed(lowerName(cx, node), cx.narrowedReads.get(node));
    case "index":
      return after(lowerAhead(cx, node), unnarrowed(lowerRead(cx, node), cx.narrowedReads.get(node)));
    case "binary":
      return lowerBinary(cx, node);
    case "unary":
      return lowerUnary(cx, node);
    case "table":
      return lowerConstructor(cx, node);
    case "function":
      return functionValue(cx, node, title);
    default:
      return lowerValues(cx, node.kind === "paren" ? node.inner : node, 1).items[0];
  }
}
