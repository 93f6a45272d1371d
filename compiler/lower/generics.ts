/**
 * Joins the copies of a helper into one generic function, where they have turned out the same but for the type of
 * what they only hand on. Numbers stay apart, since an engine keeps their arrays in another way. So do helpers that take
 * a callback, since it inlines that only where a call has met no other.
 */
import { type Body, declaredBy, isName } from "../output/tidy/scopes.js";
import type * as ts from "../output/tree.js";
import { isSameType, namedType } from "../output/types.js";
import { contains, forEachNode, namedTypesIn, rewrittenAll, withoutNonNull } from "../output/walk.js";
import type { ModulePart } from "./parts.js";

const ITEM = namedType("builtin", "T");
const CONTAINERS: readonly string[] = ["List", "WideList", "Map", "undefined"];
/** What may differ between copies and mean nothing. */
const INCIDENTAL: readonly string[] = ["position", "owner"];

type Tree = Readonly<Record<string, unknown>>;

function isItem(type: ts.Type): boolean {
  return (
    type.kind === "named" &&
    (type.name === "string" || (type.home === "cart" && !type.isFunction && !type.isOfValue && !type.members))
  );
}

/** Walks two functions together, and gives the first with `T` for the one pair of types in which they differ. */
class Comparison {
  pair: readonly [ts.Type, ts.Type] | undefined;
  isAlike = true;

  joined(a: unknown, b: unknown, isInType = false): unknown {
    if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) {
      this.isAlike &&= Object.is(a, b);
      return a;
    }
    if (Array.isArray(a)) {
      this.isAlike &&= Array.isArray(b) && a.length === b.length;
      return this.isAlike ? a.map((item, at) => this.joined(item, (b as unknown[])[at], isInType)) : a;
    }
    const [left, right] = [a as ts.Type, b as ts.Type];
    if (isInType && left.kind === "named" && isItem(left) && isItem(right) && !isSameType(left, right)) {
      this.pair ??= [left, right];
      this.isAlike &&= isSameType(this.pair[0], left) && isSameType(this.pair[1], right);
      return ITEM;
    }
    const entries = Object.keys({ ...a, ...b }).map((key) => {
      const [own, other] = [(a as Tree)[key], (b as Tree)[key]];
      const isFree = INCIDENTAL.includes(key);
      return [key, isFree ? own : this.joined(own, other, isInType || ["type", "typeArgs", "result"].includes(key))];
    });
    return Object.fromEntries(entries);
  }
}

/** Whether the function asks nothing of its items, and meets no other type or code of the cart's. */
function onlyHandsOn(root: ts.FunctionExpression, runtime: ReadonlySet<string>): boolean {
  const own = new Set<string>();
  const containers = new Map([["Math", true]]);
  forEachNode(root, (node) => {
    const typed = node.kind === "function" ? node.params : node.kind === "declarator" ? [node] : [];
    for (const name of declaredBy(node)) {
      const { type } = typed.find((each) => each.name === name) ?? {};
      const holds = type?.every(
        (each) => each.kind === "array" || (each.kind === "named" && CONTAINERS.includes(each.name)),
      );
      containers.set(name, holds === true && containers.get(name) !== false);
      own.add(name);
    }
  });
  const asksMore = (node: ts.Node): boolean => {
    if (node.kind === "name")
      return !own.has(node.name) && !runtime.has(node.name) && !["Math", "Map"].includes(node.name);
    if (node.kind === "function") return node !== root || node.params.some(({ generic }) => generic);
    if (node.kind !== "member" && node.kind !== "element")
      return node.kind === "object" || (node.kind === "assertion" && !!node.type);
    const holder = withoutNonNull(node.object);
    return holder.kind !== "name" || !containers.get(holder.name);
  };
  return !contains(root, asksMore) && [...namedTypesIn([root]).values()].every(({ home }) => home !== "cart");
}

function takesCallback({ params, body }: ts.FunctionExpression): boolean {
  const isCallback = (node: ts.Node): boolean =>
    node.kind === "call" &&
    params.some(
      ({ name }) =>
        contains(node.callee, (part) => isName(part, name)) && withoutNonNull(node.callee).kind !== "member",
    );
  return body.some((statement) => contains(statement, isCallback));
}

/** The functions that some call gives a table that is written out, which needs a parameter's type for its own. */
function givenLiterals(modules: readonly ModulePart[]): ReadonlySet<string> {
  const names = new Set<string>();
  const isLiteral = (node: ts.Node): boolean =>
    node.kind === "object" || (node.kind === "array" && node.items.length === 0);
  const visit = (node: ts.Node): void => {
    if (node.kind !== "call" || !node.args.some((arg) => arg.kind !== "function" && contains(arg, isLiteral))) return;
    if (node.callee.kind === "name" || node.callee.kind === "member")
      names.add(node.callee.kind === "name" ? node.callee.name : node.callee.property);
  };
  for (const { body } of modules) for (const statement of body) forEachNode(statement, visit);
  return names;
}

