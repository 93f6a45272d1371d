import { dirname, join } from "node:path";
import { build, type CompileOptions } from "../../compiler/index.js";
import { type Files, tempFolder } from "./folders.js";
import { type RunOptions, type RunResult, runNode } from "./process.js";

export interface LuaOptions extends CompileOptions, RunOptions {
  /** Player options. Default: `--screen none`. */
  readonly args?: readonly string[];
  /** Modules and data files to put beside a cart that is given as source. */
  readonly files?: Files;
}

function isPath(cart: string): boolean {
  return /^[^\n]*\.lua$/.test(cart);
}

/** Builds a Node program in this process, and gives its path. `cart` is a path that ends in `.lua`, or Lua source. */
export async function buildLua(cart: string, { infer, include, files }: LuaOptions = {}): Promise<string> {
  const path = isPath(cart) ? cart : join(tempFolder({ ...files, "game.lua": cart }), "game.lua");
  const result = await build(path, { target: "node", outDir: tempFolder(), infer, include });
  return result.files[0].path;
}

/** Builds as `buildLua` does, and runs the program to its end. A compile error rejects. */
export async function runLua(cart: string, options: LuaOptions = {}): Promise<RunResult> {
  const program = await buildLua(cart, options);
  return runNode([program, ...(options.args ?? ["--screen", "none"])], { cwd: dirname(program), ...options });
}
