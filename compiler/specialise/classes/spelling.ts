/** Makes the code that the rewriting adds, from Lua text in which a few names stand for the cart's own expressions. */

import { textOf } from "../../../runtime/lua/text.js";
import { isNumber } from "../../../runtime/lua/value.js";
import type { Scalar } from "../../analysis/setup/values.js";
import { parse } from "../../syntax/parse.js";
import type { Expression, Name, Statement, SyntaxNode } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { rebuilt } from "../trees/rebuild.js";
import type { LuaClass } from "./model.js";

/** New code stands within the last byte of the statement before it, so that offsets still tell the order. */
const STEP = 2 ** -24;
const KEYWORDS =
  /^(and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|return|then|true|until|while)$/;

export interface Place {
  /** Where the next piece of new code goes. */
  offset: number;
  readonly line: number;
}

/** An expression of the cart's, with the class that it must be seen to give. */
export type Hole = readonly [node: Expression | undefined, expected?: LuaClass];

export function placeAfter({ end, line }: SyntaxNode): Place {
  return { offset: end - 0.5, line };
}

export function isIdentifier(text: string): boolean {
  return /^[A-Za-z_]\w*$/.test(text) && !KEYWORDS.test(text);
}

export function literalText(value: Scalar): string {
  if (typeof value === "string")
    return `"${value.replace(/[^ !#-[\]-~]/g, (char) => `\\${`${char.charCodeAt(0)}`.padStart(3, "0")}`)}"`;
  if (!isNumber(value)) return `${value ?? "nil"}`;
  const text = textOf(value);
  if (/^-?\d+$/.test(text)) return text === `${-(2n ** 63n)}` ? "0x8000000000000000" : text;
  const number = typeof value === "object" ? value.$value : Number(value);
  return Number.isFinite(number)
    ? `${Object.is(number, -0) ? "-" : ""}${number.toExponential()}`
    : `(${Math.sign(number) || 0} / 0)`;
}

export function keyText(key: string): string {
  return isIdentifier(key) ? `.${key}` : `[${literalText(key)}]`;
}

function move(part: unknown, from: number, line: number, scale: number): void {
  if (typeof part !== "object" || part === null) return;
  const fields = part as Record<string, unknown>;
  for (const [key, value] of Object.entries(fields)) {
    if (key === "line") fields[key] = line;
    else if (key === "start" || key === "end" || key === "operatorStart")
      fields[key] = from + (value as number) * scale;
    else move(value, from, line, scale);
  }
}

export class Speller {
  /** Each copy of a node of the cart's, changed or not, with that node. */
  readonly originals = new Map<SyntaxNode, SyntaxNode>();
  /** The nodes that do the work of the plain idiom. */
  readonly added = new Set<SyntaxNode>();
  readonly expectations = new Map<Expression, LuaClass>();
  /** The names that must be the library's functions. */
  readonly libraryNames: Name[] = [];

  originalOf<Node extends SyntaxNode>(node: Node): Node {
    return (this.originals.get(node) ?? node) as Node;
  }

  /** A path, spelled again at another place. */
  copy([path, expected]: Hole, { start, end, line }: SyntaxNode): Expression {
    const copy = rebuilt(path as Expression, (node, original) => {
      const moved = { ...node, start, end, line };
      this.originals.set(moved, this.originalOf(original));
      return moved;
    });
    if (expected !== undefined) this.expectations.set(copy, expected);
    return copy;
  }

  /** A hole that is a bare expression is moved there, and not copied. */
  statement(text: string, place: Place, holes: Readonly<Record<string, Hole | Expression>> = {}): Statement {
    const [parsed] = parse("", new TextEncoder().encode(text)).main.body.statements;
    move(parsed, place.offset, place.line, STEP);
    place.offset += (text.length + 1) * STEP;
    walk(parsed, (node) => {
      if (node.kind === "name" && ["setmetatable", "getmetatable", "rawequal", "type"].includes(node.name))
        this.libraryNames.push(node);
      return true;
    });
    return rebuilt(parsed, (node) => {
      const hole = node.kind === "name" && Object.hasOwn(holes, node.name) ? holes[node.name] : undefined;
      if (hole !== undefined) return "kind" in hole ? hole : this.copy(hole, node);
      this.added.add(node);
      return node;
    });
  }

  expression(text: string, place: Place, holes?: Readonly<Record<string, Hole | Expression>>): Expression {
    return (this.statement(`return ${text}`, place, holes) as Statement & { kind: "return" }).values[0];
  }
}
