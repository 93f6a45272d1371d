/** The passes, in order. None of them does any I/O. */

import type { Facts, LibraryParts } from "./analysis/facts/facts.js";
import { planLoading } from "./analysis/loading/index.js";
import { loadProgram } from "./analysis/modules/index.js";
import { namedKeys } from "./analysis/source/named-keys.js";
import type { Cart, Folder, Program } from "./analysis/source/program.js";
import { liveFiles } from "./live/files.js";
import { lowerCart } from "./lower/cart.js";
import { type Explanation, explain } from "./lower/explain.js";
import { asModules } from "./lower/modules.js";
import { tidiedModule } from "./output/tidy/index.js";
import { withStateTypes } from "./output/tidy/states.js";
import type { Module, Statement } from "./output/tree.js";
import { specialise } from "./specialise/index.js";

export interface PipelineOptions {
  /** Paths of modules, carts and data files whose names the cart computes. */
  readonly include?: readonly string[];
  /** False gives every value the dynamic form, and keeps all globals in a table. */
  readonly infer?: boolean;
  /** True empties the functions that nothing calls, for code that is only to be run. It needs inference. */
  readonly prune?: boolean;
  /** True is for debug builds: code that can be swapped, shows its locals, and is only to be run. It has no inference. */
  readonly live?: boolean;
  /** Sees the output tree after each pass. */
  readonly verify?: (body: readonly Statement[]) => void;
}

export interface Compilation {
  readonly program: Program;
  readonly modules: readonly Module[];
  /** By the name that `load` knows each cart by, the path of the module that runs it. The first cart comes first. */
  readonly entries: ReadonlyMap<string, string>;
  /** The names, without `KEY_`, of the key constants that the carts read. */
  readonly keys: readonly string[];
  /** For each cart. */
  libraryParts(): readonly LibraryParts[];
  explain(): Explanation;
}

/** The passes over the output tree. */
export function finished(lowered: readonly Statement[], { verify }: PipelineOptions): readonly Statement[] {
  verify?.(lowered);
  const body = tidiedModule(lowered);
  verify?.(body);
  return body;
}

export function factsOf(cart: Cart, { infer = true, prune = false }: PipelineOptions): Facts {
  return specialise(cart, infer, prune);
}

function entriesOf({ carts }: Program, files: readonly (readonly Module[])[]): Compilation["entries"] {
  return new Map(carts.map(({ main }, index) => [main.chunk.source.path, files[index][0].path]));
}

/** The dev server takes only the program, for a `LiveWriter`, so nothing is lowered until it is asked for. */
function compileLive(program: Program): Compilation {
  let files: Module[][] | undefined;
  const lowered = (): Module[][] => (files ??= program.carts.map(liveFiles));
  return {
    program,
    get modules(): Module[] {
      return lowered().flat();
    },
    get entries(): Compilation["entries"] {
      return entriesOf(program, lowered());
    },
    keys: namedKeys(program.carts),
    libraryParts: () => [{ unused: [], patterns: undefined }],
    explain: () => explain([]),
  };
}

/** Compiles a cart, and all that it reaches, to TypeScript. Throws a `CompileError` where the cart is at fault. */
export function compileProgram(folder: Folder, path: string, options: PipelineOptions = {}): Compilation {
  const program = loadProgram(folder, path, options.include ?? []);
  if (options.live) return compileLive(program);
  const facts = program.carts.map((cart) => factsOf(cart, options));
  const carts = facts.map((known) => lowerCart(known, planLoading(known)));
  const files = asModules(carts);
  return {
    program,
    modules: withStateTypes(files.flat().map((module) => ({ ...module, body: finished(module.body, options) }))),
    entries: entriesOf(program, files),
    keys: namedKeys(program.carts),
    libraryParts: () => facts.map((known) => known.libraryParts()),
    explain: () => explain(carts.map(({ context }) => context)),
  };
}
