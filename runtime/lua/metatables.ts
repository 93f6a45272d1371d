import type { Table, Value } from "./value.js";

/** The metatable that all strings share. It is set only when the cart can reach it. */
export const strings: { metatable: Table | undefined } = { metatable: undefined };

export function metatableOf(value: Value): Table | undefined {
  if (typeof value === "object") return (value as Table).$meta;
  return typeof value === "string" ? strings.metatable : undefined;
}

export function metamethod(value: Value, event: `__${string}`): Value {
  return metatableOf(value)?.[event];
}
