import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { describe, expect, it } from "vitest";
import { refreshManual } from "../../compiler/tools/generate/manual.js";
import * as api from "../../runtime/console/api/index.js";
import { KEY_CODES } from "../../runtime/console/keys.js";
import { memory } from "../../runtime/console/memory.js";
import { CONSTANTS, SIGNATURES } from "../../runtime/console/signatures.js";
import { Multi } from "../../runtime/lua/results.js";
import type { Table, Value } from "../../runtime/lua/value.js";
import { ROOT } from "../support/folders.js";
import { bootUpdate, callByName, errorOf } from "./rig.js";

describe("the signatures", () => {
  it("list exactly what the API exports", () => {
    expect(Object.keys({ ...SIGNATURES, ...CONSTANTS }).sort()).toEqual(Object.keys(api).sort());
    const keys = Object.entries(CONSTANTS).filter(([name]) => name.startsWith("KEY_"));
    expect(new Map(keys.map(([name, code]) => [name.slice(4), code]))).toEqual(KEY_CODES);
  });

  it.each(Object.entries(SIGNATURES))("match the arguments that %s checks", (name, { params }) => {
    bootUpdate();
    const run = (args: Value[]) => errorOf(() => callByName(name, args));
    const good = params.map(({ type }) => (type === "string" ? "game.lua" : 1));
    expect(run([...good, {}])).toBeUndefined();
    expect(run(good.filter((_, index) => !params[index].optional))).toBeUndefined();
    params.forEach(({ type, optional }, index) => {
      if (type === "any") return;
      const start = `bad argument #${index + 1} to '${name}' (${type === "string" ? "string" : "number"} expected, got`;
      expect(run(good.with(index, {} as never))).toBe(`${start} table)`);
      if (!optional) expect(run(good.with(index, undefined as never))).toBe(`${start} nil)`);
      if (type !== "string") expect(run(good.with(index, Number.NaN)) !== undefined).toBe(type === "whole");
    });
  });

  it("are all in the manual, which is up to date (npm run generate)", () => {
    const page = readFileSync(join(ROOT, "docs/console.md"), "utf8");
    expect(page).toBe(refreshManual(page));
    expect(Object.keys(api).filter((name) => !page.includes(`\`${name}`))).toEqual([]);
  });
});

describe("what the reference console cannot show", () => {
  it("keeps the bug of tostr", () => {
    expect([-1, -2, -12, -10, 3.7, -0.5, -(2n ** 63n)].map(api.tostr)).toEqual([
      ...["/", ".", "/.", "/0", "3", "0"],
      "'..--).0-*(+,))+(0(",
    ]);
  });

  it("shows a table that holds itself, one that is there twice, and one with __pairs", () => {
    const shared = { n: 1 };
    const table: Table = { a: shared, b: shared };
    table.self = table;
    expect(api.tostr(table)).toBe("{a={n=1},b={n=1},self={...}}");
    const next = (_: unknown, key: number) => (key < 2 ? new Multi([key + 1, "v"]) : undefined);
    expect(api.tostr({ $meta: { __pairs: () => new Multi([next, undefined, 0]) } })).toBe("{1=v,2=v}");
  });

  it("takes huge sizes without looping over them", () => {
    bootUpdate();
    api.poke(8191, 7);
    api.memcpy(0, 8191, 2n ** 62n);
    expect([...memory.entries()].filter(([, byte]) => byte !== 0)).toEqual([[0, 7]]);
    expect(api.substr("hello", 1, 2n ** 63n - 1n)).toBe("ello");
  });
});

describe("a bundle", () => {
  async function linked(names: string): Promise<string> {
    const contents = `export { boot } from "./machine.js"; export { ${names} } from "./api/index.js";`;
    const stdin = { contents, resolveDir: join(ROOT, "runtime/console") };
    return (await build({ stdin, bundle: true, write: false, format: "esm" })).outputFiles[0].text;
  }

  it("holds the synthesiser and a constant only where the cart uses them", async () => {
    expect(await linked("print, cls, btn")).not.toMatch(/Synthesiser|tonesOf|KEY_|RETURN|\.####\./);
    expect(await linked("sound")).not.toContain("tonesOf");
    expect(await linked("play")).toMatch(/tonesOf.*Synthesiser|Synthesiser.*tonesOf/s);
  });
});
