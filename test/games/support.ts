import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { type Files, ROOT, tempFolder } from "../support/folders.js";
import { runLua } from "../support/lua.js";
import { runNode } from "../support/process.js";

export const CARTS = join(ROOT, "carts");

export const CART_NAMES = readdirSync(CARTS).flatMap((file) => /^(.*)\.lua$/.exec(file)?.[1] ?? []);

/** The Lua files of a folder of `carts/`, to put beside a cart. */
export function modulesOf(folder: string): Files {
  const paths = readdirSync(join(CARTS, folder)).map((file) => `${folder}/${file}`);
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(CARTS, path))]));
}

/** Runs source beside the libraries, and gives the lines that it writes. */
export async function outputOf(source: string, files: Files = {}) {
  const { status, stdout, stderr } = await runLua(source, { files: { ...modulesOf("lib"), ...files } });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout.trimEnd().split("\n");
}

/** Plays a Node build, and gives its memory after the last frame. */
export async function play(program: string, script: string, frames: number, data = tempFolder()) {
  const folder = tempFolder({ "keys.input": script });
  const args = ["--frames", `${frames}`, "--input", "keys.input", "--dump", "memory", "--data", data];
  const { status, stderr } = await runNode([program, ...args, "--screen", "none"], { cwd: folder });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return readFileSync(join(folder, "memory"));
}
