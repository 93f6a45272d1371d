/** What a class that the compiler has made a `class` needs, where it meets code that is written for tables. */
import { add, div, mul, sub } from "./arithmetic.js";
import { failType } from "./errors.js";
import { propertyOf } from "./keys.js";
import { rawget, setmetatable } from "./lib/base.js";
import { metatableOf } from "./metatables.js";
import { rawSet } from "./table.js";
import { type AnyFunction, isTable, type LuaFunction, type Table, typeOf, type Value } from "./value.js";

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

/** `rawget`, for a table that may be an instance. */
export function ownField(table: Value, key: Value): Value {
  const value = rawget(table, key);
  return typeof key === "string" && !Object.hasOwn(table as Table, propertyOf(key)) ? undefined : value;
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

/** Only a class has a `prototype` that cannot be replaced. */
function isClass(value: Value): boolean {
  return typeof value === "function" && Object.getOwnPropertyDescriptor(value, "prototype")?.writable === false;
}

function isInstance(value: Value): value is object {
  const type = isTable(value) ? (value as object).constructor : Object;
  return type !== Object && type !== Array && type !== Map;
}

/** The fields of a table that `setClass` is to make an instance of. */
export function unclassed<Instance>(fields: object): Instance {
  return fields as Instance;
}

/** `setmetatable`, where the table may be an instance or the metatable a class. */
export function setClass<T extends Value>(table: T, type: Value): T {
  if (!isTable(table) || !isClass(type)) {
    setmetatable(table, isClass(type) ? undefined : type);
    return isInstance(table) ? Object.setPrototypeOf(table, Object.prototype) : table;
  }
  // These would hide what the class has.
  for (const property of Object.keys(table))
    if ((table as Table)[property] === undefined) delete (table as Table)[property];
  return Object.setPrototypeOf(table, (type as AnyFunction).prototype);
}

/** `type`, for a value that may be a class. */
export function typeOfAny(value: Value): string {
  return isClass(value) ? "table" : typeOf(value);
}

/** `getmetatable`, for a value that may be an instance or a class. */
export function classOf(value: Value): Value {
  if (isClass(value)) {
    const parent: object = Object.getPrototypeOf(value);
    return parent === Function.prototype ? undefined : parent;
  }
  if (isInstance(value)) return value.constructor;
  const metatable = metatableOf(value);
  return metatable?.__metatable ?? metatable;
}
