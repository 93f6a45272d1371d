/** Watches the replay of a failure, to tell which value was at fault and where it came from. */
import { normalised } from "../../../runtime/lua/table.js";
import { isText, textOf } from "../../../runtime/lua/text.js";
import { isTable, type Value } from "../../../runtime/lua/value.js";
import type { Cart, Variable } from "../../analysis/source/program.js";
import {
  argumentsOf,
  type Expression,
  type FunctionExpression,
  isCall,
  isLogical,
  isMultiValued,
  type Name,
  type Return,
  type Span,
  type Statement,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { quoteString } from "../values/kinds.js";
import { valueAt } from "../values/places.js";
import type { Observer } from "./monitor.js";

/** Where a nil comes from. */
export interface Origin {
  readonly node: SyntaxNode;
  readonly span?: Span;
  readonly remark: string;
}

/** What was known as the error was raised. */
export interface Autopsy {
  /** The operands, with their values. */
  readonly values: ReadonlyMap<Expression, Value>;
  readonly origins: ReadonlyMap<Expression, Origin | undefined>;
  /** The calls that were under way, innermost last. */
  readonly calls: readonly SyntaxNode[];
}

function keyText(key: Value): string {
  if (typeof key === "string") return /^[A-Za-z_]\w*$/.test(key) ? `\`${key}\`` : quoteString(key);
  return isText(key) ? textOf(key) : key === undefined ? "nil" : "that key";
}

export class Provenance implements Observer {
  autopsy: Autopsy | undefined;
  /** As each was last worked out. */
  private readonly values = new Map<Expression, Value>();
  private readonly origins = new Map<Expression, Origin | undefined>();
  private readonly unset = new Map<Variable | string, Origin | undefined>();
  private readonly cleared = new WeakMap<object, Map<Value, Origin | undefined>>();
  private readonly births = new WeakMap<object, SyntaxNode>();
  private readonly variables: ReadonlyMap<Name, Variable>;
  private readonly calls: SyntaxNode[] = [];
  /** The `return` that is under way. */
  private exit: Return | undefined;
  /** How many calls deep each bare table was made, until it is returned as an instance. */
  private readonly depths = new WeakMap<object, number>();
  /** For the call that has just ended. */
  private result: { readonly call: SyntaxNode | undefined; readonly origin: Origin | undefined } | undefined;

  constructor(cart: Cart) {
    this.variables = new Map(cart.modules.flatMap(({ scopes }) => [...scopes.variables]));
  }

  private keyOf(node: Expression): Value {
    return node.kind === "string" ? node.value : normalised(this.values.get(node));
  }

  private originOf(node: Expression): Origin | undefined {
    if (node.kind === "nil") return { node, remark: "the nil comes from here" };
    if (node.kind === "name") return this.unset.get(this.variables.get(node) ?? node.name);
    if (node.kind === "paren") return this.origins.get(node.inner);
    if (isLogical(node))
      return this.origins.get(node.operator === "and" && !this.values.get(node.left) ? node.left : node.right);
    if (isCall(node)) return this.result?.call === node ? this.result.origin : { node, remark: "this gives nil" };
    return node.kind === "index" ? this.originIn(this.values.get(node.object), node.key) : undefined;
  }

  private originIn(table: Value, keyNode: Expression): Origin | undefined {
    const key = this.keyOf(keyNode);
    if (key === undefined || !isTable(table)) return this.origins.get(keyNode);
    const node = this.births.get(table);
    const lack = keyNode.kind === "string" ? `no ${keyText(key)}` : `nothing under ${keyText(key)}`;
    const subject = node?.kind === "table" ? "this table" : "what this makes";
    return this.cleared.get(table)?.get(key) ?? (node && { node, remark: `${subject} has ${lack} at that time` });
  }

  evaluated(node: Expression, value: Value): void {
    this.values.set(node, value);
    if (value === undefined) this.origins.set(node, this.originOf(node));
    else if (node.kind === "table") this.births.set(value as object, node);
    if (node.kind === "table" && node.fields.length < 2) this.depths.set(value as object, this.calls.length);
    if (!isCall(node)) return;
    this.result = undefined;
    // To a reader, an instance is made where its class is called.
    if (!isTable(value) || value.$meta === undefined || this.depths.get(value) !== this.calls.length + 1) return;
    this.births.set(value, node);
    this.depths.delete(value);
  }

  private given(values: readonly Expression[], position: number, absent: Origin): Origin | undefined {
    const { value, result } = valueAt(values, position);
    if (value === undefined) return absent;
    if (result > 0) return isCall(value) ? { node: value, remark: `this gives no value ${result + 1}` } : undefined;
    return this.values.get(value) === undefined ? this.origins.get(value) : undefined;
  }

  ran(statement: Statement): void {
    if (statement.kind === "return") this.exit = statement;
    if (statement.kind !== "local" && statement.kind !== "assign") return;
    for (const [position, target] of (statement.kind === "local" ? statement.names : statement.targets).entries()) {
      const origin = this.given(statement.values, position, { node: target, remark: "it starts as nil" });
      const table = target.kind === "index" ? this.values.get(target.object) : undefined;
      if (target.kind === "name") this.unset.set(this.variables.get(target) ?? target.name, origin);
      else if (isTable(table))
        this.cleared.set(table, (this.cleared.get(table) ?? new Map()).set(this.keyOf(target.key), origin));
    }
  }

  entered(callee: FunctionExpression, args: readonly Value[], cause: SyntaxNode | undefined): void {
    const spelled = cause && isCall(cause) ? argumentsOf(cause) : undefined;
    const last = spelled?.at(-1);
    // The arguments of a `__call`, or of a function that the library calls, are not those that the call spells.
    const isDirect = spelled?.length === args.length || (last !== undefined && isMultiValued(last));
    for (const [position, name] of callee.params.entries()) {
      const absent = cause && { node: cause, remark: `this call gives nothing for \`${name.name}\`` };
      const origin = spelled && absent && isDirect ? this.given(spelled, position, absent) : undefined;
      this.unset.set(this.variables.get(name) as Variable, origin);
    }
    this.calls.push(cause ?? callee);
  }

  left(callee: FunctionExpression): void {
    const end = { start: callee.end - 3, end: callee.end };
    const exit = this.exit;
    const origin = exit
      ? this.given(exit.values, 0, { node: exit, remark: "this returns nothing" })
      : { node: callee, span: end, remark: "the function ends here and returns nothing" };
    this.exit = undefined;
    this.result = { call: this.calls.pop(), origin };
  }

  failed(): void {
    this.autopsy = { values: new Map(this.values), origins: new Map(this.origins), calls: [...this.calls] };
  }
}
