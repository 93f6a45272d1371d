/** Makes the same library calls here and in lua5.4, and compares all that they give, raise and change. */
import { execFileSync } from "node:child_process";
import { expect } from "vitest";
import { toLuaError } from "../../runtime/lua/errors.js";
import * as io from "../../runtime/lua/lib/io.js";
import * as math from "../../runtime/lua/lib/math.js";
import * as os from "../../runtime/lua/lib/os.js";
import * as string from "../../runtime/lua/lib/string.js";
import * as table from "../../runtime/lua/lib/table.js";
import * as utf8 from "../../runtime/lua/lib/utf8.js";
import { strings } from "../../runtime/lua/metatables.js";
import { all } from "../../runtime/lua/results.js";
import { Pairs } from "../../runtime/lua/traversal.js";
import {
  isInteger,
  isNumber,
  isTable,
  type LuaFunction,
  toFloat,
  typeOf,
  type Value,
} from "../../runtime/lua/value.js";
import { toolPath } from "../support/tools.js";

/** Set ASCIIC_FUZZ to a number to run that many times as many random cases. */
export const SCALE = Number(process.env.ASCIIC_FUZZ ?? 1);

/** A function's name such as `string.rep`, or a `twin`, and then its arguments. */
export type Case = [callee: Value, ...args: Value[]];

const sources = new WeakMap<object, string>();

/** Gives a value the Lua source that stands for it. */
export function twin<T extends object>(source: string, value: T): T {
  sources.set(value, source);
  return value;
}

export function libraryFunction(name: string): LuaFunction {
  const exported = name.replace(/\.(.)/, (_, initial) => initial.toUpperCase());
  return { ...io, ...math, ...os, ...string, ...table, ...utf8 }[exported];
}

function quoted(text: string): string {
  return `"${text.replace(/[^ !#-[\]-~]/g, (char) => `\\${`${char.charCodeAt(0)}`.padStart(3, "0")}`)}"`;
}

function entriesOf(value: object): string[] {
  const entries: string[] = [];
  for (const pairs = new Pairs(value); pairs.step(); ) entries.push(`[${literal(pairs.key)}]=${literal(pairs.value)}`);
  return entries;
}

function literal(value: Value): string {
  if (typeof value === "string") return quoted(value);
  if (isInteger(value)) return value === -(2n ** 63n) ? "math.mininteger" : `${value}`;
  if (isNumber(value)) {
    const float = toFloat(value);
    if (Number.isNaN(float)) return "0/0";
    return `F(${new BigInt64Array(Float64Array.of(float).buffer)[0].toString().replace(/^-9223372036854775808$/, "1<<63")})`;
  }
  if (value === undefined || typeof value === "boolean") return `${value ?? "nil"}`;
  return isTable(value) ? `{${entriesOf(value).sort()}}` : typeOf(value);
}

const PRELUDE = String.raw`
math.atan2 = nil -- an error may call math.atan by this name from Lua 5.3
function F(bits) return (string.unpack("d", string.pack("j", bits))) end
local function literal(v)
  if type(v) == "string" then
    return '"' .. v:gsub('[^ !#-[%]^-~]', function(c) return ("\\%03d"):format(c:byte()) end) .. '"'
  elseif math.type(v) == "integer" then return v == math.mininteger and "math.mininteger" or tostring(v)
  elseif v ~= v then return "0/0"
  elseif type(v) == "number" then
    local bits = string.unpack("j", string.pack("d", v))
    return "F(" .. (bits == 1 << 63 and "1<<63" or bits) .. ")"
  elseif type(v) == "table" then
    local entries = {}
    for key, value in next, v do entries[#entries + 1] = "[" .. literal(key) .. "]=" .. literal(value) end
    table.sort(entries)
    return "{" .. table.concat(entries, ",") .. "}"
  end
  return (not v or v == true) and tostring(v) or type(v)
end
local function list(...)
  local texts = table.pack(...)
  for i = 1, texts.n do texts[i] = literal(texts[i]) end
  return table.concat(texts, " ")
end
local function unplaced(ok, ...)
  if not ok and type((...)) == "string" then return ok, ((...):gsub("^stdin:%d+: ", "")) end
  return ok, ...
end
function C(f, ...)
  local outcome = list(unplaced(pcall(f, ...)))
  for _, v in ipairs { ... } do if type(v) == "table" then outcome = outcome .. " ; " .. literal(v) end end
  print(outcome)
end
`;

