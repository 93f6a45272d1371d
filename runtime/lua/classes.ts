/** What a class that the compiler has made a `class` needs, where it meets code that is written for tables. */
import { add, div, mul, sub } from "./arithmetic.js";
import { failType } from "./errors.js";
import { propertyOf } from "./keys.js";
import { rawSet } from "./table.js";
import { type AnyFunction, isTable, type LuaFunction, type Table, type Value } from "./value.js";

/** Gives all instances a value that `pairs` does not list. */
export function share<Instance extends object, Key extends keyof Instance>(
  prototype: Instance,
  key: Key,
  value: Instance[Key],
): void {
  Object.defineProperty(prototype, key, { value, writable: true, configurable: true });
}

/** What an instance inherits. A store into nil fails by itself, after this. */
export function defaultOf<Instance extends object, Key extends keyof Instance>(
  instance: Instance,
  key: Key,
): Instance[Key] {
  return instance && Object.getPrototypeOf(instance)[key];
}

/** Stores into a field that hides an inherited value, which nil uncovers again. */
export function setOrClear(instance: Value, key: string, value: Value): void {
  rawSet(indexed(instance) as Table, key, value);
}

/** Reads a member of a class under a computed key. */
export function classMember(type: { readonly prototype: object }, key: Value): Value {
  if (typeof key !== "string") return undefined;
  return (type as Table)[propertyOf(key)] ?? (type.prototype as Table)[propertyOf(key)];
}

/** Gives a class a member under a computed key. */
export function mixIn(type: { readonly prototype: object }, key: string, value: Value): void {
  share(type.prototype as Table, propertyOf(key), value);
}

/** Checks what is about to be indexed, where that is an instance unless it is a mistake. */
export function indexed<T extends Value>(value: T): Extract<T, object> {
  return isTable(value) ? (value as Extract<T, object>) : failType("index", value, 0);
}

const NIL_OPERAND = /* @__PURE__ */ nilOperand();

/** Has the methods of the operators, by both of the names that they may get. */
function nilOperand(): object {
  const operators = Object.entries({ add, sub, mul, div });
  return Object.fromEntries(
    operators.flatMap(([name, apply]) =>
      [name, `__${name}`].map((key) => [key, (other: Value) => apply(undefined, other)]),
    ),
  );
}

/** For the first operand of an operator that is a method. If it is nil, Lua turns to the second, or fails. */
export function operand<T extends Value>(value: T | undefined): T {
  return value ?? (NIL_OPERAND as T);
}

/** A method as a function that takes its object first. */
export function unbound(method: AnyFunction): LuaFunction {
  return Function.prototype.call.bind(method);
}

/** Gives the instances of a class the metatable that operators and the library look in. */
export function withMetamethods(
  type: { readonly prototype: object },
  handlers: Record<string, AnyFunction | string>,
): void {
  share(type.prototype as { $meta: object }, "$meta", handlers);
}
