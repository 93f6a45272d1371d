/**
 * Running code may hold a value in two variables: a plain number, which the engine keeps out of the heap, and a tag.
 * The tag is true for an integer and false for a float. For any other value the number is NaN, and the tag is the
 * value, or 1 and 0 for Lua's own booleans.
 */
import { box, isInt, type Value, WholeFloat } from "./value.js";

export function tagOf(value: Value): Value {
  if (typeof value === "number") return isInt(value);
  return typeof value === "boolean" ? +value : !(value instanceof WholeFloat) && value;
}

export function joined(tag: Value, number: number): Value {
  if (typeof tag === "boolean") return tag ? number : box(number);
  return typeof tag === "number" ? tag === 1 : tag;
}
