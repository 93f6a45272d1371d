/**
 * Drops each `!` that TypeScript has no need of, because a test or an assignment has told it that the value is there.
 * This follows a part of TypeScript's own narrowing, so it keeps every `!` that is needed, and some that are not.
 */
import type * as ts from "../tree.js";
import { forEachNode, withoutAssertions, withoutNonNull, withParts } from "../walk.js";
import { type Body, declaredBy, isFromRuntime, isMadeUp, isUndefined, namesOf } from "./scopes.js";

/** The paths, such as `a.b`, that are not undefined. TypeScript narrows nothing in code that it finds unreachable. */
type Known = ReadonlySet<string> | "unreachable";
type Outcomes = [test: ts.Expression, yes: Known, no: Known];

const NEVER_RETURNS: readonly string[] = ["error", "ioPopen", "osExit", "stringDump"];
const NEVER_UNDEFINED: readonly string[] = [
  "boolean",
  "false",
  "number",
  "string",
  "Int",
  "Float",
  "Long",
  "Num",
  "List",
  "Map",
];

function pathOf(node: ts.Expression, bared = withoutNonNull): string | undefined {
  const bare = bared(node);
  if (bare.kind !== "member") return bare.kind === "name" ? bare.name : undefined;
  const owner = bare.isOptional ? undefined : pathOf(bare.object, bared);
  return owner && `${owner}.${JSON.stringify(bare.property)}`;
}

function merged(a: Known, b: Known): Known {
  if (a === "unreachable" || a === b) return b;
  return b === "unreachable" ? a : new Set([...a].filter((path) => b.has(path)));
}

function without(known: Known, changed: string | undefined): Known {
  if (known === "unreachable" || changed === undefined || known.size === 0) return known;
  return new Set([...known].filter((path) => path !== changed && !path.startsWith(`${changed}.`)));
}

function lacksUndefined(union: ts.Union | undefined): boolean {
  const isSure = (type: ts.Type): boolean =>
    type.kind !== "named" || type.home === "cart" || NEVER_UNDEFINED.includes(type.name);
  return union?.every(isSure) ?? false;
}

/** The names whose every declaration has a type without undefined. For a function, `f()` stands for its result. */
export function sureNames(module: Body): ReadonlySet<string> {
  const [sure, unsure] = [new Set<string>(), new Set<string>()];
  const note = (name: string, isSure: boolean): void => void (isSure ? sure : unsure).add(name);
  const visit = (node: ts.Node): void => {
    for (const [position, name] of declaredBy(node).entries()) {
      const param = node.kind === "function" ? node.params[position] : undefined;
      // The console's constants.
      const isConstant = node.kind === "import" && /^(COLOR|KEY)_/.test(name) && isFromRuntime(node);
      const type =
        node.kind === "declarator" && !node.pattern ? node.type : param?.isOptional ? undefined : param?.type;
      note(name, isConstant || lacksUndefined(type));
      note(`${name}()`, node.kind === "declaration" && lacksUndefined(node.value.result));
    }
  };
  for (const statement of module) forEachNode(statement, visit);
  return new Set([...sure].filter((name) => !unsure.has(name)));
}

class Narrowing {
  private known: Known = new Set();
  /** The parameters of the open functions that have a default. */
  private defaulted: readonly string[] = [];
  /** What holds at the breaks of each open loop or block, innermost last. */
  private exits: { readonly label: string | undefined; readonly isLoop: boolean; known: Known }[] = [];
  /** Only the paths that stand before a `!` are worth following. */
  private readonly wanted = new Set<string | undefined>();
  private readonly stoppers = new Set<string>();

  constructor(
    module: Body,
    private readonly steady: ReadonlySet<string>,
    private readonly sure: ReadonlySet<string>,
  ) {
    const visit = (node: ts.Node): void => {
      if (node.kind === "assertion" && node.type === undefined) this.wanted.add(pathOf(node));
      if (node.kind !== "import" || !isFromRuntime(node)) return;
      for (const { name, local } of node.names) if (NEVER_RETURNS.includes(name)) this.stoppers.add(local);
    };
    for (const statement of module) forEachNode(statement, visit);
  }

  private with(path: string | undefined): Known {
    const { known } = this;
    return known === "unreachable" || path === undefined || !this.wanted.has(path) ? known : new Set(known).add(path);
  }

