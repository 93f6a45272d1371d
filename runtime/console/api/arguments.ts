/** The console's checks on arguments. Each has a fast path that is small enough to inline. */
import { numberArg, stringArg } from "../../lua/arguments.js";
import { failArgument } from "../../lua/errors.js";
import { exactInteger, type Long, type Num, unbox, type Value } from "../../lua/value.js";

/** A number, cut toward zero. */
export function truncated(value: Value, position: number, name: string): Long {
  const plain = unbox(numberArg(value, position, name));
  const integer = typeof plain === "bigint" ? plain : exactInteger(Math.trunc(plain));
  return integer ?? failArgument(position, name, "number has no integer representation");
}

function wideWhole(value: Value, position: number, name: string): number {
  const integer = truncated(value, position, name);
  return typeof integer === "number" ? integer : Number(integer % 0x100000000n) + (integer < 0n ? -1 : 1) * 2 ** 52;
}

/** Like `truncated`, but past 2^53 it keeps only what the console can tell: the sign, the low 32 bits, and that it is huge. */
export function whole(value: Value, position: number, name: string): number {
  return typeof value === "number" && value >= -0x7fffffff && value <= 0x7fffffff
    ? value | 0
    : wideWhole(value, position, name);
}

export function numeric(value: Value, position: number, name: string): Num {
  return typeof value === "number" ? value : numberArg(value, position, name);
}

export function bytes(value: Value, position: number, name: string): string {
  return typeof value === "string" ? value : stringArg(value, position, name);
}
