/** The globals of a trial: the runtime's own functions, with a price on those whose work is unbounded. */
import * as runtime from "../../../runtime/index.js";
import { strings } from "../../../runtime/lua/metatables.js";
import { first } from "../../../runtime/lua/results.js";
import { rawLength } from "../../../runtime/lua/table.js";
import { isNumber, isTable, type LuaFunction, type Table, toFloat, type Value } from "../../../runtime/lua/value.js";
import { runtimeNameOf, STRING_METATABLE, TABLES, VALUES } from "../../analysis/library/catalogue.js";
import { LONGEST_TEXT } from "./expressions.js";
import { abandon, type Monitor } from "./monitor.js";

/** They need what only a build has. */
const OUT_OF_REACH = /^(?:load|loadfile|debug\.(?!getmetatable)\w+)$/;
/** Each may multiply the work of a match. */
const MOST_REPEATS = 10;
const MOST_ATTEMPTS = 1e10;

function amountOf(value: Value): number {
  return Math.abs(Number(isNumber(value) ? toFloat(value) : typeof value === "string" ? value : 0)) || 0;
}

function sizeOf(value: Value): number {
  return typeof value === "string" ? value.length : isTable(value) ? rawLength(value) : 0;
}

function matchCost([subject, pattern]: readonly Value[]): number {
  const repeats = typeof pattern === "string" ? (pattern.replace(/%./g, "_").match(/[-+*?]/g)?.length ?? 0) : 0;
  const spans = typeof pattern === "string" ? (pattern.match(/(?<!%)\.[-+*]/g)?.length ?? 0) : 0;
  const isWild = repeats > MOST_REPEATS || sizeOf(subject) ** (1 + spans) > MOST_ATTEMPTS;
  return isWild ? abandon() : 8 + sizeOf(subject) * (1 + repeats);
}

const COSTS: readonly [names: RegExp, cost: (args: readonly Value[]) => number][] = [
  [/^string\.(?:find|match|gmatch|gsub)$/, matchCost],
  [/^string\.rep$/, ([text, count, gap]) => ((1 + sizeOf(text) + sizeOf(gap)) * amountOf(count)) / 8],
  [/^table\.(?:move|unpack)$/, ([list, from, to]) => sizeOf(list) + amountOf(from) + amountOf(to)],
  [
    /^table\.(?:insert|remove)$/,
    ([list, position]) => (isNumber(position) ? Math.max(sizeOf(list) - amountOf(position), 0) / 64 : 0),
  ],
  [/^table\.(?:sort|concat)$/, ([list]) => 4 * sizeOf(list)],
  [/^(?:memcpy|filein|fileout)$/, ([, , size]) => amountOf(size) / 32],
  [/^(?:cls|mode|play|tostr|string\.format|io\.\w+|os\.date)$/, () => 16],
  [/^(?:string\.(?:upper|lower|reverse|byte|pack)|utf8\.\w+)$/, ([text]) => sizeOf(text) / 4],
];

function deliberate(run: LuaFunction, monitor: Monitor): LuaFunction {
  return (...args) => {
    try {
      return run(...args);
    } catch (thrown) {
      monitor.note(thrown, true);
      throw thrown;
    }
  };
}

/** An error that ends a coroutine goes unseen where the result is dropped, and is a failure all the same. */
function resuming(run: LuaFunction, monitor: Monitor): LuaFunction {
  return (...args) => {
    const { at, mishap } = monitor;
    const outcome = run(...args);
    const isLost = first(outcome) === false && monitor.dropped.has(at) && monitor.mishap !== mishap;
    if (isLost && !monitor.mishap?.isDeliberate) throw monitor.mishap?.thrown;
    return outcome;
  };
}

function priced(name: string, run: LuaFunction, monitor: Monitor): LuaFunction {
  if (name === "error" || name === "assert") return deliberate(run, monitor);
  if (name === "coroutine.resume") return resuming(run, monitor);
  const cost = COSTS.find(([names]) => names.test(name))?.[1];
  if (cost === undefined) return run;
  return (...args) => {
    monitor.spend(Math.ceil(cost(args)));
    const outcome = run(...args);
    return typeof outcome === "string" && outcome.length > LONGEST_TEXT ? abandon() : outcome;
  };
}

/** Gives the way to make a fresh `_G`. `spy` may put a function of its own in the place of one. */
export function libraryFor(monitor: Monitor, spy: (name: string, run: LuaFunction) => LuaFunction): () => Table {
  const exported = runtime as Readonly<Record<string, Value>>;
  const models = new Map<string, Table>();
  /** The tables and the files among the members, which each play has its own of. */
  const fresh: [table: string, key: string, name: string][] = [];
  for (const [table, members] of TABLES) {
    const entries = [...members].map(([key, name]) => {
      const constant = VALUES.get(name);
      const held = constant?.value ?? exported[runtimeNameOf(name)];
      if (TABLES.has(name) || constant?.isMade) fresh.push([table, key, name]);
      if (TABLES.has(name) || constant) return [key, held];
      return [key, OUT_OF_REACH.test(name) ? abandon : spy(name, priced(name, held as LuaFunction, monitor))];
    });
    models.set(table, Object.fromEntries(entries));
  }
  return () => {
    const tables = new Map([...models].map(([name, model]): [string, Table] => [name, { ...model }]));
    for (const [table, key, name] of fresh) {
      const holder = tables.get(table) as Table;
      holder[key] = tables.get(name) ?? (holder[key] as LuaFunction)();
    }
    strings.metatable = tables.get(STRING_METATABLE);
    return tables.get("_G") as Table;
  };
}
