/** Prints expressions, with the parentheses that they need. */
import { isText } from "./build.js";
import {
  ASSIGN,
  assertedLevel,
  BIT_OR,
  COMMA,
  constructedLevel,
  headLevel,
  isNegative,
  levelOf,
  NULLISH,
  openingOf,
  operandLevels,
  PREFIX,
  SHIFT,
} from "./precedence.js";
import { Writer } from "./print-writer.js";
import {
  isIdentifier,
  spellComment,
  spellLiteral,
  spellProperty,
  spellTemplateText,
  spellTypeArguments,
  spellUnion,
} from "./spelling.js";
import type * as ts from "./tree.js";

export abstract class ExpressionPrinter extends Writer {
  protected abstract function(node: ts.FunctionExpression): void;

  protected expression(node: ts.Expression, level = ASSIGN): void {
    // TypeScript would read `a < b, c > (d)` as a call with type arguments.
    const isAmbiguous =
      node.kind === "binary" && node.operator === ">" && openingOf(node.right, SHIFT) === "parenthesis";
    const isWrapped = levelOf(node) < level || (isAmbiguous && level > COMMA);
    if (isWrapped) this.write("(");
    this.bareExpression(node);
    if (isWrapped) this.write(")");
  }

  private bareExpression(node: ts.Expression): void {
    switch (node.kind) {
      case "name":
        this.write(node.name);
        break;
      case "literal":
        this.write(spellLiteral(node));
        break;
      case "template":
        this.template(node);
        break;
      case "member":
      case "element":
        this.access(node);
        break;
      case "call":
      case "new":
        this.call(node);
        break;
      case "unary":
        this.write(/^[a-z]/.test(node.operator) ? `${node.operator} ` : node.operator);
        this.expression(node.operand, isNegative(node) && isNegative(node.operand) ? PREFIX + 1 : levelOf(node));
        break;
      case "binary": {
        const [left, right] = operandLevels(node);
        this.expression(node.left, left);
        this.write(` ${node.operator} `);
        this.expression(node.right, right);
        break;
      }
      case "chain": {
        const [separator, level] = node.operator === "," ? [", ", ASSIGN] : [` ${node.operator} `, BIT_OR];
        this.separated(node.operands, separator, (operand) => this.expression(operand, level));
        break;
      }
      case "conditional":
        this.expression(node.test, NULLISH);
        this.write(" ? ");
        this.expression(node.yes, NULLISH);
        this.write(" : ");
        this.expression(node.no);
        break;
      case "assignment":
        this.expression(node.target);
        this.mark(node.site);
        this.write(` ${node.operator ?? ""}= `);
        this.expression(node.value);
        break;
      case "increment":
        this.expression(node.target);
        this.write(node.operator);
        break;
      case "assertion":
        this.assertion(node);
        break;
      case "array":
      case "object":
        this.collection(node);
        break;
      case "function":
        this.function(node);
    }
  }

  private template({ parts }: ts.Template): void {
    this.write("`");
    for (const part of parts) {
      this.write(isText(part) ? spellTemplateText(part.value) : "${");
      if (isText(part)) continue;
      this.expression(part, COMMA);
      this.write("}");
    }
    this.write("`");
  }

  private access(node: ts.Member | ts.Element): void {
    this.expression(node.object, headLevel(node.object, node.isOptional));
    this.mark(node.site);
    if (node.kind === "member" && isIdentifier(node.property)) {
      this.write(`${node.isOptional ? "?." : "."}${node.property}`);
      return;
    }
    this.write(node.isOptional ? "?.[" : "[");
    this.expression(node.kind === "member" ? { kind: "literal", value: node.property } : node.index, COMMA);
    this.write("]");
  }

  private call({ kind, callee, typeArgs, site, position, args }: ts.Call): void {
    if (kind === "new") this.write("new ");
    this.expression(callee, kind === "new" ? constructedLevel(callee) : headLevel(callee));
    // A mark would make a method call of it, so it goes on what follows.
    const isSuper = callee.kind === "name" && callee.name === "super";
    if (!isSuper) this.mark(site);
    if (typeArgs !== undefined && !this.style.isScript) this.write(spellTypeArguments(typeArgs));
    this.note(position);
    this.write("(");
    this.separated(args, ", ", (arg) => this.expression(arg));
    this.write(")");
    if (isSuper && site && this.style.mark) this.write(`; this${this.style.mark(site)}`);
  }

  private assertion(node: ts.Assertion): void {
    const { operand, type } = node;
    this.expression(operand, assertedLevel(node));
    if (!this.style.isScript) this.write(type === undefined ? "!" : ` as ${spellUnion(type)}`);
  }

  private item(item: ts.Expression | ts.Property): void {
    if (item.kind !== "property") {
      this.expression(item);
    } else if (item.value.kind === "name" && item.value.name === item.name && item.name !== "this") {
      this.write(item.name);
    } else {
      // In a literal, `__proto__: value` would set the prototype.
      this.write(item.name === "__proto__" ? '["__proto__"]: ' : `${spellProperty(item.name)}: `);
      this.expression(item.value);
    }
  }

  private collection({ kind, items, spacing }: ts.ArrayLiteral | ts.ObjectLiteral): void {
    const [open, close] = kind === "array" ? "[]" : "{}";
    if (spacing === undefined) {
      const gap = kind === "object" && items.length > 0 ? " " : "";
      this.write(open + gap);
      this.separated<ts.Expression | ts.Property>(items, ", ", (item) => this.item(item));
      this.write(gap + close);
      return;
    }
    this.write(open);
    this.indented(() => {
      spacing.forEach(({ above, remark }, index) => {
        for (const text of above ?? [])
          this.write(text === undefined ? "\n" : `\n${this.indentation}${spellComment(text)}`);
        this.write(above === undefined ? " " : `\n${this.indentation}`);
        this.item(items[index]);
        this.write(remark === undefined ? "," : `, ${spellComment(remark)}`);
      });
    });
    this.write(`\n${this.indentation}${close}`);
  }

  /** Where a brace or `function` would be taken for the start of a statement. */
  protected statementExpression(node: ts.Expression, level: number): void {
    const opening = openingOf(node, level);
    this.expression(node, opening === "object" || opening === "function" ? Infinity : level);
  }
}
