/** What a fast path is written from, and the pieces that several share. */
import * as ts from "../output/build.js";
import { withoutAssertions } from "../output/walk.js";

/** One call of a dynamic operation of the runtime. */
export interface Operation {
  /** Names and literals, which may be repeated. */
  readonly operands: readonly ts.Expression[];
  /** The first operand, as the table that a slow read is to be given. */
  readonly indexed: ts.Expression;
  /** For each, whether it is a float that has been taken out of its box. */
  readonly areFloats: readonly boolean[];
  /** The call as it was, or a call of another function in its place. */
  slow(callee?: ts.Expression, args?: readonly ts.Expression[]): ts.Expression;
  /** A variable that holds a value until the operation ends. */
  readonly spare: () => ts.Name;
  readonly module: Surroundings;
}

export interface Surroundings {
  /** An export of the runtime. */
  use(name: string): ts.Name;
  /** A function of the module that is made once for each `purpose`. */
  declare(purpose: string, make: (own: ts.Name) => ts.FunctionExpression): ts.Name;
  /** A value that is computed once, as the module starts. */
  constant(purpose: string, value: ts.Expression): ts.Name;
}

export type FastPath = (operation: Operation) => ts.Expression;

export const NIL: ts.Literal = ts.literal(undefined);

export function isRepeatable(node: ts.Expression): boolean {
  return node.kind === "name" || node.kind === "literal";
}

function distinct(values: readonly ts.Expression[]): ts.Expression[] {
  return [...new Map(values.map((value) => [value.kind === "name" ? value.name : value, value])).values()];
}

export function constantOf(node: ts.Expression): ts.Literal["value"] {
  const bare = withoutAssertions(node);
  return bare.kind === "literal" ? bare.value : undefined;
}

export function hasType(value: ts.Expression, type: string): ts.Expression {
  return ts.binary(ts.unary("typeof", value), "===", ts.literal(type));
}

/** Tests that must all hold. Those that a constant passes are left out. */
export type Tests = readonly ts.Expression[];

export function areNumbers(...values: ts.Expression[]): Tests {
  return distinct(values).flatMap((value) => (typeof constantOf(value) === "number" ? [] : hasType(value, "number")));
}

/** For numbers: whether they are integers of 32 bits, which an engine knows already where it has seen only those. */
export function areSmall(...values: ts.Expression[]): Tests {
  return distinct(values).flatMap((value) => {
    const constant = constantOf(value);
    const isSmall = typeof constant === "number" && (constant | 0) === constant;
    return isSmall ? [] : ts.binary(ts.binary(value, "|", ts.literal(0)), "===", value);
  });
}

export function arePositive(...values: ts.Expression[]): Tests {
  return values.flatMap((value) => {
    const constant = constantOf(value);
    return typeof constant === "number" && constant > 0 ? [] : ts.binary(value, ">", ts.literal(0));
  });
}

export function all(tests: Tests): ts.Expression {
  return tests.length === 0 ? ts.literal(true) : ts.chain("&&", tests);
}

export function guarded(tests: Tests, fast: ts.Expression, slow: ts.Expression): ts.Expression {
  return tests.length === 0 ? fast : ts.conditional(all(tests), fast, slow);
}
