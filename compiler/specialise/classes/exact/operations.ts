/** Lua's operations on the values of an exact evaluation. */
import { negate } from "../../../../runtime/lua/arithmetic.js";
import { LuaError } from "../../../../runtime/lua/errors.js";
import { all } from "../../../../runtime/lua/results.js";
import { textOf } from "../../../../runtime/lua/text.js";
import { isNumber, rawEquals, unbox } from "../../../../runtime/lua/value.js";
import { NATIVE_OPERATORS } from "../../../analysis/setup/native-operators.js";
import type { Native } from "../../../analysis/setup/operators.js";
import type { BinaryOperator, Unary } from "../../../syntax/tree.js";
import { ANY_KEY, giveUp, Heap, isScalar, KindOf, kindOf, META, Opaque, Table, type Value } from "./heap.js";

const LONGEST_CHAIN = 64;
const LONGEST_TEXT = 1 << 16;
const OF_NUMBERS: Partial<Record<BinaryOperator, Native>> = NATIVE_OPERATORS;

/** For a function of the runtime that takes and gives scalars. */
export function applied(native: Native, args: readonly Value[]): readonly Value[] {
  if (!args.every(isScalar)) giveUp();
  try {
    return all(native(...args)) as readonly Value[];
  } catch (error) {
    if (error instanceof LuaError) giveUp();
    throw error;
  }
}

export abstract class Operations extends Heap {
  readonly globals = this.table("_G");
  readonly strings = this.table("string");

  abstract call(callee: Value, args: readonly Value[]): readonly Value[];

  private assumeNot({ node, kind }: Opaque, what: string): void {
    if (node === undefined && (kind === undefined || kind === "boolean")) giveUp();
    if (node !== undefined) this.trace.assumptions.push([node, what]);
  }

  isTrue(value: Value): boolean {
    if (value instanceof Opaque) for (const what of ["nil", "false"]) this.assumeNot(value, what);
    return value !== undefined && value !== false;
  }

  typeName(value: Value): Value {
    if (!(value instanceof Opaque)) return kindOf(value);
    if (value.kind === undefined) return value.node ? new KindOf(value) : giveUp();
    if (value.node) this.trace.assumptions.push([value.node, `not ${value.kind}`]);
    return value.kind;
  }

  isSame(a: Value, b: Value): boolean {
    if (!(a instanceof Opaque)) {
      if (b instanceof Opaque) return this.isSame(b, a);
      return isScalar(a) && isScalar(b) ? rawEquals(a, b) : a === b;
    }
    if (a instanceof KindOf && typeof b === "string") this.assumeNot(a.subject, b);
    else if (b instanceof Opaque || a.kind === kindOf(b)) giveUp();
    else this.assumeNot(a, kindOf(b) as string);
    return false;
  }

  private keyOf(key: Value): Value {
    if (key instanceof Opaque && key !== ANY_KEY) giveUp();
    return isScalar(key) ? unbox(key) : key;
  }

  rawGet(table: Value, key: Value): Value {
    return table instanceof Table ? this.get(table, this.keyOf(key)) : giveUp();
  }

  rawSet(table: Value, key: Value, value: Value): void {
    if (!(table instanceof Table) || key === undefined || key === ANY_KEY || Number.isNaN(key)) giveUp();
    this.set(table, this.keyOf(key), value);
  }

  handler(value: Value, event: string): Value {
    if (value instanceof Opaque) giveUp();
    const meta = value instanceof Table ? this.get(value, META) : undefined;
    return meta === undefined ? undefined : this.rawGet(meta, event);
  }

  index(object: Value, key: Value, depth = 0): Value {
    if (typeof object === "string") return this.rawGet(this.strings, key);
    const own = this.rawGet(object, key);
    const handler = own === undefined ? this.handler(object, "__index") : undefined;
    if (handler === undefined) return own;
    if (depth > LONGEST_CHAIN) giveUp();
    return handler instanceof Table ? this.index(handler, key, depth + 1) : this.one(this.call(handler, [object, key]));
  }

  store(object: Value, key: Value, value: Value, depth = 0): void {
    const { lookUps } = this;
    const handler = this.handler(object, "__newindex");
    // No other code can give a table of the helper's a handler.
    if (handler === undefined && object instanceof Table && object.isPrivate) this.lookUps = lookUps;
    if (depth > LONGEST_CHAIN) giveUp();
    if (handler === undefined || this.rawGet(object, key) !== undefined) this.rawSet(object, key, value);
    else if (handler instanceof Table) this.store(handler, key, value, depth + 1);
    else this.call(handler, [object, key, value]);
  }

  abstract one(values: readonly Value[], position?: number): Value;

  /** Only of a table with no holes, since any other has several lengths. */
  length(table: Value): number {
    const keys = table instanceof Table ? this.keys(table).filter((key) => typeof key === "number") : giveUp();
    return keys.every((key) => Number.isInteger(key) && key >= 1 && key <= keys.length) ? keys.length : giveUp();
  }

  binary(operator: BinaryOperator, a: Value, b: Value): Value {
    if (operator === "==" || operator === "~=") {
      const areTables = a instanceof Table && b instanceof Table && a !== b;
      if (areTables && (this.handler(a, "__eq") ?? this.handler(b, "__eq")) !== undefined) giveUp();
      return this.isSame(a, b) === (operator === "==");
    }
    if (operator !== "..") {
      const native = OF_NUMBERS[operator];
      return native && kindOf(a) === "number" && kindOf(b) === "number" ? applied(native, [a, b])[0] : giveUp();
    }
    if (![a, b].every((side) => ["string", "number"].includes(this.typeName(side) as string))) giveUp();
    if (!isScalar(a) || !isScalar(b)) return new Opaque(undefined, "string");
    const text = [a, b].map((side) => (isNumber(side) ? textOf(side) : side)).join("");
    return text.length > LONGEST_TEXT ? giveUp() : text;
  }

  unary(operator: Unary["operator"], value: Value): Value {
    if (operator === "not") return !this.isTrue(value);
    if (operator === "-" && kindOf(value) === "number") return applied(negate, [value])[0];
    if (operator !== "#" || this.handler(value, "__len") !== undefined) giveUp();
    return typeof value === "string" ? value.length : this.length(value);
  }
}
