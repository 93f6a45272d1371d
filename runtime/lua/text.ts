/** Values as text, and concatenation. */
import { callFirst } from "./calls.js";
import { binaryHandler, callHandler } from "./dispatch.js";
import { fail, failType, typeName } from "./errors.js";
import { metatableOf } from "./metatables.js";
import { floatToString } from "./numerals.js";
import { isInt, isInteger, isNumber, type Num, toFloat, type Value } from "./value.js";

/** What `..` accepts without a metamethod. */
export type Text = string | Num;

export function isText(value: Value): value is Text {
  return typeof value === "string" || isNumber(value);
}

export function textOf(value: Text): string {
  if (typeof value === "string") return value;
  return isInteger(value) ? `${value}` : floatToString(toFloat(value));
}

/** An operand of `..` that has no metamethod, as text. Raises Lua's error unless it is a string or a number. */
export function textOperand(value: Value): string {
  return isText(value) ? textOf(value) : failType("concatenate", value, 0);
}

export function concat(a: Value, b: Value): Value {
  return typeof a === "string" && typeof b === "string" ? a + b : concatOthers(a, b);
}

function concatOthers(a: Value, b: Value): Value {
  if (isText(a) && isText(b)) return textOf(a) + textOf(b);
  const handler = binaryHandler(a, b, "__concat");
  if (handler !== undefined) return callHandler(handler, "__concat", a, b);
  return isText(a) ? failType("concatenate", b, 1) : failType("concatenate", a, 0);
}

let addresses = /* @__PURE__ */ new WeakMap<object, number>();
let addressCount = 0;

export function resetAddresses(): void {
  addresses = new WeakMap();
  addressCount = 0;
}

/** Stands in for a pointer. Numbered by first use, so that a run can be repeated. */
export function addressOf(value: object): string {
  if (!addresses.has(value)) addresses.set(value, ++addressCount);
  return `0x${(0x550000000000 + (addresses.get(value) as number) * 64).toString(16)}`;
}

/** Lua's `tostring`. */
export function display(value: Value): string {
  if (isInt(value)) return `${value}`;
  const handler = metatableOf(value)?.__tostring;
  if (handler !== undefined) {
    const text = callFirst(handler, value);
    return isText(text) ? textOf(text) : fail("'__tostring' must return a string");
  }
  if (isText(value)) return textOf(value);
  if (value === undefined || typeof value === "boolean") return `${value ?? "nil"}`;
  return `${typeName(value)}: ${addressOf(value)}`;
}
