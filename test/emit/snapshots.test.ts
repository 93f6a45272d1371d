import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { countsOf, luaOf } from "../bench/readability.js";
import { ROOT } from "../support/folders.js";
import { compileFile, emittedFiles } from "./emitted.js";

const CASES = join(ROOT, "test/emit/cases");

it.for(readdirSync(CASES).filter((name) => name.endsWith(".lua")))("%s beside its TypeScript", async (name) => {
  const path = join(CASES, name);
  const typescript = emittedFiles(path)[name.replace(".lua", ".ts")];
  const page = `${readFileSync(path, "utf8")}\n${"=".repeat(80)}\n\n${typescript}`;
  await expect(page).toMatchFileSnapshot(path.replace(".lua", ".snap"));
});

it("explains a dynamic value by its line and its reason", () => {
  expect(compileFile(join(CASES, "dynamic.lua")).explain().dynamic).toEqual([
    { file: "dynamic.lua", line: 4, name: "value", reason: "it holds numbers, strings, booleans and tables" },
    { file: "dynamic.lua", line: 8, name: "value", reason: "it holds numbers, strings, booleans and tables" },
  ]);
});

it.for(["ladrillos", "swarm"])("gives a specific type to nine in ten of the values in %s", (game) => {
  const { total, dynamic } = compileFile(join(ROOT, `test/carts/${game}.lua`)).explain();
  expect(dynamic.length / total).toBeLessThan(0.1);
});

it("needs at most one cast for each hundred lines of crypt, and half as many lines again", () => {
  const { casts, lines } = countsOf(Object.values(emittedFiles(join(ROOT, "test/projects/crypt/game.lua"))));
  const lua = luaOf("crypt").lines;
  expect(casts).toBeLessThanOrEqual(lua / 100);
  expect(lines).toBeLessThanOrEqual(lua * 1.5);
});
