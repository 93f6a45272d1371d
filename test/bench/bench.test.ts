/** The benchmark's own parts. Nothing here is timed. */
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT, tempFolder } from "../support/folders.js";
import { runLua } from "../support/lua.js";
import { runProcess } from "../support/process.js";
import { describeWith, toolPath } from "../support/tools.js";
import { generateCart, lineCount } from "./generated-cart.js";
import { geometricMean } from "./report.js";

it("a geometric mean leaves out what was not measured", () => {
  expect(geometricMean([2, Number.NaN, 8])).toBeCloseTo(4);
});

it("a generated cart has about the lines asked for", () => {
  expect(lineCount(generateCart(5000))).toBeGreaterThanOrEqual(5000);
  expect(lineCount(generateCart(5000))).toBeLessThan(5050);
});

describeWith("lua5.4", "a generated cart", () => {
  it("is a game that plays as on the reference console", async () => {
    const report =
      'local play = update\nfunction update() play(); io.write(score, " ", player.hp, " ", #actors, "\\n") end\n';
    const cart = join(tempFolder({ "game.lua": generateCart(400) + report }), "game.lua");
    const frames = ["--frames", "600"];
    const theirs = await runProcess(toolPath("lua5.4"), [join(ROOT, "test/reference/console.lua"), cart, ...frames]);
    expect(theirs.status).toBe(0);
    expect(await runLua(cart, { args: [...frames, "--screen", "none"] })).toEqual(theirs);
  });
});
