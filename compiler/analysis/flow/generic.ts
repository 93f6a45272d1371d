/** Tells the functions whose work depends on what they are given: helpers, factories and the parts of a class library. */
import {
  type Block,
  type Call,
  type Expression,
  type FunctionExpression,
  isCall,
  type MethodCall,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { Names } from "../source/names.js";
import type { Variable } from "../source/program.js";
import { isConduit } from "./conduits.js";

/** Functions of the library that take a table or a function of any kind, and work on what is in it. */
const OPENS = /^(?:table\.|coroutine\.(?:create|wrap)$|(?:i?pairs|next|raw[gs]et|[gs]etmetatable|x?pcall|require)$)/;
const SEARCHES = /^(?:table\.|next$)/;
const KEEPS = /^(?:table\.(?:insert|move|sort)|rawset|setmetatable|x?pcall)$/;
const GIVES_SCALAR = /^(?:(?:string|utf8|io|os)\.|(?:tostring|tonumber|type|table\.concat)$)/;
const DEEPEST_EXPRESSION = 8;

export class Conduct {
  readonly isConduit: boolean;
  makesTables = false;
  /** Whether it goes through a table that it is given, or uses keys of it that it does not name. */
  searchesTables = false;
  /** Whether it calls, searches or passes on what it is given, whatever that is. */
  private opens = false;
  /** Whether any of that may outlast the call. */
  private keeps = false;
  private setsMetatable = false;
  private returnsObject = false;
  /** The locals that hold an argument, or something taken from one by a key that the function does not name. */
  private readonly given: Set<Variable | undefined>;

  constructor(
    private readonly names: Names,
    node: FunctionExpression,
  ) {
    this.isConduit = isConduit(names, node);
    this.given = new Set(node.params.map((name) => names.declared(name)));
    walk(node.body, (inner) => {
      this.note(inner);
      return inner.kind !== "function";
    });
  }

  /** Whether its callers' values would mingle in a shared reading. */
  get isGeneric(): boolean {
    return this.returnsObject ? this.opens || this.setsMetatable : this.opens && this.keeps;
  }

  private isGiven(value: Expression, depth = 0): boolean {
    const any = (...parts: Expression[]): boolean =>
      depth < DEEPEST_EXPRESSION && parts.some((part) => this.isGiven(part, depth + 1));
    if (value.kind === "index") return value.key.kind !== "string" && any(value.object, value.key);
    if (value.kind === "binary")
      return (value.operator === "and" || value.operator === "or") && any(value.left, value.right);
    return value.kind === "vararg" || this.given.has(this.names.local(value));
  }

  private libraryName(call: Call | MethodCall): string {
    return (call.kind === "call" && this.names.libraryPathOf(call.callee)) || "";
  }

  private isHanded(call: Call | MethodCall): boolean {
    return [call.kind === "call" ? call.callee : call.object, ...call.args].some((part) => this.isGiven(part));
  }

  /** Whether it is a call of the cart's own that is handed an argument. */
  private forwards(value: Expression, depth = 0): boolean {
    if (value.kind === "binary" && depth < DEEPEST_EXPRESSION && (value.operator === "and" || value.operator === "or"))
      return this.forwards(value.left, depth + 1) || this.forwards(value.right, depth + 1);
    return isCall(value) && this.libraryName(value) === "" && this.isHanded(value);
  }

  private isScalar(value: Expression, depth = 0): boolean {
    if (isCall(value)) return GIVES_SCALAR.test(this.libraryName(value));
    if (value.kind !== "binary") return !["name", "index", "table", "function", "vararg", "paren"].includes(value.kind);
    if (value.operator !== "and" && value.operator !== "or") return true;
    return (
      depth < DEEPEST_EXPRESSION &&
      this.isScalar(value.right, depth + 1) &&
      (value.operator === "and" || this.isScalar(value.left, depth + 1))
    );
  }

  /** Whether it asks for the `type` of an argument, as a function does that serves several kinds of caller. */
  private testsKind(condition: Expression): boolean {
    const { kind } = condition;
    const asked = kind === "binary" && condition.operator === "==" ? condition.left : undefined;
    return asked?.kind === "call" && this.libraryName(asked) === "type" && this.isHanded(asked);
  }

  private isComplaint({ statements: [first] }: Block): boolean {
    return first?.kind === "callStatement" && this.libraryName(first.call) === "error";
  }

  private note(node: SyntaxNode): void {
    const { names, given } = this;
    switch (node.kind) {
      case "local":
        for (const [position, name] of node.names.slice(0, node.values.length).entries())
          if (this.isGiven(node.values[position])) given.add(names.declared(name));
        break;
      case "genericFor":
        if (!node.values.some((value) => (isCall(value) ? this.isHanded(value) : this.isGiven(value)))) break;
        this.opens = this.searchesTables = true;
        for (const name of node.names) given.add(names.declared(name));
        break;
      case "if":
        this.opens ||= node.clauses.some(({ condition, body }) => this.testsKind(condition) && !this.isComplaint(body));
        break;
      case "assign":
        this.keeps ||=
          node.targets.some((target) => names.local(target) === undefined) &&
          !node.values.every((value) => this.isScalar(value));
        this.opens ||= node.targets.some((target) => target.kind === "index" && this.isGiven(target));
        break;
      case "callStatement":
        this.keeps ||= this.forwards(node.call) || KEEPS.test(this.libraryName(node.call));
        break;
      case "call":
        this.setsMetatable ||= this.libraryName(node) === "setmetatable";
        this.opens ||= this.libraryName(node) === "require" && node.args[0]?.kind !== "string";
        this.searchesTables ||= SEARCHES.test(this.libraryName(node)) && this.isHanded(node);
        this.opens ||= this.isGiven(node.callee) || (OPENS.test(this.libraryName(node)) && this.isHanded(node));
        break;
      case "return":
        this.returnsObject ||= !node.values.every((value) => this.isScalar(value));
        this.opens ||= node.values.some((value) => value.kind === "function" || this.forwards(value));
        // `next` with a table, as from a cart's own `pairs`.
        this.opens ||= node.values.length > 1 && names.libraryPathOf(node.values[0]) === "next";
        break;
      default:
        this.searchesTables ||= node.kind === "index" && node.key.kind !== "string" && this.isGiven(node.object);
        this.opens ||= node.kind === "vararg" || (node.kind === "index" && this.isGiven(node));
        this.setsMetatable ||= node.kind === "string" && node.value === "__index";
        this.makesTables ||= node.kind === "table";
    }
  }
}
