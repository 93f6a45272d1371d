import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT, tempFolder } from "../support/folders.js";
import { runLua } from "../support/lua.js";
import { CARTS, modulesOf } from "./support.js";

/** The examples of checks.md are mistakes on purpose, and the checker's tests cover them. */
const PAGES = readdirSync(join(ROOT, "docs"))
  .filter((file) => file.endsWith(".md") && file !== "checks.md")
  .map((file) => `docs/${file}`);

function examplesOf(page: string) {
  const text = readFileSync(join(ROOT, page), "utf8");
  return [...text.matchAll(/^( *)```lua\n(.*?)^\1```/gms)].map((match) => ({
    place: `${page}:${text.slice(0, match.index).split("\n").length}`,
    source: match[2],
  }));
}

describe("the manual's Lua examples", () => {
  it.each(["README.md", ...PAGES].flatMap(examplesOf))("$place runs for 120 frames", async ({ source }) => {
    const script = ["RIGHT", "L", "SPACE", "Q"].map((key, index) => `${10 * index + 5} tap ${key}`).join("\n");
    const { status, stderr } = await runLua(source, {
      files: modulesOf("lib"),
      args: ["--frames", "120", "--screen", "none", "--input", join(tempFolder({ script }), "script")],
    });
    expect(status, stderr).toBe(0);
  });

  it("end the tutorial with carts/mover.lua", () => {
    const finished = examplesOf("docs/tutorial.md").at(-1)?.source;
    expect(readFileSync(join(CARTS, "mover.lua"), "utf8").replace(/^--.*\n\n/, "")).toBe(finished);
  });
});
