/** What TypeScript believes of a value: the types that the runtime names, and which may stand for which. */
import type { Type, Union } from "../../output/tree.js";
import { isSameType, namedType } from "../../output/types.js";

const BUILTIN = ["boolean", "false", "number", "object", "string", "undefined", "unknown", "void"] as const;
const RUNTIME = [
  "AnyFunction",
  "Coroutine",
  "Float",
  "Int",
  "Long",
  "LuaFile",
  "Num",
  "Results",
  "Table",
  "Value",
] as const;

/** Each is a union of one. */
export const T = Object.fromEntries([
  ...BUILTIN.map((name) => [name, [namedType("builtin", name)]]),
  ...RUNTIME.map((name) => [name, [namedType("runtime", name)]]),
]) as Readonly<Record<(typeof BUILTIN | typeof RUNTIME)[number], Union>>;

/** All but tables, functions, coroutines and files. */
export const SCALARS: Union = [...T.Num, ...T.string, ...T.boolean, ...T.undefined];

const NUMBER_RANKS: ReadonlyMap<Type, number> = new Map([
  [T.number[0], 0],
  [T.Int[0], 0],
  [T.Float[0], 0],
  [T.Long[0], 1],
  [T.Num[0], 2],
]);

export function arrayOf(item: Union): Union {
  return [{ kind: "array", item }];
}

export function stepsOf(result: Union): Union {
  return [namedType("runtime", "Steps", result)];
}

/** Whether the union has any of the other's members. */
export function has(union: Union, members: Union): boolean {
  return union.some((own) => members.some((member) => isSameType(own, member)));
}

export function without(union: Union, members: Union): Union {
  return union.filter((own) => !has([own], members));
}

export function joined(...unions: Union[]): Union {
  const members: Type[] = [];
  for (const union of unions) for (const member of union) if (!has(members, [member])) members.push(member);
  if (has(members, T.Value)) return T.Value;
  return has(members, T.boolean) ? without(members, T.false) : members;
}

export function orUndefined(union: Union): Union {
  return joined(union, T.undefined);
}

export function admitsUndefined(union: Union): boolean {
  return has(union, T.undefined) || has(union, T.Value);
}

/** With the members of its aliases of classes in their place. */
export function spelledOut(union: Union): Union {
  return union.flatMap((member) => (member.kind === "named" && member.members) || [member]);
}

export function admits(target: Union, member: Type): boolean {
  if (has(target, [member])) return true;
  if (member === T.unknown[0] || member === T.void[0]) return false;
  if (member === T.false[0] && has(target, T.boolean)) return true;
  const isFunction = member.kind === "function" || (member.kind === "named" && member.isFunction === true);
  if (has(target, T.Value) || (isFunction && has(target, T.AnyFunction))) return true;
  if (member.kind === "named" && member.members !== undefined) return isAssignable(member.members, target);
  if (member.kind === "named" && member.isOfValue && has(spelledOut(target), [member])) return true;
  if (member.kind === "named" && member.parent !== undefined) return admits(target, member.parent);
  if (member.kind === "named" && member.home === "cart" && has(target, T.object)) return true;
  const rank = NUMBER_RANKS.get(member);
  return rank !== undefined && target.some((other) => (NUMBER_RANKS.get(other) ?? -1) >= rank);
}

export function isAssignable(source: Union, target: Union): boolean {
  return source.every((member) => admits(target, member));
}
