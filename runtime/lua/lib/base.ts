import { failExpected, intArg, longArg, presentArg, stringArg, tableArg, toNumber } from "../arguments.js";
import { addInt } from "../arithmetic.js";
import { callable, isPending, library, native, type Steps } from "../calls.js";
import { currentFrames, errorFrames, fail, failArgument, LuaError, positionOf, typeName } from "../errors.js";
import { index } from "../indexing.js";
import { fromBigInt } from "../long.js";
import { metamethod, metatableOf } from "../metatables.js";
import { all, first, type Leading, Multi, NONE, nth, type Results, results, resultsFrom } from "../results.js";
import { environment } from "../system.js";
import { rawGet, rawLength, rawSet } from "../table.js";
import { display } from "../text.js";
import { nextEntry, Pairs } from "../traversal.js";
import {
  box,
  type Int,
  isTable,
  type Long,
  type LuaFunction,
  type Num,
  rawEquals,
  type Table,
  truthy,
  typeOf,
  type Value,
} from "../value.js";

export function error(value?: Value, level?: Value): never {
  const depth = level === undefined ? 1 : intArg(level, 2, "error");
  if (typeof value !== "string" || depth < 1) throw new LuaError(value, errorFrames(0));
  const frames = errorFrames(depth);
  throw new LuaError(positionOf(frames[depth - 1]) + value, frames);
}

/** `error(value)`. A build writes the position out. */
export function raise(value: Value, position?: string): never {
  if (position === undefined) error(value);
  throw new LuaError(typeof value === "string" ? position + value : value, errorFrames(0));
}

/** What to call in place of a value that is spelled `error`, and may well be that. */
export function raising(callee: Value, position: string): LuaFunction {
  if (callee !== error) return callable(callee);
  return (value, level) => (level === undefined ? raise(value, position) : error(value, level));
}

/** Raises an error that a build has worded in full. */
export function failing(message: string): LuaFunction {
  return () => raise(message, "");
}

export function assert(...args: Value[]): Results {
  if (truthy(args[0])) return results(args);
  presentArg(1, "assert", args.length);
  error(args.length === 1 ? "assertion failed!" : args[1]);
}

/** The first result of `assert(value, message)`. A build writes the position out. */
export function assertAt<T extends Value>(value: T, message: Value, position?: string): T {
  return truthy(value) ? value : raise(message, position);
}

export function assertResults<T extends Value>(given: Leading<T>): Leading<NonNullable<T>>;
export function assertResults(given: Results): Results {
  return truthy(first(given)) ? given : assert(...all(given));
}

export function type(value?: Value): string {
  presentArg(1, "type", arguments.length);
  return typeOf(value);
}

export function tostring(value?: Value): string {
  presentArg(1, "tostring", arguments.length);
  return display(value);
}

function parseInBase(text: string, base: number): Long | undefined {
  if (base === 16 && /^[\da-f]{1,10}$/i.test(text)) return Number.parseInt(text, 16);
  const match = /^[ \t-\r]*([-+]?)([0-9a-zA-Z]+)[ \t-\r]*$/.exec(text);
  if (match === null) return undefined;
  const digits = match[2];
  for (const digit of digits) if (Number.parseInt(digit, 36) >= base) return undefined;
  if (digits.length <= 10) return match[1] === "-" ? 0 - Number.parseInt(digits, base) : Number.parseInt(digits, base);
  let value = 0n;
  for (const digit of digits) value = BigInt.asIntN(64, value * BigInt(base) + BigInt(Number.parseInt(digit, 36)));
  return fromBigInt(match[1] === "-" ? -value : value);
}

export function tonumber(value?: Value, radix?: Value): Num | undefined {
  presentArg(1, "tonumber", arguments.length);
  numberInBase: if (radix !== undefined) {
    const base = intArg(radix, 2, "tonumber");
    if (typeof value !== "string") failExpected("string", value, 1, "tonumber");
    if (base < 2 || base > 36) failArgument(2, "tonumber", "base out of range");
    return parseInBase(value, base);
  }
  return toNumber(value);
}

export function select(...args: Value[]): Results {
  const selector = args[0];
  if (selector === "#" || (typeof selector === "string" && selector.startsWith("#"))) return args.length - 1;
  const position = intArg(selector, 1, "select", args.length);
  const start = position < 0 ? args.length + position : position;
  if (start < 1) failArgument(1, "select", "index out of range");
  return resultsFrom(args, start, args.length);
}

export function getmetatable(value?: Value): Value {
  presentArg(1, "getmetatable", arguments.length);
  const metatable = metatableOf(value);
  return metatable?.__metatable ?? metatable;
}

export function setmetatable(value?: Value, metatable?: Value): object {
  const table = tableArg(value, 1, "setmetatable", arguments.length);
  if (arguments.length < 2 || (metatable !== undefined && !isTable(metatable))) {
    failExpected("nil or table", metatable, 2, "setmetatable", arguments.length);
  }
  if (table.$meta?.__metatable !== undefined) fail("cannot change a protected metatable");
  table.$meta = metatable;
  return table;
}

