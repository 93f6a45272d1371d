/** Builds our expressions from luaparse's shapes and the tokens. */
import type * as shape from "luaparse";
import type { Cursor } from "./cursor.js";
import type { Token } from "./tokens.js";
import {
  type Binary,
  type BinaryOperator,
  type Expression,
  type FunctionExpression,
  type Index,
  isMultiValued,
  type TableConstructor,
  type TableField,
} from "./tree.js";

type CallShape = shape.CallExpression | shape.StringCallExpression | shape.TableCallExpression;
/** A shape that starts with another expression. */
type Link =
  shape.BinaryExpression | shape.LogicalExpression | shape.MemberExpression | shape.IndexExpression | CallShape;

const COMPARISONS: ReadonlySet<string> = new Set(["==", "~=", "<", "<=", ">", ">="]);

/** The expression that a shape starts with. A method's name counts as part of its call. */
function headOf(node: shape.Expression): shape.Expression | undefined {
  if ("left" in node) return node.left;
  if (!("base" in node)) return undefined;
  return node.base.type === "MemberExpression" && node.base.indexer === ":" ? node.base.base : node.base;
}

export abstract class ExpressionBuilder {
  protected readonly cursor: Cursor;

  constructor(cursor: Cursor) {
    this.cursor = cursor;
  }

  /** Takes a parameter list and a body. */
  protected abstract functionFrom(node: shape.FunctionDeclaration, keyword: Token): FunctionExpression;

  protected expression(node: shape.Expression): Expression {
    this.cursor.enter();
    const result = this.chain(node);
    this.cursor.leave();
    return result;
  }

  protected expressions(nodes: readonly shape.Expression[]): Expression[] {
    return nodes.map((node, index) => {
      if (index > 0) {
        this.cursor.take();
        this.cursor.read();
      }
      return this.expression(node);
    });
  }

  /** Works outwards from the leftmost operand, in a loop, since a chain may have any length. */
  protected chain(outermost: shape.Expression): Expression {
    const { cursor } = this;
    const links: Link[] = [];
    let innermost = outermost;
    for (let head = headOf(innermost); head !== undefined; head = headOf(innermost)) {
      links.push(innermost as Link);
      innermost = head;
    }
    // luaparse drops parentheses. Those that open here close after the first operand or after one of the links.
    const opened: Token[] = [];
    while (cursor.next.kind === "(") {
      opened.push(cursor.take());
      cursor.enter();
    }
    let first = cursor.next;
    let result = this.operand(innermost);
    for (;;) {
      cursor.defer(result);
      while (opened.length > 0 && cursor.takeIf(")")) {
        first = opened.pop() as Token;
        cursor.read();
        cursor.leave();
        if (!isMultiValued(result)) continue;
        result = { kind: "paren", start: first.start, end: cursor.last.end, line: result.line, inner: result };
      }
      const link = links.pop();
      if (link === undefined) return result;
      result = this.extend(result, link, first);
    }
  }

  private operand(node: shape.Expression): Expression {
    if (node.type === "Identifier") return this.cursor.takeName();
    if (node.type === "StringLiteral") return this.cursor.takeString();
    if (node.type === "TableConstructorExpression") return this.table(node);
    const token = this.cursor.take();
    if (node.type === "FunctionDeclaration") return this.functionFrom(node, token);
    const { kind, start, end, line, value } = token;
    if (node.type === "UnaryExpression") {
      const operand = this.expression(node.argument);
      return { kind: "unary", start, end: this.cursor.last.end, line, operator: node.operator, operand };
    }
    if (typeof value === "bigint") return { kind: "integer", start, end, line, value };
    if (typeof value === "number") return { kind: "float", start, end, line, value };
    if (node.type === "BooleanLiteral") return { kind: "boolean", start, end, line, value: node.value };
    return { kind: kind === "nil" ? "nil" : "vararg", start, end, line };
  }

  /** `first` is the first token of `head`, or the parenthesis before it. */
  private extend(head: Expression, link: Link, first: Token): Expression {
    if ("left" in link) return this.binary(head, link, first.start);
    if (link.type === "MemberExpression" || link.type === "IndexExpression") return this.index(head, link, first.start);
    const { cursor } = this;
    const { start, line } = first;
    if (!cursor.takeIf(":")) {
      const args = this.arguments(link);
      return { kind: "call", start, end: cursor.last.end, line, callee: head, args };
    }
    const method = cursor.takeString();
    cursor.read();
    const args = this.arguments(link);
    return { kind: "method", start, end: cursor.last.end, line, object: head, method, args };
  }

  private binary(left: Expression, link: shape.BinaryExpression | shape.LogicalExpression, start: number): Binary {
    const token = this.cursor.take();
    this.cursor.read();
    const operator: BinaryOperator = link.operator;
    const right = this.expression(link.right);
    const { last } = this.cursor;
    let line = COMPARISONS.has(operator) ? last.line : token.line;
    // Lua joins a whole run of `..` with one instruction, which has the line of the last.
    if (operator === ".." && right.kind === "binary" && right.operator === "..") line = right.line;
    return { kind: "binary", start, end: last.end, line, operator, operatorStart: token.start, left, right };
  }

  private index(object: Expression, link: shape.MemberExpression | shape.IndexExpression, start: number): Index {
    const { cursor } = this;
    cursor.take();
    const key = link.type === "MemberExpression" ? cursor.takeString() : this.expression(link.index);
    if (link.type === "IndexExpression") cursor.take();
    return { kind: "index", start, end: cursor.last.end, line: cursor.last.line, object, key };
  }

  private arguments(link: CallShape): Expression[] {
    if (link.type === "StringCallExpression") return [this.operand(link.argument)];
    if (link.type === "TableCallExpression") return [this.operand(link.arguments)];
    this.cursor.take();
    const args = this.expressions(link.arguments);
    this.cursor.take();
    if (args.length > 0) this.cursor.read();
    return args;
  }

  private table(node: shape.TableConstructorExpression): TableConstructor {
    const { cursor } = this;
    const { start, line } = cursor.take();
    const fields = node.fields.map((item) => {
      const field = this.field(item);
      if (!cursor.takeIf(",")) cursor.takeIf(";");
      if (field.key === undefined && cursor.next.kind !== "}") cursor.read();
      return field;
    });
    const { end } = cursor.take();
    if (fields.length > 0 && fields[fields.length - 1].key === undefined) cursor.read();
    return { kind: "table", start, end, line, fields };
  }

  private field(item: shape.TableConstructorExpression["fields"][number]): TableField {
    const { cursor } = this;
    let key: Expression | undefined;
    if (item.type === "TableKey") {
      cursor.take();
      key = this.expression(item.key);
      cursor.take();
    } else if (item.type === "TableKeyString") {
      key = cursor.takeString();
    }
    if (key !== undefined) cursor.take();
    const value = this.expression(item.value);
    return { key, value, line: cursor.last.line };
  }
}
