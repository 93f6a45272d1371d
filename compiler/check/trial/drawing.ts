/** Finds the statements that only draw. Most of a game's work is that, and a trial can leave it out in most frames. */

import { append } from "../../analysis/flow/world.js";
import { TABLES } from "../../analysis/library/catalogue.js";
import type { Cart, Module, Variable } from "../../analysis/source/program.js";
import {
  type Expression,
  type FunctionExpression,
  isCall,
  type Name,
  type Statement,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { contains, hasNode } from "../outline.js";

/** The library's functions, by their last name, that change nothing but the screen. */
const HARMLESS =
  /^(?:print|ink|paper|color|locate|crlf|cls|border|poke|setchar|cnt|chr|ascii|substr|strlen|tostr|tostring|tonumber|type|i?pairs|abs|ceil|flr|floor|sgn|sin|cos|sqrt|max|min|mid|sub|rep|byte|char|upper|lower|format|concat)$/;
/** With these a cart can see the screen, or store under a name that it does not spell. */
const PRYING = ["peek", "memcpy", "fileout", "_G", "_ENV"];
const TAKEN: ReadonlySet<string> = new Set([...TABLES.values()].flatMap((members) => [...members.keys()]));
const NEVER_CALLED: ReadonlySet<string> = new Set(["integer", "float", "string", "boolean", "nil"]);

export class Drawing {
  private readonly variables: ReadonlyMap<Name, Variable>;
  /** What is stored under each name, be that a variable's or a field's. */
  private readonly stored = new Map<string, (Expression | undefined)[]>();
  private readonly answers = new Map<FunctionExpression, boolean>();
  private readonly isOpaque: boolean;

  constructor({ modules }: Cart) {
    this.variables = new Map(modules.flatMap(({ scopes }) => [...scopes.variables]));
    for (const { chunk } of modules) walk(chunk.main, (node) => this.noteStores(node));
    const pries = ({ scopes }: Module): boolean => PRYING.some((name) => scopes.globals.has(name));
    const acts = (value: Expression | undefined): boolean => value?.kind === "function" && !this.isQuiet(value);
    // An `__index` may fill its table as it is read. Operators are taken to make a value and no more.
    this.isOpaque = modules.some(pries) || (this.stored.get("__index") ?? []).some(acts);
  }

  private noteStores(node: SyntaxNode): true {
    const note = (target: Expression | undefined, value: Expression | undefined): void => {
      const name = target && nameOf(target);
      if (name !== undefined) append(this.stored, name, value);
    };
    if (node.kind === "localFunction") note(node.name, node.value);
    if (node.kind === "table")
      for (const { key, value } of node.fields) note(key?.kind === "string" ? key : undefined, value);
    if (node.kind === "local" || node.kind === "assign")
      for (const [at, target] of (node.kind === "local" ? node.names : node.targets).entries())
        note(target, node.values[at]);
    return true;
  }

  /** Whether all that goes by the callee's name only draws. */
  private isQuietCallee(callee: Expression): boolean {
    const name = nameOf(callee);
    const declaredBy = callee.kind === "name" ? this.variables.get(callee)?.declaredBy.kind : undefined;
    if (name === undefined || (declaredBy !== undefined && !declaredBy.startsWith("local"))) return false;
    const values = this.stored.get(name) ?? [];
    const isLibrary = values.length === 0 || TAKEN.has(name);
    // A number or a text of that name cannot be what is called.
    const isFit = (value: Expression | undefined): boolean =>
      value?.kind === "function"
        ? this.isQuiet(value)
        : value !== undefined && (NEVER_CALLED.has(value.kind) || (HARMLESS.test(name) && nameOf(value) === name));
    return (!isLibrary || HARMLESS.test(name)) && values.every(isFit);
  }

  private changes(node: SyntaxNode, within: SyntaxNode): boolean {
    if (isCall(node)) return !this.isQuietCallee(node.kind === "call" ? node.callee : node.method);
    if (node.kind === "genericFor") return !isCall(node.values[0]);
    const isOwn = (target: Expression): boolean => {
      const variable = target.kind === "name" ? this.variables.get(target) : undefined;
      return variable !== undefined && contains(within, variable.declaration);
    };
    return node.kind === "assign" && !node.targets.every(isOwn);
  }

  private isQuiet(callee: FunctionExpression): boolean {
    if (!this.answers.has(callee)) {
      this.answers.set(callee, false);
      this.answers.set(callee, !hasNode(callee.body, (node) => this.changes(node, callee)));
    }
    return this.answers.get(callee) as boolean;
  }

  isOnlyFor(statement: Statement): boolean {
    if (this.isOpaque || !/^(?:callStatement|numericFor|genericFor)$/.test(statement.kind)) return false;
    return !hasNode(
      statement,
      (node) => node.kind === "return" || node.kind === "goto" || this.changes(node, statement),
    );
  }
}

function nameOf(node: Expression): string | undefined {
  const last = node.kind === "index" ? node.key : node;
  return last.kind === "string" ? last.value : node.kind === "name" ? node.name : undefined;
}