  private isKnown(node: ts.Expression): boolean {
    const path = pathOf(node) ?? "";
    return this.defaulted.includes(path) || (this.known !== "unreachable" && this.known.has(path));
  }

  private isPresent(node: ts.Expression): boolean {
    switch (node.kind) {
      case "literal":
        return node.value !== undefined;
      case "assertion":
        return node.type === undefined ? !isUndefined(node) : lacksUndefined(node.type);
      case "conditional":
        return this.isPresent(node.yes) && this.isPresent(node.no);
      case "chain":
        return node.operator !== "&&" && this.isPresent(node.operands[node.operands.length - 1]);
      case "call":
        return node.callee.kind === "name" && this.sure.has(`${node.callee.name}()`);
      case "name":
        return this.sure.has(node.name) || this.isKnown(node);
      default:
        return ["binary", "template", "array", "object", "function", "new"].includes(node.kind);
    }
  }

  private forgetChangesIn(root: ts.Node): void {
    forEachNode(root, (node) => {
      if (node.kind === "assignment") this.known = without(this.known, pathOf(node.target, withoutAssertions));
    });
  }

  private condition(node: ts.Expression): Outcomes {
    if (node.kind === "unary" && node.operator === "!") {
      const [operand, yes, no] = this.condition(node.operand);
      return [{ ...node, operand }, no, yes];
    }
    if (node.kind === "chain" && (node.operator === "&&" || node.operator === "||")) {
      const isAnd = node.operator === "&&";
      let early: Known = "unreachable";
      const operands = node.operands.map((operand) => {
        const [test, yes, no] = this.condition(operand);
        early = merged(early, isAnd ? no : yes);
        this.known = isAnd ? yes : no;
        return test;
      });
      return isAnd ? [{ ...node, operands }, this.known, early] : [{ ...node, operands }, early, this.known];
    }
    const test = this.node(node);
    const { known } = this;
    if (test.kind === "literal" && typeof test.value === "boolean")
      return test.value ? [test, known, "unreachable"] : [test, "unreachable", known];
    if (test.kind !== "binary" || !isUndefined(test.right)) return [test, this.with(pathOf(test)), known];
    const present = this.with(pathOf(test.left));
    return [test, test.operator === "!==" ? present : known, test.operator === "===" ? present : known];
  }

  private chain(node: ts.Chain): ts.Expression {
    if (node.operator === ",") return this.parts(node);
    if (node.operator === "??") {
      const first = this.node(node.operands[0]);
      let ends = this.known;
      const rest = node.operands.slice(1).map((operand) => {
        const changed = this.node(operand);
        ends = merged(ends, this.known);
        return changed;
      });
      this.known = ends;
      return { ...node, operands: [first, ...rest] };
    }
    const [chain, yes, no] = this.condition(node);
    this.known = merged(yes, no);
    return chain;
  }

  private assignment(node: ts.Assignment): ts.Assignment {
    const before = this.known;
    const changed = this.parts(node);
    const isPresent = this.isPresent(changed.value);
    if (node.operator === "??") this.known = merged(before, this.known);
    this.known = without(this.known, pathOf(node.target, withoutAssertions));
    if (isPresent && (node.operator ?? "??") === "??") this.known = this.with(pathOf(node.target));
    return changed;
  }

  private branches(node: ts.If): ts.If {
    let ends: Known = "unreachable";
    const clauses = node.clauses.map((clause) => {
      const [test, yes, no] = this.condition(clause.test);
      this.known = yes;
      const body = this.body(clause.body);
      ends = merged(ends, this.known);
      this.known = no;
      return { ...clause, test, body };
    });
    const otherwise = node.otherwise && this.body(node.otherwise);
    this.known = merged(ends, this.known);
    return { ...node, clauses, otherwise };
  }

  /** Runs through something that a `break` may leave. */
  private leavable<Result>(label: string | undefined, isLoop: boolean, run: () => Result): Result {
    const exit = { label, isLoop, known: "unreachable" as Known };
    this.exits.push(exit);
    const result = run();
    this.exits.pop();
    this.known = merged(this.known, exit.known);
    return result;
  }

