/** The one printer. It knows layout and comments, and notes where each Lua position has gone. */
import { keepingFrames } from "./frames.js";
import { spellLink } from "./links.js";
import { ASSIGN, COMMA, canBeArrow, headLevel } from "./precedence.js";
import { ExpressionPrinter } from "./print-expressions.js";
import type { Style } from "./print-writer.js";
import {
  LONGEST_LINE,
  spellBinding,
  spellComment,
  spellDocComment,
  spellGeneric,
  spellMemberHead,
  spellParameter,
  spellUnion,
} from "./spelling.js";
import type * as ts from "./tree.js";
import { contains } from "./walk.js";

export interface Printed {
  readonly code: string;
  /** Offsets in the Lua source, by rising offsets in the code. */
  readonly positions: ReadonlyMap<number, number>;
}

type Line = ts.Statement | ts.ClassMember;
type Branch = Pick<ts.Clause, "body" | "position"> & { readonly test?: ts.Expression };

function isTall(node: ts.Node): boolean {
  return node.kind === "function" || ("spacing" in node && node.spacing !== undefined);
}

function isSimple(statement: ts.Statement): boolean {
  const { kind, remark } = statement;
  return (
    ["evaluation", "return", "throw", "break", "continue"].includes(kind) && !remark && !contains(statement, isTall)
  );
}

/** The one statement of a body that can share a line with its head. */
function shortBody(body: readonly ts.Statement[]): ts.Statement | undefined {
  return body.length === 1 && isSimple(body[0]) ? body[0] : undefined;
}

class Printer extends ExpressionPrinter {
  private initialiser(value: ts.Expression | undefined): void {
    if (value === undefined) return;
    this.write(" = ");
    this.expression(value);
  }

  private binding(node: ts.Declarator | ts.ForOf): void {
    this.write(spellBinding(node, this.style.mark !== undefined));
  }

  private signature({ params, result, typeParameter }: ts.FunctionExpression): void {
    const { isScript } = this.style;
    const [head, outcome] = isScript ? [""] : spellGeneric(params, result);
    if (typeParameter && !isScript) this.write(`<${typeParameter.name} extends ${spellUnion(typeParameter.bound)}>`);
    this.write(`${head}(`);
    this.separated(isScript ? params.filter(({ name }) => name !== "this") : params, ", ", (param) => {
      this.write(isScript ? `${param.isRest ? "..." : ""}${param.name}` : spellParameter(param));
      this.initialiser(param.value);
    });
    this.write(outcome === undefined ? ")" : `): ${outcome}`);
  }

  private member(node: ts.Field | ts.Method): void {
    this.write(spellMemberHead(node, this.style.isScript));
    if (node.kind === "field") {
      this.annotate(node.type);
      this.initialiser(node.value);
      this.write(";");
      return;
    }
    this.signature(node.value);
    if (node.promise !== undefined) this.write(";");
    else this.functionBody(node.value, " ");
  }

  private class({ name, parent, members, isAbstract, isAmbient }: ts.Class): void {
    const { isScript } = this.style;
    this.write(`${isAmbient ? "declare " : ""}${isAbstract && !isScript ? "abstract " : ""}class ${name}`);
    if (parent !== undefined) this.write(" extends ");
    if (parent !== undefined) this.expression(parent, headLevel(parent));
    const isCode = (member: ts.ClassMember): boolean =>
      member.kind === "method" ? member.promise === undefined : member.kind === "comment" || member.value !== undefined;
    this.body(isScript ? members.filter(isCode) : members, " ");
  }

  private body(lines: readonly Line[], gap = ""): void {
    this.write(gap);
    if (lines.length === 0) this.write("{}");
    else this.block(lines);
  }

  protected function(node: ts.FunctionExpression, name?: string): void {
    const { body, isGenerator } = node;
    const isArrow = name === undefined && canBeArrow(node);
    if (!isArrow) this.write(`function${isGenerator ? "*" : ""} ${name ?? ""}`);
    this.signature(node);
    this.write(isArrow ? " => " : " ");
    const only = isArrow ? shortBody(body) : undefined;
    const value = only?.kind === "return" ? only.value : undefined;
    if (value !== undefined) this.note(only?.position);
    if (value !== undefined) this.statementExpression(value, ASSIGN);
    else this.functionBody(node);
  }

  private functionBody({ body, isShort }: ts.FunctionExpression, gap = ""): void {
    const inLine = (printer: Printer): void => {
      printer.write(`${gap}{ `);
      printer.separated(body, " ", (statement) => printer.statement(statement));
      printer.write(" }");
    };
    if (isShort && body.length > 0 && body.every(isSimple) && this.fits(inLine)) inLine(this);
    else this.body(body, gap);
  }

  /** Whether the rest of the line has room for it. Code that is to be run has no use for that. */
  private fits(print: (printer: Printer) => void): boolean {
    if (this.style.mark !== undefined) return false;
    const trial = new Printer(this.style);
    print(trial);
    return this.column + trial.code.length <= LONGEST_LINE;
  }

