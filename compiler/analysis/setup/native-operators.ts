/** The runtime's function for each operator, for code that works a cart's values out while it is compiled or checked. */
import { add, div, idiv, mod, mul, power, sub } from "../../../runtime/lua/arithmetic.js";
import { band, bor, bxor, shl, shr } from "../../../runtime/lua/bitwise.js";
import { greaterEqual, greaterThan, lessEqual, lessThan } from "../../../runtime/lua/compare.js";
import type { Value } from "../../../runtime/lua/value.js";
import type { BinaryOperator } from "../../syntax/tree.js";

type NativeOperator = Exclude<BinaryOperator, "and" | "or" | "==" | "~=" | "..">;

export const NATIVE_OPERATORS: Readonly<Record<NativeOperator, (a: Value, b: Value) => Value>> = {
  "+": add,
  "-": sub,
  "*": mul,
  "/": div,
  "//": idiv,
  "%": mod,
  "^": power,
  "&": band,
  "|": bor,
  "~": bxor,
  "<<": shl,
  ">>": shr,
  "<": lessThan,
  "<=": lessEqual,
  ">": greaterThan,
  ">=": greaterEqual,
};
