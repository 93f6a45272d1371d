/** The library's functions that can tell a `class` or its instance from a table, for where they may meet one. */
import { propertyOf } from "../keys.js";
import { metatableOf } from "../metatables.js";
import { type AnyFunction, isTable, type Table, typeOf, type Value } from "../value.js";
import { rawget, setmetatable } from "./base.js";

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

/** Nil would hide what the class has. */
function filled(instance: Table, fields: Table): Table {
  for (const property in fields) if (fields[property] !== undefined) instance[property] = fields[property];
  return instance;
}

/** An instance with these fields, for a maker whose first step is `setClass`. It runs no constructor. */
export function instanceWith<Instance>(type: { readonly prototype: object }, fields: object): Instance {
  return filled(Object.create(type.prototype), fields as Table) as Instance;
}

/** `setmetatable`, where the table may be an instance or the metatable a class. */
export function setClass<T extends Value>(table: T, type: Value): T {
  if (isTable(table) && typeof type === "function" && Object.getPrototypeOf(table) === type.prototype) return table;
  if (!isTable(table) || !isClass(type)) {
    setmetatable(table, isClass(type) ? undefined : type);
    return isInstance(table) ? Object.setPrototypeOf(table, Object.prototype) : table;
  }
  // V8 shares no hidden class between objects that had fields when their prototype changed, once they get more.
  const fields = { ...(table as Table) };
  for (const property of Object.keys(fields).reverse()) delete (table as Table)[property];
  return filled(Object.setPrototypeOf(table, (type as AnyFunction).prototype), fields) as T;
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

/** `rawget`, for a table that may be an instance. */
export function ownField(table: Value, key: Value): Value {
  const value = rawget(table, key);
  return typeof key === "string" && !Object.hasOwn(table as Table, propertyOf(key)) ? undefined : value;
}
