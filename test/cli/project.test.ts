import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { buildSync } from "esbuild";
import { Project } from "ts-morph";
import { beforeAll, describe, expect, it } from "vitest";
import { ROOT, tempFolder, writeFiles } from "../support/folders.js";
import { runCli, runNode } from "../support/process.js";
import { describeWith } from "../support/tools.js";
import { useChromium } from "../web/site.js";
import { placeOf } from "./place.js";

describe("--emit ts", () => {
  let folder: string;
  const read = (path: string) => readFileSync(join(folder, path), "utf8");

  beforeAll(async () => {
    const cwd = tempFolder({
      "game.lua":
        'local ui = require "lib.ui"\nscore = 0\nfunction update()\n  score = score + 1\n  ui.show(score)\n  log(score)\nend',
      "lib/ui.lua": 'local ui = {}\nfunction ui.show(n)\n  print("SCORE " .. n, 0, 0)\nend\nreturn ui',
    });
    expect(await runCli(["--emit", "ts"], { cwd })).toMatchObject({ status: 0 });
    folder = join(cwd, "dist");
  });

  it("passes tsc --strict with nothing installed", async () => {
    const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
    expect(await runNode([tsc, "--strict"], { cwd: folder })).toMatchObject({ status: 0, stdout: "" });
  });

  it("passes the TypeScript of ts-morph too", () => {
    const project = new Project({ tsConfigFilePath: join(folder, "tsconfig.json") });
    expect(project.formatDiagnosticsWithColorAndContext(project.getPreEmitDiagnostics())).toBe("");
  });

  it("has no any and no @ts- comment", () => {
    const sources = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".ts"));
    expect(sources).toEqual(expect.arrayContaining(["game.ts", "lib/ui.ts", "runtime/index.ts"]));
    expect(sources.filter((path) => /(:|\bas) any\b|<any\b|@ts-/.test(read(path)))).toEqual([]);
  });

  it("maps each module to its Lua source", () => {
    const map = new TraceMap(read("lib/ui.ts.map"), "lib/ui.ts.map");
    const place = originalPositionFor(map, placeOf(read("lib/ui.ts"), "SCORE"));
    expect(place).toMatchObject({ source: "lib/ui.lua", line: 3 });
  });

  describeWith("chromium", "its web entry", () => {
    const visit = useChromium();

    it("plays when bundled by plain esbuild", async () => {
      buildSync({ entryPoints: [join(folder, "start.web.ts")], bundle: true, outfile: join(folder, "out.js") });
      writeFiles(folder, { "index.html": '<body><script src="out.js"></script>' });
      const tab = await visit(pathToFileURL(join(folder, "index.html")).href);
      expect((await tab.play(4)).slice(0, 2)).toEqual(["1", "2"]);
    });
  });
});