  private block(body: readonly Line[]): void {
    this.write("{\n");
    this.indented(() => this.statements(body));
    this.write(`${this.indentation}}`);
  }

  statements(body: readonly Line[]): void {
    for (const statement of body) {
      if (statement.kind !== "comment" || statement.text !== undefined) this.write(this.indentation);
      this.statement(statement);
      this.write(statement.remark === undefined ? "\n" : ` ${spellComment(statement.remark)}\n`);
    }
  }

  private variables({ keyword, declarators }: ts.Variables): void {
    this.write(`${keyword} `);
    this.separated(declarators, ", ", (declarator) => {
      this.binding(declarator);
      this.annotate(declarator.type, declarator.isPromised ? "!:" : ":");
      this.initialiser(declarator.value);
    });
  }

  /** On the line of its head, if it is one statement that fits there. */
  private shortBlock(body: readonly ts.Statement[]): void {
    const only = shortBody(body);
    if (only !== undefined && this.fits((trial) => trial.statement(only))) this.statement(only);
    else this.block(body);
  }

  /** A clause, or with no test, what follows the last `else`. */
  private branch({ test, body, position }: Branch, isShort: boolean): void {
    if (test !== undefined) {
      this.note(position);
      this.write("if (");
      this.expression(test, COMMA);
      this.write(") ");
    }
    if (isShort) this.statement(body[0]);
    else this.block(body);
  }

  private if({ clauses, otherwise, isShort = false }: ts.If): void {
    const branches: readonly Branch[] = otherwise ? [...clauses, { body: otherwise }] : clauses;
    const fits = (branch: Branch, at: number): boolean =>
      shortBody(branch.body) !== undefined &&
      this.fits((trial) => {
        trial.write(at > 0 ? "else " : "");
        trial.branch(branch, true);
      });
    const isBare = isShort && branches.every(fits);
    this.separated(branches, isBare ? `\n${this.indentation}else ` : " else ", (each) => this.branch(each, isBare));
  }

  private loop(node: ts.Loop): void {
    if (node.kind === "for" && node.isTestedLast && node.test !== undefined) {
      this.write("do ");
      this.block(node.body);
      this.write(" while (");
      this.expression(node.test, COMMA);
      this.write(");");
      return;
    }
    if (node.kind === "forOf") {
      this.write("for (const ");
      this.binding(node);
      this.write(" of ");
      this.expression(node.items);
    } else if (node.test !== undefined && node.start === undefined && node.advance === undefined) {
      this.write("while (");
      this.expression(node.test, COMMA);
    } else {
      const separator = node.start === undefined ? ";" : "; ";
      this.write("for (");
      if (node.start !== undefined) this.variables(node.start);
      for (const part of [node.test, node.advance]) {
        this.write(separator);
        if (part !== undefined) this.expression(part, COMMA);
      }
    }
    this.write(") ");
    this.shortBlock(node.body);
  }

  private statement(node: Line): void {
    this.note(node.position);
    if ("isExported" in node && node.isExported && !this.style.isScript) this.write("export ");
    if ("body" in node && "label" in node && node.label !== undefined) this.write(`${node.label}: `);
    switch (node.kind) {
      case "variables":
        this.variables(node);
        this.write(";");
        break;
      case "declaration":
        this.function(node.value, node.name);
        break;
      case "class":
        this.class(node);
        break;
      case "field":
      case "method":
        this.member(node);
        break;
      case "evaluation":
        this.statementExpression(node.value, COMMA);
        this.write(";");
        break;
      case "return":
      case "throw":
        this.write(node.value === undefined ? node.kind : `${node.kind} `);
        if (node.value !== undefined) this.expression(node.value);
        this.write(";");
        break;
      case "break":
      case "continue":
        this.write(node.label === undefined ? `${node.kind};` : `${node.kind} ${node.label};`);
        break;
      case "if":
        this.if(node);
        break;
      case "block":
        this.block(node.body);
        break;
      case "for":
      case "forOf":
        this.loop(node);
        break;
      case "try":
        this.write("try ");
        this.block(node.body);
        this.write(` catch (${node.name}) `);
        this.block(node.handler);
        if (node.finalizer.length === 0) break;
        this.write(" finally ");
        this.block(node.finalizer);
        break;
      case "comment":
        if (node.text !== undefined)
          this.write(node.isDoc ? spellDocComment(node.text, this.indentation) : spellComment(node.text));
        break;
      case "import":
      case "export":
        this.write(spellLink(node));
        break;
      case "interface": {
        const others = node.others ? [`[key: string]: ${spellUnion(node.others)}`] : [];
        const lines = [...node.fields.map(spellParameter), ...others].map((line) => `\n  ${line};`);
        this.write(`export interface ${node.name} {${lines.join("")}${lines.length > 0 ? "\n" : ""}}`);
        break;
      }
      case "alias":
        this.write(`export type ${node.name} = ${spellUnion(node.type)};`);
    }
  }
}

export function print(body: readonly ts.Statement[], style: Style = {}): Printed {
  const printer = new Printer(style);
  printer.statements(style.mark ? keepingFrames(body) : body);
  return { code: printer.code, positions: printer.positions };
}