function declarationCounts(body: Body): ReadonlyMap<string, number> {
  const counts = new Map<string, number>();
  const visit = (node: ts.Node): void => {
    for (const name of declaredBy(node))
      counts.set(name.replace(/\$.*/, ""), (counts.get(name.replace(/\$.*/, "")) ?? 0) + 1);
  };
  for (const statement of body) forEachNode(statement, visit);
  return counts;
}

/** Copies come from one place of the Lua source, and their names start with that of the first. */
function copiesIn(body: Body): ts.FunctionDeclaration[][] {
  const places = new Map<number, ts.FunctionDeclaration[]>();
  for (const each of body) {
    if (each.kind !== "declaration" || each.value.origin === undefined) continue;
    const group = places.get(each.value.origin) ?? [];
    if (group.length === 0 || each.name.startsWith(`${group[0].name}_`))
      places.set(each.value.origin, [...group, each]);
  }
  return [...places.values()].filter(({ length }) => length > 1);
}

/** The module without the copies that can go, and the function that stands for each. */
function merged({ body, unit }: ModulePart, fixed: ReadonlySet<string>): [Body, Map<string, string>] {
  const runtime = new Set(Array.from(unit.imports.values(), ({ name }) => name));
  const listed = body.flatMap((each) => (each.kind === "export" ? each.names.map(({ local }) => local) : []));
  const counts = declarationCounts(body);
  const [stands, values] = [new Map<string, string>(), new Map<ts.Statement, ts.FunctionExpression>()];
  for (const group of copiesIn(body)) {
    const free = group.filter(({ name }) => counts.get(name) === 1 && !fixed.has(name) && !listed.includes(name));
    for (const [at, first] of free.entries()) {
      const items: ts.Type[] = [];
      let generic: ts.FunctionExpression | undefined;
      for (const copy of stands.has(first.name) ? [] : free.slice(at + 1)) {
        const comparison = new Comparison();
        const value = comparison.joined(first.value, copy.value) as ts.FunctionExpression;
        const { isAlike, pair } = comparison;
        if (!isAlike || stands.has(copy.name) || copy.isExported !== first.isExported) continue;
        if (takesCallback(value)) continue;
        if (pair && (!onlyHandsOn(value, runtime) || (generic && !isSame(generic, value)))) continue;
        stands.set(copy.name, first.name);
        if (pair) generic = value;
        items.push(...(pair ?? []));
      }
      const areTables = items.every((item) => item.kind === "named" && item.home === "cart");
      const bound = [areTables ? namedType("builtin", "object") : namedType("runtime", "Value")];
      if (generic) values.set(first, { ...generic, typeParameter: { name: ITEM.name, bound } });
    }
  }
  const kept = body.filter((each) => each.kind !== "declaration" || !stands.has(each.name));
  return [
    kept.map((each) => (values.has(each) ? ({ ...each, value: values.get(each) } as ts.Statement) : each)),
    stands,
  ];
}

function isSame(a: ts.FunctionExpression, b: ts.FunctionExpression): boolean {
  const comparison = new Comparison();
  comparison.joined(a, b);
  return comparison.isAlike && comparison.pair === undefined;
}

function renamed(body: Body, names: ReadonlyMap<string, string>): Body {
  return rewrittenAll(body, (node) =>
    node.kind === "name" && names.has(node.name) ? { ...node, name: names.get(node.name) as string } : node,
  );
}

/** Points a module's uses of another's copies at the functions that stand for them. */
function redirect(user: ModulePart, imported: ts.Imported[], stands: ReadonlyMap<string, string>): void {
  const counts = declarationCounts(user.body);
  for (const [at, { name, local }] of imported.entries()) {
    const isFree = !counts.has(local);
    const target = stands.get(name);
    const known = imported.find((other) => other.name === target && !counts.has(other.local));
    if (name === "*") {
      const isCopy = (node: ts.Member): boolean => isName(node.object, local) && stands.has(node.property);
      user.body = rewrittenAll(user.body, (node) =>
        node.kind === "member" && isCopy(node) ? { ...node, property: stands.get(node.property) as string } : node,
      );
    } else if (known && isFree) {
      user.body = renamed(user.body, new Map([[local, known.local]]));
    }
    if (target !== undefined) imported[at] = { name: target, local };
  }
}

export function joinCopies(parts: readonly ModulePart[]): void {
  const homes = parts.filter(({ body }) => copiesIn(body).length > 0);
  const fixed = homes.length > 0 ? givenLiterals(parts) : new Set<string>();
  for (const home of homes) {
    const [body, stands] = merged(home, fixed);
    home.body = renamed(body, stands);
    for (const user of parts) redirect(user, user.imports.get(home.unit.module) ?? [], stands);
  }
}