export function rawget(value?: Value, key?: Value): Value {
  const table = tableArg(value, 1, "rawget", arguments.length);
  presentArg(2, "rawget", arguments.length);
  return rawGet(table, key);
}

export function rawset(target?: Value, key?: Value, value?: Value): object {
  const table = tableArg(target, 1, "rawset", arguments.length);
  presentArg(2, "rawset", arguments.length);
  presentArg(3, "rawset", arguments.length);
  // Lua gives the error of a bad key no position.
  if (key === undefined || Number.isNaN(key)) library.$native(() => rawSet(table, key, value), []);
  rawSet(table, key, value);
  return table;
}

export function rawequal(a?: Value, b?: Value): boolean {
  presentArg(1, "rawequal", arguments.length);
  presentArg(2, "rawequal", arguments.length);
  return rawEquals(a, b);
}

export function rawlen(value?: Value): Int {
  if (typeof value === "string") return value.length;
  return isTable(value) ? rawLength(value) : failExpected("table or string", value, 1, "rawlen", arguments.length);
}

export const next = /* @__PURE__ */ native(
  (...args: Value[]): Results => nextEntry(tableArg(args[0], 1, "next", args.length), args[1]),
);

/** A loop that starts on `next` gets a walk of its own, which is faster. */
export function walkOf(iterator: Value, state: Value, control: Value): Pairs | undefined {
  return iterator === next && control === undefined && isTable(state) ? new Pairs(state) : undefined;
}

export function pairs(value?: Value): Results {
  presentArg(1, "pairs", arguments.length);
  const handler = metatableOf(value)?.__pairs;
  if (handler === undefined) return new Multi([next, value, undefined]);
  const outcome = library.$native(handler, [value]);
  return isPending(outcome) ? firstThreeSteps(outcome) : firstThree(outcome);
}

function firstThree(given: Results): Results {
  return new Multi([nth(given, 0), nth(given, 1), nth(given, 2)]);
}

function* firstThreeSteps(pending: Value): Steps {
  return firstThree(yield* library.$nativeSteps(pending));
}

/** The value, unless `pairs` would raise an error for it. */
export function walkable(value: Value): Table {
  return tableArg(value, 1, "for iterator");
}

/** What `pairs` or `ipairs` takes of the results of a call, which may give none. */
export function firstArgument(name: string, ...args: Value[]): Value {
  presentArg(1, name, args.length);
  return args[0];
}

/** The value, unless `ipairs` would raise an error for it. */
export function countable<T extends Value>(value: T): T {
  if (isTable(value) || metamethod(value, "__index") !== undefined) return value;
  throw new LuaError(`attempt to index a ${typeName(value)} value`, currentFrames());
}

const ipairsStep = /* @__PURE__ */ native((table: Value, previous: Value): Results => {
  const position = addInt(longArg(previous, 2, "for iterator"), 1);
  const value = index(countable(table), position);
  return value === undefined ? undefined : new Multi([position, value]);
});

export function ipairs(value?: Value): Results {
  presentArg(1, "ipairs", arguments.length);
  return new Multi([ipairsStep, value, 0]);
}

/** The array from which a loop that starts on `ipairs` can take its items, up to the first nil. */
export function countedItems(iterator: Value, state: Value, control: Value): readonly Value[] | undefined {
  if (iterator !== ipairsStep || control !== 0 || typeof state !== "object") return undefined;
  return Array.isArray(state) ? state : (state as Table).$array;
}

const collector = { isRunning: true, mode: "incremental", setpause: 200, setstepmul: 100 };
/** The engine's heap is no part of a replayable run, so the count is a constant. */
const KILOBYTES_IN_USE = 64;

/** Remembers its settings, and leaves the collecting to the JavaScript engine. */
export function collectgarbage(option?: Value, setting?: Value): Value {
  const name = stringArg(option ?? "collect", 1, "collectgarbage");
  const before = { ...collector };
  switch (name) {
    case "collect":
      return 0;
    case "count":
      return box(KILOBYTES_IN_USE);
    case "step":
      return true;
    case "isrunning":
      return collector.isRunning;
    case "stop":
    case "restart":
      collector.isRunning = name === "restart";
      return 0;
    case "incremental":
    case "generational":
      collector.mode = name;
      return before.mode;
    case "setpause":
    case "setstepmul":
      collector[name] = intArg(setting ?? 0, 2, "collectgarbage");
      return before[name];
    default:
      failArgument(1, "collectgarbage", `invalid option '${name}'`);
  }
}

/** Warnings are off in Lua until a script turns them on. */
export function warn(...args: Value[]): Results {
  const text = [args[0], ...args.slice(1)].map((part, at) => stringArg(part, at + 1, "warn", args.length)).join("");
  if (args.length === 1 && text.startsWith("@"))
    warnsInRun = text === "@on" ? environment.run : text === "@off" ? -1 : warnsInRun;
  else if (warnsInRun === environment.run) environment.system.writeError(`Lua warning: ${text}\n`);
  return NONE;
}

let warnsInRun = -1;
