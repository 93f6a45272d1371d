/** `const t = {} as T; t.f = () => {…};` as `const t: T = { f: () => {…} };`, where the stores complete the table. */
import { property } from "../build.js";
import type * as ts from "../tree.js";
import { withoutAssertions } from "../walk.js";
import { type Body, isName, onlyDeclarator } from "./scopes.js";

/** Whether it can neither fail nor see the table. */
function isInert(node: ts.Expression, table: string): boolean {
  const bare = withoutAssertions(node);
  if (bare.kind === "array") return bare.items.every((item) => isInert(item, table));
  if (bare.kind === "object") return bare.items.every(({ value }) => isInert(value, table));
  if (bare.kind === "unary") return bare.operator === "-" && isInert(bare.operand, table);
  if (bare.kind === "new") return isName(bare.callee, "Map") && bare.args.every((arg) => isInert(arg, table));
  return bare.kind === "name" ? bare.name !== table : bare.kind === "literal" || bare.kind === "function";
}

function storeInto(table: string, statement: ts.Statement): ts.Property | undefined {
  if (statement.kind !== "evaluation" || statement.value.kind !== "assignment") return undefined;
  const { target, operator, value } = statement.value;
  const isOwn = target.kind === "member" && isName(target.object, table) && !operator && isInert(value, table);
  return isOwn ? property(target.property, value) : undefined;
}

/** The declaration at `start` with the stores after it, and the number of statements that it stands for. */
function completed(body: Body, start: number): [ts.Statement, number] | undefined {
  const head = body[start];
  const declarator = onlyDeclarator(head);
  const cast = declarator?.value.kind === "assertion" ? declarator.value : undefined;
  const literal = cast && withoutAssertions(cast);
  if (head.kind !== "variables" || !declarator || !cast?.lacks || literal?.kind !== "object") return undefined;
  const items = [...literal.items];
  const spacing: ts.Spacing[] = items.map((_, at) => literal.spacing?.[at] ?? { above: at === 0 ? [] : undefined });
  let above: (string | undefined)[] = [];
  let end = start + 1;
  for (let at = end; at < body.length; at++) {
    const statement = body[at];
    if (statement.kind === "comment") {
      above.push(statement.text);
      continue;
    }
    const item = storeInto(declarator.name, statement);
    if (item === undefined || items.some(({ name }) => name === item.name)) break;
    spacing.push({
      above: items.length === 0 ? above.filter((text) => text !== undefined) : above,
      remark: statement.remark,
    });
    items.push(item);
    [above, end] = [[], at + 1];
  }
  if (!cast.lacks.every((key) => items.some(({ name }) => name === key))) return undefined;
  const value: ts.ObjectLiteral = { kind: "object", items, spacing };
  return [{ ...head, declarators: [{ ...declarator, type: declarator.type ?? cast.type, value }] }, end - start];
}

export function withWholeLiterals(body: Body): Body {
  const kept: ts.Statement[] = [];
  for (let at = 0; at < body.length; ) {
    const [statement, count] = completed(body, at) ?? [body[at], 1];
    kept.push(statement);
    at += count;
  }
  return kept.length === body.length ? body : kept;
}
