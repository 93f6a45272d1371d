/** `constructor() { this.items = []; }` as `items = [];`, where nothing can tell that it is stored sooner. */
import type * as ts from "../tree.js";
import { contains, forEachNode, withoutAssertions } from "../walk.js";
import { declaredBy, isName, mentions } from "./scopes.js";

/** Whether it gives the same anywhere in the constructor, and does nothing else. */
function isConstant(node: ts.Expression, isFree: (name: string) => boolean): boolean {
  const bare = withoutAssertions(node);
  switch (bare.kind) {
    case "name":
      return isFree(bare.name);
    case "unary":
      return bare.operator === "-" && bare.operand.kind === "literal";
    case "array":
      return bare.items.every((item) => isConstant(item, isFree));
    case "object":
      return bare.items.every(({ value }) => isConstant(value, isFree));
    case "new":
      return isName(bare.callee, "Map") && bare.args.length === 0;
    default:
      return bare.kind === "literal";
  }
}

function isCall(node: ts.Node): node is ts.Call {
  return node.kind === "call" || node.kind === "new";
}

function isSuperCall(statement: ts.Statement): boolean {
  return statement.kind === "evaluation" && isCall(statement.value) && isName(statement.value.callee, "super");
}

/** The property and the value of `this.property = value;`. */
function storeIn(statement: ts.Statement): [property: string, value: ts.Expression] | undefined {
  if (statement.kind !== "evaluation" || statement.value.kind !== "assignment") return undefined;
  const { target, operator, value } = statement.value;
  const isOwn = target.kind === "member" && isName(target.object, "this") && operator === undefined;
  return isOwn ? [target.property, value] : undefined;
}

/** The stores that open a constructor and can stand in the fields instead. */
function movableStores(node: ts.Class, maker: ts.FunctionExpression, steady: ReadonlySet<string>): ts.Statement[] {
  const own = new Set(["this"]);
  forEachNode(maker, (part) => declaredBy(part).map((name) => own.add(name)));
  const isFree = (name: string): boolean => steady.has(name) && !own.has(name);
  const start = maker.body.findIndex(isSuperCall) + 1;
  if (node.parent && start === 0) return [];
  const fields = node.members.filter((member) => member.kind === "field" && !member.isStatic) as ts.Field[];
  const open = new Set(fields.flatMap(({ name, value }) => (value ? [] : [name])));
  const movable: ts.Statement[] = [];
  for (const [at, statement] of maker.body.entries()) {
    if (at < start || statement.kind === "comment") continue;
    const [property, value] = storeIn(statement) ?? [];
    if (property === undefined || value === undefined || mentions(value, "this")) break;
    const above = maker.body[at - 1];
    const isExplained = above?.kind === "comment" && above.text !== undefined;
    if (open.delete(property) && isConstant(value, isFree) && !isExplained) movable.push(statement);
    // The parent's constructor may have handed the object to what a call runs.
    else if (node.parent && contains(value, isCall)) break;
  }
  return movable;
}

export function withInitialisers(node: ts.Class, steady: ReadonlySet<string>): ts.Class {
  const maker = node.members.find((member) => member.kind === "method" && member.name === "constructor");
  if (maker?.kind !== "method" || !node.isUnordered) return node;
  const moved = movableStores(node, maker.value, steady);
  if (moved.length === 0) return node;
  const body = maker.value.body.filter((statement) => !moved.includes(statement));
  const isUndocumented = !(node.members[node.members.indexOf(maker) - 1] as ts.Comment | undefined)?.text;
  const isNeedless = !node.parent && body.length + maker.value.params.length === 0 && isUndocumented && !maker.remark;
  const members = node.members.flatMap((member, at): ts.ClassMember[] => {
    if (member === maker) return isNeedless ? [] : [{ ...maker, value: { ...maker.value, body } }];
    if (member.kind === "comment") return isNeedless && node.members[at + 1] === maker ? [] : [member];
    const store =
      member.kind === "field" && !member.isStatic && moved.find((each) => storeIn(each)?.[0] === member.name);
    if (!store) return [member];
    const sign = member.sign === "?" ? "?" : undefined;
    return [{ ...member, value: storeIn(store)?.[1], sign, isRedeclared: false, remark: store.remark }];
  });
  return { ...node, members };
}
