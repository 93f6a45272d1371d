import type { LuaFunction, Value } from "./value.js";

/** Any number of results other than one. It is never stored in a variable or a table. */
export class Multi {
  declare readonly values: readonly Value[];

  constructor(values: readonly Value[]) {
    this.values = values;
  }
}

/** One bare value, or a `Multi`. */
export type Results = Value;

/** Results of which the first is a `T`. */
export type Leading<T extends Value> = T | (Multi & { readonly values: readonly [T, ...Value[]] });

/** Lua's stack holds a million values. */
export const MOST_RESULTS = 1_000_000;

export const NONE: Multi = /* @__PURE__ */ new Multi([]);

/** Keeps the array, which must not change afterwards. */
export function results(values: readonly Value[]): Results {
  return values.length === 1 ? values[0] : new Multi(values);
}

/** Copies part of an array. It makes none for one value or none. */
export function resultsFrom(items: readonly Value[], start: number, end: number): Results {
  const count = end - start;
  if (count < 2) return count === 1 ? items[start] : NONE;
  return new Multi(count === 2 ? [items[start], items[start + 1]] : items.slice(start, end));
}

/** True, and then the results. */
export function succeeded(outcome: Results): Results {
  if (!(outcome instanceof Multi)) return new Multi([true, outcome]);
  const { values } = outcome;
  if (values.length === 0) return true;
  const joined = new Array<Value>(values.length + 1);
  joined[0] = true;
  for (let position = 0; position < values.length; position++) joined[position + 1] = values[position];
  return new Multi(joined);
}

export function first<T extends Value>(from: Leading<T>): T;
export function first(from: Results): Value {
  return from instanceof Multi ? from.values[0] : from;
}

/** Counts from 0. */
export function nth(from: Results, position: number): Value {
  if (from instanceof Multi) return from.values[position];
  return position === 0 ? from : undefined;
}

/** Evaluates surplus arguments, and spreads to nothing. */
export function discard(..._values: unknown[]): [] {
  return [];
}

/** The results as an array, which must not be changed. `T` says what the caller knows of them, unchecked. */
export function all<T extends readonly Value[] = readonly Value[]>(from: Results): NoInfer<T> {
  return (from instanceof Multi ? from.values : [from]) as T;
}

/** For `for…of` over an iterator of the library. It is its own result, so that a round allocates nothing. */
class Rounds<T> implements Iterator<T> {
  done = false;
  value = undefined as T;
  private control: Value = undefined;

  constructor(
    private readonly iterator: LuaFunction,
    private readonly givesAll: boolean,
  ) {}

  [Symbol.iterator](): Iterator<T> {
    return this;
  }

  next(): IteratorResult<T> {
    const { iterator } = this;
    const found = iterator(undefined, this.control);
    this.control = first(found);
    this.done = this.control === undefined;
    this.value = (this.givesAll ? all(found) : this.control) as T;
    return this as IteratorResult<T>;
  }
}

/** The first result of each call of the iterator, until that is nil. */
export function iterate<T = Value>(iterator: Value): Iterable<T> {
  return new Rounds<T>(iterator as LuaFunction, false);
}

/** The same, with all the results of each call. */
export function iterateAll<T extends Value[]>(iterator: Value): Iterable<T> {
  return new Rounds<T>(iterator as LuaFunction, true);
}
