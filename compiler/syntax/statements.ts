/** Builds our statements from luaparse's shapes and the tokens. */
import type * as shape from "luaparse";
import { ExpressionBuilder } from "./expressions.js";
import type { Token } from "./tokens.js";
import type {
  Assign,
  Attribute,
  Block,
  Call,
  FunctionExpression,
  GenericFor,
  If,
  IfClause,
  Index,
  Local,
  MethodCall,
  Name,
  NumericFor,
  Statement,
} from "./tree.js";

export class TreeBuilder extends ExpressionBuilder {
  /** A block spans all that lies between the keywords around it, comments included. */
  block(nodes: readonly shape.Statement[], start: number = this.cursor.last.end): Block {
    const { cursor } = this;
    const statements = nodes.map((node) => {
      this.skipSemicolons();
      cursor.enter();
      const statement = this.statement(node);
      cursor.leave();
      return statement;
    });
    this.skipSemicolons();
    return { start, end: cursor.next.start, statements };
  }

  protected override functionFrom(node: shape.FunctionDeclaration, keyword: Token, self?: Name): FunctionExpression {
    const { cursor } = this;
    const opener = cursor.take();
    const params = self === undefined ? [] : [self];
    let isVararg = false;
    while (!cursor.takeIf(")")) {
      if (cursor.takeIf("...")) isVararg = true;
      else params.push(cursor.takeName());
      cursor.takeIf(",");
    }
    const body = this.block(node.body);
    const { end } = cursor.take();
    const { line } = node.identifier === null || node.isLocal ? opener : keyword;
    return { kind: "function", start: keyword.start, end, line, params, isVararg, isMethod: self !== undefined, body };
  }

  private skipSemicolons(): void {
    while (this.cursor.next.kind === ";") this.cursor.take();
  }

  /** Takes a block and the keyword that closes it. */
  private closedBlock(nodes: readonly shape.Statement[]): Block {
    const block = this.block(nodes);
    this.cursor.take();
    return block;
  }

  private statement(node: shape.Statement): Statement {
    const { cursor } = this;
    const first = cursor.next;
    const { start, line } = first;
    if (node.type === "AssignmentStatement") return this.assignment(node);
    if (node.type === "CallStatement") {
      const call = this.chain(node.expression) as Call | MethodCall;
      return { kind: "callStatement", start, end: call.end, line, call };
    }
    cursor.take();
    switch (node.type) {
      case "LocalStatement":
        return this.local(node, start);
      case "FunctionDeclaration":
        return this.functionStatement(node, first);
      case "ForNumericStatement":
        return this.numericFor(node, start);
      case "ForGenericStatement":
        return this.genericFor(node, start);
      case "DoStatement": {
        const body = this.closedBlock(node.body);
        return { kind: "do", start, end: cursor.last.end, line, body };
      }
      case "WhileStatement": {
        const condition = this.expression(node.condition);
        cursor.take();
        const body = this.closedBlock(node.body);
        return { kind: "while", start, end: cursor.last.end, line, condition, body };
      }
      case "RepeatStatement": {
        const body = this.closedBlock(node.body);
        const condition = this.expression(node.condition);
        return { kind: "repeat", start, end: cursor.last.end, line, body, condition };
      }
      case "ReturnStatement": {
        const values = this.expressions(node.arguments);
        return { kind: "return", start, end: cursor.last.end, line: cursor.last.line, values };
      }
      default:
        return first.kind === "if" ? this.conditional(node as shape.IfStatement, first) : this.jump(first);
    }
  }

  /** The pre-pass hides these from luaparse, so the tokens alone tell which it is. */
  private jump({ kind, start, end, line }: Token): Statement {
    if (kind === "break") return { kind, start, end, line };
    const target = this.cursor.takeName();
    if (kind === "goto") return { kind, start, end: target.end, line, label: target.name };
    return { kind: "label", start, end: this.cursor.take().end, line, name: target.name };
  }

  private assignment(node: shape.AssignmentStatement): Assign {
    const { cursor } = this;
    const { start } = cursor.next;
    const targets = node.variables.map((variable, index) => {
      const target = this.chain(variable) as Name | Index;
      if (index > 0) cursor.enter();
      cursor.take();
      return target;
    });
    const values = this.expressions(node.init);
    cursor.leave(targets.length - 1);
    // The stores come after all the values.
    const { end, line } = cursor.last;
    return { kind: "assign", start, end, line, targets: targets.map((target) => ({ ...target, line })), values };
  }

  private local(node: shape.LocalStatement, start: number): Local {
    const { cursor } = this;
    const names: Name[] = [];
    const attributes: (Attribute | undefined)[] = [];
    do {
      names.push(cursor.takeName());
      const hasAttribute = cursor.takeIf("<");
      attributes.push(hasAttribute ? (cursor.take().value as Attribute) : undefined);
      if (hasAttribute) cursor.take();
    } while (cursor.takeIf(","));
    const values = cursor.takeIf("=") ? this.expressions(node.init) : [];
    return { kind: "local", start, end: cursor.last.end, line: cursor.last.line, names, attributes, values };
  }

  private functionStatement(node: shape.FunctionDeclaration, first: Token): Statement {
    const { cursor } = this;
    const { start, line } = first;
    if (node.isLocal) {
      const keyword = cursor.take();
      const name = cursor.takeName();
      const value = this.functionFrom(node, keyword);
      return { kind: "localFunction", start, end: value.end, line, name, value };
    }
    let target: Name | Index = cursor.takeName();
    let self: Name | undefined;
    while (cursor.next.kind !== "(") {
      const separator = cursor.take();
      const key = cursor.takeString();
      target = { kind: "index", start: target.start, end: key.end, line: key.line, object: target, key };
      if (separator.kind === ":") self = { kind: "name", start: key.end, end: key.end, line: key.line, name: "self" };
    }
    const value = this.functionFrom(node, first, self);
    return { kind: "assign", start, end: value.end, line, targets: [{ ...target, line }], values: [value] };
  }

  private conditional(node: shape.IfStatement, { start, line }: Token): If {
    const { cursor } = this;
    const clauses: IfClause[] = [];
    let otherwise: Block | undefined;
    for (const clause of node.clauses) {
      if (clause.type === "ElseClause") {
        otherwise = this.closedBlock(clause.body);
      } else {
        const condition = this.expression(clause.condition);
        cursor.take();
        cursor.read();
        clauses.push({ condition, body: this.closedBlock(clause.body) });
      }
    }
    return { kind: "if", start, end: cursor.last.end, line, clauses, otherwise };
  }

  private numericFor(node: shape.ForNumericStatement, start: number): NumericFor {
    const { cursor } = this;
    const variable = cursor.takeName();
    cursor.take();
    const first = this.expression(node.start);
    cursor.take();
    const limit = this.expression(node.end);
    const step = node.step !== null && cursor.takeIf(",") ? this.expression(node.step) : undefined;
    // Lua checks the three values at `do`.
    const { line } = cursor.take();
    const body = this.closedBlock(node.body);
    return { kind: "numericFor", start, end: cursor.last.end, line, variable, first, limit, step, body };
  }

  private genericFor(node: shape.ForGenericStatement, start: number): GenericFor {
    const { cursor } = this;
    const names = node.variables.map(() => {
      const name = cursor.takeName();
      cursor.take();
      return name;
    });
    // Lua calls the iterator on the line of the token after `in`.
    const { line } = cursor.next;
    const values = this.expressions(node.iterators);
    cursor.take();
    const body = this.closedBlock(node.body);
    return { kind: "genericFor", start, end: cursor.last.end, line, names, values, body };
  }
}
