/** Models of `io` and of the methods of a file. */
import { builtin } from "../flow/calls.js";
import { listPack, repeatedPack } from "../flow/packs.js";
import type { Invocation, World } from "../flow/world.js";
import { COUNTER } from "../values/numbers.js";
import type { Flow, Pack, TableSite } from "../values/objects.js";
import {
  BOOLEAN,
  FILE,
  FLOAT,
  INT,
  NIL,
  PRESENT,
  plain,
  ranged,
  STRING_TYPE,
  TEXT,
  type Type,
  UNLISTED,
  union,
} from "../values/types.js";
import { entryOrEnd } from "./base.js";
import { type Entries, type Entry, many, one, orNil, values } from "./entry.js";

const NUMBER_OR_NIL = plain(INT | FLOAT | NIL);

/** A function that gives one value, or nil, a message and a code. */
function fallible(result: Type): Entry {
  return many([orNil(result)], union([STRING_TYPE, ranged(INT, 0, 255)]), 2);
}

export const SUCCEEDS_OR_SAYS_WHY: Entry = fallible(plain(BOOLEAN));
const GIVES_FILE = fallible(plain(FILE));

/** What reading gives, with the formats at the positions from `first` on. */
function contents({ world, args }: Invocation, first: number): Pack {
  const { solver } = world;
  const [format, text] = [args.at(first), world.constant(plain(TEXT | NIL))];
  const head = solver.joined([world.nil]);
  solver.when(format, (PRESENT & ~TEXT) | NIL | UNLISTED, () => solver.connect(text, head));
  solver.when(format, UNLISTED, () => solver.addType(head, NUMBER_OR_NIL));
  solver.forEach(format, (name) => {
    if (name.kind === "literal") solver.addType(head, /^\*?n/.test(name.value) ? NUMBER_OR_NIL : text);
  });
  return listPack(solver, [head], repeatedPack(solver, world.constant(union([NUMBER_OR_NIL, STRING_TYPE]))));
}

/** The formats follow a file, or a file's name. */
function lineReader(call: Invocation): Flow {
  const read = contents(call, 1);
  return call.world.solver.single(builtin("<lines>", (inner) => entryOrEnd(inner, read, values(inner))));
}

const METHODS: Readonly<Record<string, Entry["model"]>> = {
  close: SUCCEEDS_OR_SAYS_WHY.model,
  flush: fallible(plain(FILE | BOOLEAN)).model,
  lines: (call) => values(call, lineReader(call)),
  read: (call) => contents(call, 1),
  seek: fallible(ranged(INT, 0, COUNTER)).model,
  setvbuf: SUCCEEDS_OR_SAYS_WHY.model,
  write: GIVES_FILE.model,
};

export const FILE_METHODS = "<file methods>";

export function installFiles(world: World): void {
  const method = (name: string, model: Entry["model"]): [string, () => Flow] => [
    name,
    () => world.solver.single(builtin(`<file ${name}>`, model)),
  ];
  const table = (name: string, members: [string, () => Flow][]): TableSite =>
    Object.assign(world.newSite(name, true), { presets: new Map(members) });
  const methods = table(
    FILE_METHODS,
    Object.entries(METHODS).map(([name, model]) => method(name, model)),
  );
  const metatable = table("<file metatable>", [
    ["__index", () => world.solver.single(methods)],
    ["__name", () => world.anyString],
    method("__gc", many([]).model),
    method("__close", many([]).model),
    method("__tostring", one(STRING_TYPE).model),
  ]);
  world.solver.addObject(world.files.meta, metatable);
}

export const FILES: Entries = {
  "io.close": SUCCEEDS_OR_SAYS_WHY,
  "io.flush": { returns: "many", model: METHODS.flush },
  "io.lines": {
    returns: "many",
    model: (call) => {
      const { world } = call;
      const fileOrNil = world.solver.joined([world.anyFile, world.nil]);
      return listPack(world.solver, [lineReader(call)], repeatedPack(world.solver, fileOrNil, 3));
    },
  },
  "io.read": { returns: "many", model: (call) => contents(call, 0) },
  "io.type": one(orNil(STRING_TYPE)),
  ...Object.fromEntries("input open output popen tmpfile write".split(" ").map((name) => [`io.${name}`, GIVES_FILE])),
};
