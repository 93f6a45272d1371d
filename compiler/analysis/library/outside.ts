/** Models of what reaches outside the cart's own code: modules, `os`, `io` and the console. */

import type { Signature } from "../../../runtime/console/signature.js";
import { SIGNATURES } from "../../../runtime/console/signatures.js";
import { forEachTable, readField, readKey, writeKey } from "../flow/access.js";
import { invoke } from "../flow/calls.js";
import { keysOf, valuesOf } from "../flow/heap.js";
import type { Invocation } from "../flow/objects.js";
import type { Pack } from "../flow/packs.js";
import { Flow } from "../flow/solver.js";
import { COUNTER } from "../numbers.js";
import { normalisePath } from "../paths.js";
import type { Module } from "../program.js";
import {
  ANY,
  BOOLEAN_TYPE,
  FLOAT_TYPE,
  INT,
  LONG_TYPE,
  NIL,
  NIL_TYPE,
  NUMBER,
  NUMBER_TYPE,
  PRESENT,
  plain,
  ranged,
  STRING_TYPE,
  TABLE,
  TEXT,
  TRUE,
  type Type,
  UNLISTED,
} from "../types.js";
import { stringify } from "./base.js";
import {
  behindBarrier,
  computed,
  type Entries,
  type Entry,
  eitherOf,
  inspect,
  many,
  nestedIn,
  one,
  orNil,
  values,
} from "./entry.js";

/** The chunks of the modules that the first argument may name. */
function chunksNamed({ world, args }: Invocation, isNamed: (module: Module, name: string) => boolean): Flow {
  const chunks = new Flow();
  const add = (matches: (module: Module) => boolean): void => {
    for (const [module, chunk] of world.chunks) if (matches(module)) world.solver.connect(chunk, chunks);
  };
  world.solver.forEach(args.at(0), (name) => name.kind === "literal" && add((module) => isNamed(module, name.value)));
  world.solver.when(args.at(0), UNLISTED | NUMBER, () =>
    add((module) => module.requireNames.length + module.dofileNames.length > 0),
  );
  return chunks;
}

function requireModule(call: Invocation): Pack {
  const { world, args } = call;
  const { solver } = world;
  const actor = behindBarrier(call);
  const name = solver.filtered(args.at(0), TEXT);
  solver.when(args.at(0), NUMBER, () => solver.connect(world.anyString, name));
  const [loaded, preload] = ["package.loaded", "package.preload"].map((table) =>
    world.tableFlow(world.libraryTable(table)),
  );
  const loaders = chunksNamed(call, (module, wanted) => module.requireNames.includes(wanted));
  solver.connect(readKey(actor, preload, name), loaders, PRESENT);
  const given = invoke(loaders, { ...call, args: values(call, name, world.anyString), how: "load" }, 1).at(0);
  const value = solver.filtered(given, PRESENT);
  solver.when(given, NIL, () => solver.addType(value, plain(TRUE)));
  writeKey(actor, loaded, name, value);
  const result = solver.filtered(readKey(actor, loaded, name), PRESENT);
  solver.connect(value, result);
  return eitherOf(call, values(call, result), values(call, result, world.anyString));
}

function dofile(call: Invocation): Pack {
  const chunks = chunksNamed(call, (module, wanted) => module.dofileNames.includes(normalisePath(wanted) ?? wanted));
  return invoke(chunks, { ...call, args: values(call), how: nestedIn(call) });
}

/** `tostr` walks a table and every table in it. */
function tostr(call: Invocation): Flow {
  const { world } = call;
  const reached = world.solver.joined([call.args.at(0)]);
  world.solver.when(reached, TABLE, () => inspect(call, reached, "dumps"));
  forEachTable(world, reached, (site) => {
    world.solver.connect(keysOf(world, site), reached);
    world.solver.connect(valuesOf(world, site), reached);
  });
  return world.anyString;
}

function osTime(call: Invocation): Flow {
  const { world, args } = call;
  inspect(call, args.at(0), "stores");
  // It reads the fields of a date, and writes them back normalised.
  for (const key of "year month day hour min sec yday wday isdst".split(" ")) {
    const name = world.solver.single(world.literal(key));
    readField(behindBarrier(call), args.at(0), key);
    writeKey(behindBarrier(call), args.at(0), name, world.constant(key === "isdst" ? BOOLEAN_TYPE : LONG_TYPE));
  }
  return world.constant(ranged(INT, -(2 ** 52), 2 ** 52));
}

function osDate({ world, args }: Invocation): Flow {
  const result = world.solver.joined([world.anyString]);
  const giveTable = (): void => world.solver.connect(world.anything, result);
  world.solver.forEach(args.at(0), (format) => format.kind === "literal" && /^!?\*t/.test(format.value) && giveTable());
  world.solver.when(args.at(0), UNLISTED, giveTable);
  return result;
}

const RESULT_TYPES = {
  integer: LONG_TYPE,
  float: FLOAT_TYPE,
  number: NUMBER_TYPE,
  boolean: BOOLEAN_TYPE,
  string: STRING_TYPE,
};

function consoleEntry({ result }: Signature): Entry {
  if (result === undefined) return { ...many([]), returns: "none" };
  const type: Type = RESULT_TYPES[result.type];
  if (result.range === undefined) return one(type);
  // Frames and milliseconds are counters like the cart's own.
  const [low, high] = result.range;
  return one(ranged(type.bits, low, high > 2 ** 32 ? Math.max(high, COUNTER) : high));
}

/** Files are left unknown: the analysis has nothing to gain from them. */
const FILE_CALL = many([], ANY);

export const OUTSIDE: Entries = {
  ...Object.fromEntries(Object.entries(SIGNATURES).map(([name, signature]) => [name, consoleEntry(signature)])),
  tostr: { ...computed(tostr), result: STRING_TYPE },
  log: {
    returns: "none",
    model: (call) => {
      stringify(behindBarrier(call), call.args.at(0));
      return values(call);
    },
  },
  require: { returns: "many", model: requireModule, runtimeName: "requireModule" },
  dofile: { returns: "many", model: dofile },
  "os.clock": one(FLOAT_TYPE),
  "os.date": computed(osDate),
  "os.difftime": one(FLOAT_TYPE),
  "os.getenv": one(NIL_TYPE),
  "os.setlocale": one(orNil(STRING_TYPE)),
  "os.time": computed(osTime),
  "os.tmpname": one(STRING_TYPE),
  "io.type": one(orNil(STRING_TYPE)),
  ...Object.fromEntries(["execute", "exit", "remove", "rename"].map((name) => [`os.${name}`, FILE_CALL])),
  ...Object.fromEntries(
    "close flush input lines open output popen read tmpfile write".split(" ").map((name) => [`io.${name}`, FILE_CALL]),
  ),
};
