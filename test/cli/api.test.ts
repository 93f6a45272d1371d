import { mkdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { build, CompileError, compile, UsageError } from "../../compiler/index.js";
import { ROOT, tempFolder } from "../support/folders.js";
import { cliPath, runNode } from "../support/process.js";

it("compiles to TypeScript in memory", async () => {
  const { modules } = await compile(join(tempFolder({ "a.lua": "function update() print('MINE') end" }), "a.lua"));
  const module = modules.find(({ path }) => path === "a.ts");
  expect(module?.code).toContain('"MINE"');
  expect(JSON.parse(module?.map ?? "").sources).toEqual(["a.lua"]);
});

it("lists what a build wrote", async () => {
  const folder = tempFolder({ "a.lua": "print(1)" });
  const path = join(folder, "out/a.mjs");
  const { files } = await build(join(folder, "a.lua"), { outDir: join(folder, "out"), target: "node" });
  expect(files).toEqual([{ path, bytes: statSync(path).size }]);
});

it("tells the cart's faults from the caller's", async () => {
  const folder = tempFolder({ "a.lua": "\nx = = 1" });
  const error = await compile(join(folder, "a.lua")).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(CompileError);
  expect(error.diagnostics).toMatchObject([{ file: join(folder, "a.lua"), line: 2, column: 5, severity: "error" }]);
  await expect(build(join(folder, "b.lua"))).rejects.toBeInstanceOf(UsageError);
});

it("runs the manual's example against the built package", async () => {
  const example = readFileSync(join(ROOT, "docs/cli.md"), "utf8").split("```js\n")[1].split("```")[0];
  const cwd = tempFolder({ "game.lua": "print(1)", "example.mjs": example });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(join(cliPath(), "../.."), join(cwd, "node_modules/asciic"), "junction");
  const { status, stdout } = await runNode(["example.mjs"], { cwd });
  expect(stdout).toMatch(/'game\.ts'.*\nsite\/index\.html \d+\n$/);
  expect(status).toBe(0);
});