  private loop(node: ts.Loop): ts.Loop {
    const head =
      node.kind === "forOf" ? { items: this.node(node.items) } : { start: node.start && this.node(node.start) };
    this.forgetChangesIn(node);
    if (node.kind === "forOf") for (const name of namesOf(node)) this.known = without(this.known, name);
    const given = node.kind === "for" ? node.test : undefined;
    return this.leavable(node.label, true, () => {
      const atEnd = node.kind === "for" && node.isTestedLast ? this.body(node.body) : undefined;
      const [test, yes, no] = given
        ? this.condition(given)
        : ([undefined, this.known, node.kind === "for" ? "unreachable" : this.known] as const);
      this.known = yes;
      const body = atEnd ?? this.body(node.body);
      this.known = no;
      return { ...node, ...head, ...(test && { test }), body };
    });
  }

  /** TypeScript carries what it knows of constants into a function expression, and nothing into a declaration. */
  private apart<Node extends ts.Node>(node: Node): Node {
    const { known, defaulted, exits } = this;
    const own = node.kind === "function" ? node.params : [];
    const isKept = (path: string): boolean =>
      node.kind === "function" && this.steady.has(path) && !isMadeUp(path) && !own.some(({ name }) => name === path);
    this.known = known === "unreachable" ? known : new Set([...known].filter(isKept));
    this.defaulted = [
      ...defaulted.filter((path) => !own.some(({ name }) => name === path)),
      ...own.flatMap(({ name, type, value }) => (value && lacksUndefined(type) ? [name] : [])),
    ];
    this.exits = [];
    const changed = this.parts(node);
    Object.assign(this, { known, defaulted, exits });
    return changed;
  }

  private guarded(node: ts.Try): ts.Try {
    this.forgetChangesIn(node);
    const start = this.known;
    const body = this.body(node.body);
    const canEnd = this.known !== "unreachable";
    this.known = start;
    const handler = this.body(node.handler);
    if (canEnd || this.known !== "unreachable") this.known = start;
    return { ...node, body, handler };
  }

  private changed(node: ts.Node): ts.Node {
    switch (node.kind) {
      case "assertion":
        return node.type === undefined && this.isKnown(node) ? this.node(node.operand) : this.parts(node);
      case "chain":
        return this.chain(node);
      case "conditional": {
        const [test, whenTrue, whenFalse] = this.condition(node.test);
        this.known = whenTrue;
        const yes = this.node(node.yes);
        const afterYes = this.known;
        this.known = whenFalse;
        const no = this.node(node.no);
        this.known = merged(afterYes, this.known);
        return { ...node, test, yes, no };
      }
      case "assignment":
        return this.assignment(node);
      case "declarator": {
        const changed = this.parts(node);
        const isPresent = !node.pattern && changed.value !== undefined && this.isPresent(changed.value);
        for (const name of namesOf(node)) this.known = without(this.known, name);
        if (isPresent) this.known = this.with(node.name);
        return changed;
      }
      case "if":
        return this.branches(node);
      case "for":
      case "forOf":
        return this.loop(node);
      case "block":
        return this.leavable(node.label, false, () => this.parts(node));
      case "try":
        return this.guarded(node);
      case "function":
      case "declaration":
      case "class":
      case "field":
        return this.apart(node);
      default:
        return this.ending(this.parts(node));
    }
  }

  /** Notes a statement after which nothing runs. */
  private ending(node: ts.Node): ts.Node {
    if (node.kind === "break") {
      const exit = this.exits.findLast(({ label, isLoop }) =>
        node.label === undefined ? isLoop : label === node.label,
      );
      if (exit !== undefined) exit.known = merged(exit.known, this.known);
    }
    const callee = node.kind === "evaluation" && node.value.kind === "call" ? node.value.callee : undefined;
    const stops = callee?.kind === "name" && this.stoppers.has(callee.name);
    if (stops || ["break", "continue", "return", "throw"].includes(node.kind)) this.known = "unreachable";
    return node;
  }

  private parts<Node extends ts.Node>(node: Node): Node {
    return withParts(node, (part) => this.node(part)) as Node;
  }

  private node<Node extends ts.Node>(node: Node): Node {
    return this.changed(node) as Node;
  }

  body(statements: Body): Body {
    return statements.map((statement) => this.node(statement));
  }
}

export function withoutNeedlessNonNulls(module: Body, steady: ReadonlySet<string>, sure: ReadonlySet<string>): Body {
  return new Narrowing(module, steady, sure).body(module);
}
