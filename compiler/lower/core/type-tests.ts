/** `type(x) == "string"` as a test that TypeScript follows, and the reads of `x` that it narrows by that. */
import type { Facts } from "../../analysis/facts/facts.js";
import type { Variable } from "../../analysis/source/program.js";
import {
  FALSE,
  FLOAT,
  masked,
  may,
  NUMBER,
  only,
  STRAY,
  TABLE,
  TEXT,
  THREAD,
  TRUTHY,
  type Type,
  UNKNOWN,
} from "../../analysis/values/types.js";
import type * as ts from "../../output/tree.js";
import {
  type Block,
  type Expression,
  type FunctionExpression,
  isEquality,
  isLogical,
  type Name,
  type Statement,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { has, joined, T, without } from "./unions.js";

export interface TypeTest {
  readonly operand: Name;
  readonly variable: Variable;
  /** As JavaScript's `typeof` has it, or `truthy`. */
  readonly kind: string;
  readonly holds: boolean;
}

const KINDS: readonly string[] = ["boolean", "function", "number", "string", "table"];
const NUMBERS: ts.Union = [...T.number, ...T.Int, ...T.Float, ...T.Long, ...T.Num];
/** A longer chain of `and` or `or` is not lowered as one. */
const MOST_OPERANDS = 16;

export function typeTestOf(facts: Facts, node: Expression): TypeTest | undefined {
  if (!facts.isInferred || !isEquality(node)) return undefined;
  const { left: call, right: word } = node;
  if (call.kind !== "call" || call.args.length !== 1 || word.kind !== "string" || !KINDS.includes(word.value))
    return undefined;
  const [callee, [operand]] = [facts.callee(call), call.args];
  const variable = facts.names.local(operand);
  const isType = callee.kind === "library" && callee.name === "type" && facts.isInert(call.callee);
  if (!isType || operand.kind !== "name" || variable === undefined || variable.isWrittenByInnerFunction)
    return undefined;
  if (facts.classes.reflections.has(call) || facts.classes.selves.has(variable)) return undefined;
  const type = facts.typeOf(operand);
  // These are objects too.
  if (word.value === "table" && (type.bits === 0 || may(type, FLOAT | STRAY | THREAD | UNKNOWN))) return undefined;
  const kind = word.value === "table" ? "object" : word.value;
  return { operand, variable, kind, holds: node.operator === "==" };
}

/** The kind of all its true values, where a test for that is one for truth and JavaScript's own will not do. */
export function truthKind(type: Type): string | undefined {
  const truthy = masked(type, TRUTHY);
  return !may(type, FALSE) ? undefined : only(truthy, NUMBER) ? "number" : only(truthy, TEXT) ? "string" : undefined;
}

/** A bare test of a local that may be false but never true. */
function truthTestOf(facts: Facts, operand: Expression): TypeTest | undefined {
  const variable = facts.names.local(operand);
  if (operand.kind !== "name" || variable === undefined || variable.isWrittenByInnerFunction) return undefined;
  const type = facts.typeOf(operand);
  const kind = truthKind(type) ?? (may(type, FALSE) && only(masked(type, TRUTHY), TABLE) ? "truthy" : undefined);
  return kind === undefined ? undefined : { operand, variable, kind, holds: true };
}

function kindOf(member: ts.Type): string | undefined {
  if (member.kind !== "named") return member.kind === "function" ? "function" : "object";
  if (member.isFunction || has(T.AnyFunction, [member])) return "function";
  if (member.isOfValue || member.members) return undefined;
  if (has(T.false, [member])) return "boolean";
  if (has(NUMBERS, [member])) return "number";
  return has([...T.string, ...T.boolean, ...T.undefined], [member]) ? member.name : "object";
}

/** What TypeScript makes of a declared type after the tests, or less. */
export function afterTests(declared: ts.Union, tests: readonly Pick<TypeTest, "kind" | "holds">[] = []): ts.Union {
  return tests.reduce((before, { kind, holds }) => {
    if (has(before, T.Value)) return (holds && { string: T.string, boolean: T.boolean, number: T.Num }[kind]) || before;
    if (kind === "truthy") return holds ? without(before, [...T.false, ...T.undefined]) : before;
    // A boxed float is an object.
    const isKept = (member: ts.Type): boolean =>
      kindOf(member) === undefined ||
      (kindOf(member) === kind) === holds ||
      (kind === "object" && has(T.Num, [member]));
    const after = joined(before.filter(isKept));
    return after.length > 0 ? after : before;
  }, declared);
}

class Guards {
  readonly reads = new Map<SyntaxNode, readonly TypeTest[]>();
  /** The statement being read. Its own stores come after its reads. */
  private current: Statement | undefined;

  constructor(
    private readonly facts: Facts,
    /** The reads that have a cast, through which no test narrows. */ private readonly cast: ReadonlyMap<
      SyntaxNode,
      unknown
    >,
  ) {}

  /** What is sure where the condition has the outcome. */
  private known(condition: Expression, outcome: boolean): TypeTest[] {
    const tests: TypeTest[] = [];
    const parts: [Expression, boolean][] = [[condition, outcome]];
    for (const [node, holds] of parts) {
      const test = typeTestOf(this.facts, node) ?? truthTestOf(this.facts, node);
      if (test && !this.cast.has(test.operand)) tests.push({ ...test, holds: test.holds === holds });
      else if (node.kind === "unary" && node.operator === "not") parts.push([node.operand, !holds]);
      else if (isLogical(node) && holds === (node.operator === "and"))
        parts.push([node.left, holds], [node.right, holds]);
    }
    return tests;
  }

  /** In `a and b`, only a test that is an operand by itself is sure to stay one. */
  private noteChain(node: Expression, guarded: Map<SyntaxNode, TypeTest[]>): void {
    if (!isLogical(node)) return;
    const before: Expression[] = [];
    let link = node.left;
    for (; isLogical(link) && link.operator === node.operator && before.length < MOST_OPERANDS; link = link.left)
      before.push(link.right);
    if (before.length === MOST_OPERANDS) return;
    const tests = [...before, link].flatMap((part) =>
      isEquality(part) || (part.kind === "name" && node.operator === "and")
        ? this.known(part, node.operator === "and")
        : [],
    );
    if (tests.length > 0) guarded.set(node.right, tests);
  }

  private note(node: SyntaxNode, tests: readonly TypeTest[]): void {
    const variable = node.kind === "name" ? this.facts.names.local(node) : undefined;
    const own = tests.filter(
      (test) =>
        test.variable === variable &&
        variable.writes.every((write) => write.start < test.operand.start || this.isAfter(write, node)),
    );
    if (own.length > 0) this.reads.set(node, [...(this.reads.get(node) ?? []), ...own]);
  }

  private isAfter(write: SyntaxNode, read: SyntaxNode): boolean {
    return write.start > read.start || (this.current?.kind === "assign" && write.start >= this.current.start);
  }

  private read(root: SyntaxNode, tests: readonly TypeTest[]): void {
    const guarded = new Map<SyntaxNode, TypeTest[]>();
    const inner = new Set<SyntaxNode>("body" in root ? root.body.statements : []);
    walk(root, (node) => {
      if (node.kind === "function" || inner.has(node)) return false;
      this.note(node, tests);
      if (node.kind === "binary") this.noteChain(node, guarded);
      return true;
    });
    for (const [operand, more] of guarded)
      walk(operand, (node) => {
        this.note(node, more);
        return node.kind !== "function";
      });
  }

  /** Gives the tests that hold after it. */
  private visit(statement: Statement, given: readonly TypeTest[]): readonly TypeTest[] {
    this.current = statement;
    if (statement.kind !== "if") {
      // A later round of a loop comes after the stores in it.
      const tests = "body" in statement ? given.filter(({ variable }) => variable.writes.length === 0) : given;
      this.read(statement, tests);
      if ("body" in statement) this.visitBlock(statement.body, tests);
      return given;
    }
    let tests = given;
    for (const { condition, body } of statement.clauses) {
      this.current = statement;
      this.read(condition, tests);
      this.visitBlock(body, [...tests, ...this.known(condition, true)]);
      tests = [...tests, ...this.known(condition, false)];
    }
    if (statement.otherwise) this.visitBlock(statement.otherwise, tests);
    const leaves = ({ statements }: Block): boolean => ["return", "break"].includes(statements.at(-1)?.kind ?? "");
    return statement.clauses.every(({ body }) => leaves(body)) ? tests : given;
  }

  visitBlock({ statements }: Block, given: readonly TypeTest[]): void {
    statements.reduce((tests, statement) => this.visit(statement, tests), given);
  }
}

/** For each read in a function's own body, the tests that TypeScript knows it to have passed. */
export function guardedReads(
  facts: Facts,
  node: FunctionExpression,
  cast: ReadonlyMap<SyntaxNode, unknown>,
): ReadonlyMap<SyntaxNode, readonly TypeTest[]> {
  const guards = new Guards(facts, cast);
  let [hasTest, hasLabel] = [false, false];
  walk(node.body, (part) => {
    hasTest ||=
      (part.kind === "binary" || part.kind === "name") &&
      (typeTestOf(facts, part) ?? truthTestOf(facts, part)) !== undefined;
    hasLabel ||= part.kind === "label";
    return part.kind !== "function";
  });
  // A branch that a generator takes over stands outside its test.
  if (facts.isInferred && hasTest && !hasLabel && facts.yieldingBlocks(node).every((block) => block === node.body))
    guards.visitBlock(node.body, []);
  return guards.reads;
}
