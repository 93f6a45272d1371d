/** `require` and `dofile`, over the modules that the build has found. */

import { stringArg } from "../arguments.js";
import { callFirst, library } from "../calls.js";
import { currentFrames, fail, LuaError } from "../errors.js";
import { index, setIndex } from "../indexing.js";
import { pathParts } from "../paths.js";
import { Multi, type Results } from "../results.js";
import { type Table, truthy, type Value } from "../value.js";

export interface LinkedModule {
  readonly path: string;
  /** What `require` knows it as. */
  readonly names: readonly string[];
  /** What `dofile` knows it as. */
  readonly files: readonly string[];
  readonly chunk: object;
}

let modules: readonly LinkedModule[] = [];
let loaded: Table = {};
let preload: Table = {};

export function linkModules(linked: readonly LinkedModule[], loadedTable: object, preloadTable: object): void {
  modules = linked;
  loaded = loadedTable as Table;
  preload = preloadTable as Table;
}

function findLoader(name: string): [loader: Value, origin: string] {
  const preloaded = index(preload, name);
  if (preloaded !== undefined) return [preloaded, ":preload:"];
  const module = modules.find((candidate) => candidate.names.includes(name));
  if (module !== undefined) return [module.chunk, `./${module.path}`];
  const stem = name.replaceAll(".", "/");
  fail(
    `module '${name}' not found:\n\tno field package.preload['${name}']\n\tno file './${stem}.lua'\n\tno file './${stem}/init.lua'`,
  );
}

export function requireModule(...args: Value[]): Results {
  const name = stringArg(args[0], 1, "require", args.length);
  const known = index(loaded, name);
  if (truthy(known)) return known;
  const [loader, origin] = findLoader(name);
  const value = callFirst(loader, name, origin) ?? index(loaded, name) ?? true;
  setIndex(loaded, name, value);
  return new Multi([value, origin]);
}

/** The outcome may be pending. */
export function dofile(...args: Value[]): Results {
  const name = stringArg(args[0], 1, "dofile", args.length);
  const path = pathParts(name)?.join("/") ?? "";
  const module = modules.find((candidate) => candidate.files.includes(path));
  if (module === undefined) throw new LuaError(`cannot open ${name}: No such file or directory`, currentFrames());
  return library.$native(module.chunk, []);
}
