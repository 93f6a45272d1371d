import { analyse } from "./analysis/index.js";
import { loadProgram } from "./analysis/modules.js";
import type { Folder } from "./analysis/program.js";
import { emitProgram } from "./emit/index.js";
import type { Compilation } from "./emit/output.js";

export interface PipelineOptions {
  /** Paths of modules, carts and data files whose names the cart computes. */
  readonly include?: readonly string[];
  /** False gives every value the dynamic form, and keeps all globals in a table. */
  readonly infer?: boolean;
}

/** Compiles a cart, and all that it reaches, to TypeScript. Throws a `CompileError` where the cart is at fault. */
export function compileProgram(folder: Folder, path: string, options: PipelineOptions = {}): Compilation {
  const program = loadProgram(folder, path, options.include ?? []);
  const facts = program.carts.map((cart) => analyse(cart, options.infer ?? true));
  return emitProgram(program, facts);
}
