/** Checks on the arguments of library functions. `position` counts from 1, and `name` is in full: `string.rep`. */
import { failArgument, typeName } from "./errors.js";
import { stringToNumber } from "./numerals.js";
import { isText, textOf } from "./text.js";
import {
  exactInteger,
  type Float,
  isInt,
  isNumber,
  isTable,
  type Long,
  type Num,
  type Table,
  toFloat,
  type Value,
} from "./value.js";

/** Pass `arguments.length` as `count` to tell a missing argument from nil, as Lua's own library does. */
export function failExpected(expected: string, value: Value, position: number, name: string, count = position): never {
  failArgument(position, name, `${expected} expected, got ${count < position ? "no value" : typeName(value)}`);
}

/** The number that a value is or spells. */
export function toNumber(value: Value): Num | undefined {
  if (isNumber(value)) return value;
  return typeof value === "string" ? stringToNumber(value) : undefined;
}

export function numberArg(value: Value, position: number, name: string, count?: number): Num {
  return toNumber(value) ?? failExpected("number", value, position, name, count);
}

export function floatArg(value: Value, position: number, name: string, count?: number): Float {
  return typeof value === "number" ? value : toFloat(numberArg(value, position, name, count));
}

export function longArg(value: Value, position: number, name: string, count?: number): Long {
  if (isInt(value)) return value;
  const integer = exactInteger(numberArg(value, position, name, count));
  return integer ?? failArgument(position, name, "number has no integer representation");
}

/** For positions and sizes, where rounding beyond 2^53 changes nothing. */
export function intArg(value: Value, position: number, name: string, count?: number): number {
  return isInt(value) ? value : Number(longArg(value, position, name, count));
}

export function stringArg(value: Value, position: number, name: string, count?: number): string {
  if (typeof value === "string") return value;
  return isText(value) ? textOf(value) : failExpected("string", value, position, name, count);
}

export function tableArg(value: Value, position: number, name: string, count?: number): Table {
  return isTable(value) ? value : failExpected("table", value, position, name, count);
}

export function functionArg(value: Value, position: number, name: string, count?: number): Value {
  return typeof value === "function" ? value : failExpected("function", value, position, name, count);
}

export function presentArg(position: number, name: string, count: number): void {
  if (count < position) failArgument(position, name, "value expected");
}

export function optionArg(value: Value, position: number, name: string, options: string[], count?: number): string {
  const option = stringArg(value, position, name, count);
  return options.includes(option) ? option : failArgument(position, name, `invalid option '${option}'`);
}