function outcomeOf([callee, ...args]: Case): string {
  const run = typeof callee === "string" ? libraryFunction(callee) : (callee as LuaFunction);
  strings.metatable = { __index: {} };
  let values: Value[];
  try {
    values = [true, ...all(run(...args))];
  } catch (thrown) {
    values = [false, toLuaError(thrown).value];
  }
  const leading = args.slice(0, args.includes(undefined) ? args.indexOf(undefined) : undefined);
  return [values.map(literal).join(" "), ...leading.filter(isTable).map(literal)].join(" ; ");
}

export interface Difference {
  readonly call: string;
  readonly lua: string;
  readonly ours: string;
}

export function differences(cases: Case[], cwd?: string): Difference[] {
  const sourceOf = (value: Value): string => sources.get(value as object) ?? literal(value);
  const calls = cases.map(([callee, ...args]) =>
    [typeof callee === "string" ? callee : sourceOf(callee), ...args.map(sourceOf)].join(", "),
  );
  const input = PRELUDE + calls.map((call) => `C(${call})\n`).join("");
  const options = { input, cwd, encoding: "latin1", maxBuffer: 2 ** 30 } as const;
  const lines = execFileSync(toolPath("lua5.4"), ["-"], options).split("\n");
  return cases
    .map((each, place) => ({ call: calls[place], lua: lines[place], ours: outcomeOf(each) }))
    .filter(({ lua, ours }) => lua !== ours);
}

export function expectLikeLua(cases: Case[], cwd?: string): void {
  expect(cases.length).toBeGreaterThan(0);
  expect(differences(cases, cwd).slice(0, 6)).toEqual([]);
}

/** Seeded choices. */
export class Dice {
  constructor(private state: number) {}

  /** From 0 to below 1. */
  fraction(): number {
    const word = (): number => {
      this.state = (this.state + 0x9e3779b9) | 0;
      const mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
      return Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 5;
    };
    return (word() + word() / 2 ** 27) / 2 ** 27;
  }

  int(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  pick<T>(choices: ArrayLike<T>): T {
    return choices[this.int(0, choices.length - 1)];
  }

  some<T>(most: number, make: () => T): T[] {
    return Array.from({ length: this.int(0, most) }, make);
  }

  text(pieces: ArrayLike<string>, most: number): string {
    return this.some(most, () => this.pick(pieces)).join("");
  }

  /** Any size, with many exact halves and near misses of them. */
  float(): number {
    const magnitude = this.pick([
      () => this.fraction() * 10 ** this.int(-8, 23),
      () => this.fraction() * 2 ** this.int(-1074, 1023),
      () => this.int(0, 10 ** this.int(1, 15)) / 2 ** this.int(0, 12),
      () => Number(`${this.int(0, 10 ** this.int(0, 14))}5e${this.int(-20, 6)}`),
      () => Number(`${"9".repeat(this.int(1, 17))}e${this.int(-22, 3)}`),
      () => this.pick([0, 1, 0.5, 1e14, 1e15, 1e-4, 1e-5, 2 ** 53, 2 ** 63, 1e21, 1e100, Infinity, Number.NaN]),
    ])();
    return this.pick([magnitude, -magnitude]);
  }
}

export function randomCases(seed: number, count: number, make: (dice: Dice) => Case): Case[] {
  const dice = new Dice(seed);
  return Array.from({ length: count * SCALE }, () => make(dice));
}

export const EDGE_INTEGERS = [
  ...[0, 1, -1, 2, 127, 128, 255, 256, -128, -129, 65535, 2 ** 31 - 1, 2 ** 31, -(2 ** 31), 2 ** 32, 2 ** 53 - 1],
  ...[2n ** 53n, -(2n ** 53n), 2n ** 55n, 2n ** 62n + 12345n, 2n ** 63n - 1n, -(2n ** 63n)],
];
