import type { FunctionExpression } from "../../syntax/tree.js";
import { Closure, Table } from "./exact/heap.js";
import type { LuaClass, Step, Supply } from "./model.js";
import type { SetUp } from "./set-up.js";
import { isIdentifier } from "./spelling.js";

/**
 * The function of a mixin, if the class can have a method that calls it in its place. A shared function takes `self`
 * as a parameter, and so would every method that overrides it.
 */
export function forwardedBy(
  setUp: SetUp,
  step: Step,
  { family }: LuaClass,
  supply: Supply,
): FunctionExpression | undefined {
  const { key, member, source, within } = supply;
  if (!(member instanceof Closure) || source?.kind !== "name" || within || family.lesson.sharesMixins) return undefined;
  const names = member.node.params.map(({ name }) => name);
  const isPlain =
    names[0] === "self" && new Set([...names, source.name]).size > names.length && !names.includes("_ENV");
  const initialises = family.classes.some(({ making }) => making?.recipe.initialiser?.key === key);
  if (!isPlain || initialises || key.startsWith("__") || !isIdentifier(key)) return undefined;
  // The method looks the function up at each call.
  const [, table] = setUp.rootsAt(step).find(([{ name }]) => name === source.name) ?? [];
  const lender = setUp.inspector.classes.get(table);
  const stores = setUp.steps.flatMap(({ traces }) => traces.flatMap(({ writes }) => writes));
  const isSteady = lender
    ? lender.definitions.get(key)?.length === 1 && lender.own.get(key) === member
    : table instanceof Table &&
      table.peek(key) === member &&
      stores.filter(([each, at]) => each === table && at === key).length <= 1;
  if (!isSteady) return undefined;
  lender?.family.pinned.add(key);
  family.forwarded.add(key);
  return member.node;
}
