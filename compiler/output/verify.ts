/** Checks what every pass must leave true of the output tree. Tests run it between the passes. */
import type * as ts from "./tree.js";
import { forEachPart, withoutAssertions } from "./walk.js";

const GLOBALS: readonly string[] = ["Array", "Map", "Math", "RegExp", "String"];

/** Whether each name that is in scope may be assigned. */
type Names = ReadonlyMap<string, boolean>;

interface Surroundings {
  readonly scopes: readonly Names[];
  readonly labels: readonly string[];
  readonly isInLoop: boolean;
  readonly function: ts.FunctionExpression | undefined;
}

function expect(holds: boolean, problem: string): void {
  if (!holds) throw new Error(`the output tree is broken: ${problem}`);
}

function declaredBy(statement: ts.Statement): [name: string, isMutable: boolean][] {
  if (statement.kind === "variables")
    return statement.declarators.flatMap(({ name, pattern = [name] }) =>
      pattern.map((each): [string, boolean] => [each, statement.keyword === "let"]),
    );
  if (statement.kind === "import")
    return statement.names.flatMap(({ local, isType }) => (isType ? [] : [[local, false]]));
  return statement.kind === "declaration" || statement.kind === "class" ? [[statement.name, false]] : [];
}

function within(outer: Surroundings, declared: readonly [string, boolean][]): Surroundings {
  const names = new Map<string, boolean>();
  for (const [name, isMutable] of declared) {
    expect(!names.has(name), `${name} is declared twice`);
    names.set(name, isMutable);
  }
  return { ...outer, scopes: [...outer.scopes, names] };
}

function verifyBody(body: readonly ts.Statement[], outer: Surroundings, given: [string, boolean][] = []): void {
  const inner = within(outer, [...given, ...body.flatMap(declaredBy)]);
  for (const statement of body) verifyNode(statement, inner);
}

function verifyTarget(target: ts.Expression, { scopes }: Surroundings): void {
  const bare = withoutAssertions(target);
  if (bare.kind !== "name") expect("object" in bare && !bare.isOptional, `a ${bare.kind} is assigned`);
  else expect(scopes.findLast((names) => names.has(bare.name))?.get(bare.name) !== false, `${bare.name} is constant`);
}

function verifyClass({ parent, members, isAmbient }: ts.Class, outer: Surroundings): void {
  if (isAmbient) return;
  if (parent !== undefined) verifyNode(parent, outer);
  const inner = within(outer, [["this", false], ...(parent ? [["super", false] as [string, boolean]] : [])]);
  const names = members.flatMap((member) => (member.kind === "comment" ? [] : [`${!member.isStatic} ${member.name}`]));
  expect(new Set(names).size === names.length, "a class has two members of one name");
  for (const member of members) verifyNode(member, inner);
}

function verifyNode(node: ts.Node, outer: Surroundings, parent?: ts.Node): void {
  const labels = "body" in node && "label" in node && node.label ? [...outer.labels, node.label] : outer.labels;
  const around = labels === outer.labels ? outer : { ...outer, labels };
  switch (node.kind) {
    case "name":
      expect(
        GLOBALS.includes(node.name) || around.scopes.some((names) => names.has(node.name)),
        `${node.name} is not declared`,
      );
      break;
    case "assignment":
    case "increment":
      verifyTarget(node.target, around);
      break;
    case "unary":
      if (node.operator.startsWith("yield"))
        expect(around.function?.isGenerator === true, "a yield is outside a generator");
      if (node.operator === "...")
        expect(["call", "new", "array"].includes(parent?.kind ?? ""), "a spread is outside a list");
      break;
    case "array":
    case "object":
      expect((node.spacing ?? node.items).length === node.items.length, "a literal's spacing does not fit its items");
      break;
    case "break":
    case "continue":
      expect(node.label === undefined ? around.isInLoop : labels.includes(node.label), `a ${node.kind} has no target`);
      break;
    case "return":
      expect(around.function !== undefined, "a return is outside a function");
      break;
    case "function":
      for (const { value } of node.params) if (value !== undefined) verifyNode(value, around);
      verifyBody(
        node.body,
        { ...around, labels: [], isInLoop: false, function: node },
        node.params.map(({ name }) => [name, true]),
      );
      return;
    case "class":
      verifyClass(node, around);
      return;
    case "block":
      verifyBody(node.body, around);
      return;
    case "if":
      for (const { test, body } of node.clauses) {
        verifyNode(test, around);
        verifyBody(body, around);
      }
      verifyBody(node.otherwise ?? [], around);
      return;
    case "for": {
      const inner = within(around, node.start ? declaredBy(node.start) : []);
      for (const part of [node.start, node.test, node.advance]) if (part !== undefined) verifyNode(part, inner);
      verifyBody(node.body, { ...inner, isInLoop: true });
      return;
    }
    case "forOf":
      verifyNode(node.items, around);
      verifyBody(node.body, {
        ...within(
          around,
          (node.pattern ?? [node.name]).map((name) => [name, false]),
        ),
        isInLoop: true,
      });
      return;
    case "try":
      verifyBody(node.body, around);
      verifyBody(node.handler, around, [[node.name, false]]);
      verifyBody(node.finalizer, around);
      return;
  }
  forEachPart(node, (part) => verifyNode(part, around, node));
}

/** Throws where the compiler is at fault. `given` names what the code gets from outside. */
export function verify(body: readonly ts.Statement[], given: readonly string[] = []): void {
  const outside = { scopes: [], labels: [], isInLoop: false, function: undefined };
  verifyBody(
    body,
    outside,
    given.map((name) => [name, false]),
  );
}
