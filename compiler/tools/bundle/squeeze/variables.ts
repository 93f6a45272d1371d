/** Finds a script's variables, and where each stands. */
import type { AnyNode, Function as FunctionNode, Identifier } from "acorn";

export interface Variable {
  /** What to write in its place. */
  text: string | undefined;
  uses: number;
  isAssigned: boolean;
  /** The scopes that declare it or must see it. */
  readonly homes: Set<Scope>;
}

export interface Scope {
  readonly parent: Scope | undefined;
  readonly isFunction: boolean;
  /** By the names that they have in the script. */
  readonly variables: Map<string, Variable>;
  /** The new names of all that have a home here. */
  readonly taken: Set<string>;
}

export interface Use {
  readonly node: Identifier;
  /** The name is a key too, as in `{ x }`. */
  readonly isShorthand: boolean;
  readonly variable: Variable;
}

/** For the names in a pattern: the scope that they are declared in, or that they are assigned. */
type Role = Scope | "assigned" | undefined;

export class Variables {
  /** Outer ones come first. */
  readonly scopes: Scope[] = [];
  /** In the script's order. */
  readonly uses: Use[] = [];
  readonly globals = new Set<string>();
  private readonly mentions: [node: Identifier, scope: Scope, role: Role][] = [];
  private readonly shorthands = new Set<number>();

  constructor(body: readonly AnyNode[]) {
    this.visitAll(body, this.open(undefined, true));
    for (const [node, inner, role] of this.mentions.sort(([a], [b]) => a.start - b.start)) {
      let owner: Scope | undefined = inner;
      while (owner?.variables.has(node.name) === false) owner = owner.parent;
      const variable = owner?.variables.get(node.name);
      if (variable === undefined) {
        this.globals.add(node.name);
        continue;
      }
      for (let scope = inner; !variable.homes.has(scope); scope = scope.parent as Scope) variable.homes.add(scope);
      variable.uses++;
      variable.isAssigned ||= role === "assigned";
      this.uses.push({ node, variable, isShorthand: this.shorthands.has(node.start) });
    }
  }

  private open(parent: Scope | undefined, isFunction = false): Scope {
    const scope: Scope = { parent, isFunction, variables: new Map(), taken: new Set() };
    this.scopes.push(scope);
    return scope;
  }

  private mention(node: Identifier, scope: Scope, role: Role): void {
    this.mentions.push([node, scope, role]);
    if (typeof role !== "object") return;
    const known = role.variables.get(node.name);
    if (known) known.isAssigned = true;
    else role.variables.set(node.name, { text: undefined, uses: 0, isAssigned: false, homes: new Set([role]) });
  }

  private visitAll(parts: readonly unknown[], scope: Scope, role?: Role): void {
    for (const part of parts) {
      if (typeof part !== "object" || part === null) continue;
      if (Array.isArray(part)) this.visitAll(part, scope, role);
      else if ("type" in part) this.visit(part as AnyNode, scope, role);
    }
  }

  /** No parameter may share its name with a variable of the body, so they are one scope. */
  private function({ params, body }: FunctionNode, outer: Scope): void {
    const scope = this.open(outer, true);
    this.visitAll(params, scope, scope);
    this.visitAll(body.type === "BlockStatement" ? body.body : [body], scope);
  }

  private visit(node: AnyNode, scope: Scope, role?: Role): void {
    switch (node.type) {
      case "Identifier":
        this.mention(node, scope, role);
        break;
      case "MemberExpression":
        this.visit(node.object, scope);
        if (node.computed) this.visit(node.property, scope);
        break;
      case "Property":
      case "MethodDefinition":
      case "PropertyDefinition":
        if (node.computed) this.visit(node.key, scope);
        if (node.type === "Property" && node.shorthand) this.shorthands.add(node.start);
        if (node.value) this.visit(node.value, scope, role);
        break;
      case "AssignmentPattern":
      case "AssignmentExpression":
        this.visit(node.left, scope, role ?? "assigned");
        this.visit(node.right, scope);
        break;
      case "UpdateExpression":
        this.visit(node.argument, scope, "assigned");
        break;
      case "VariableDeclaration": {
        let owner = scope;
        while (node.kind === "var" && !owner.isFunction) owner = owner.parent as Scope;
        for (const { id, init } of node.declarations) {
          this.visit(id, scope, owner);
          if (init) this.visit(init, scope);
        }
        break;
      }
      case "FunctionDeclaration":
      case "FunctionExpression":
      case "ArrowFunctionExpression":
      case "ClassDeclaration":
      case "ClassExpression": {
        const named = node.id && node.type.endsWith("Expression") ? this.open(scope) : scope;
        if (node.id) this.mention(node.id, named, named);
        if ("params" in node) this.function(node, named);
        else this.visitAll([node.superClass, node.body], named);
        break;
      }
      case "CatchClause": {
        const inner = this.open(scope);
        if (node.param) this.visit(node.param, inner, inner);
        this.visitAll(node.body.body, inner);
        break;
      }
      case "ForInStatement":
      case "ForOfStatement": {
        const inner = this.open(scope);
        this.visit(node.left, inner, "assigned");
        this.visitAll([node.right, node.body], inner);
        break;
      }
      case "SwitchStatement":
        this.visit(node.discriminant, scope);
        this.visitAll(node.cases, this.open(scope));
        break;
      case "BlockStatement":
      case "ForStatement":
      case "StaticBlock":
        this.visitAll(Object.values(node), this.open(scope, node.type === "StaticBlock"));
        break;
      case "LabeledStatement":
        this.visit(node.body, scope);
        break;
      case "BreakStatement":
      case "ContinueStatement":
      case "MetaProperty":
      case "Literal":
        break;
      default:
        this.visitAll(Object.values(node), scope, role);
    }
  }
}
