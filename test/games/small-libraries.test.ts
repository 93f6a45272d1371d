import { expect, it } from "vitest";
import { buildLua } from "../support/lua.js";
import { modulesOf, outputOf, play } from "./support.js";

it("lib/art defines glyphs from pictures side by side, and refuses a ragged sheet", async () => {
  const lines = await outputOf(`
    local art = require("lib.art")
    art.define({ 1, 200 }, ("#......# ....####\\n"):rep(7) .. "........ ########")
    io.write(peek(2560 + 8), " ", peek(2560 + 15), " ", peek(2560 + 1600), " ", peek(2560 + 1607), "\\n")
    io.write(select(2, pcall(art.define, { 1 }, "###")), "\\n", select(2, pcall(art.define, { 1 }, "########")))`);
  expect(lines).toEqual([
    "129 0 15 255",
    expect.stringContaining("'###' is not 8 pixels wide"),
    expect.stringContaining("the sheet needs 8 rows for each code"),
  ]);
});

it("lib/keys repeats a held key after a delay", async () => {
  const source = `
    local keys = require("lib.keys")
    function update() print(keys.arrows(4, 2) == 1 and "x" or ".") end`;
  const program = await buildLua(source, { files: modulesOf("lib") });
  const memory = await play(program, "2 down RIGHT\n11 up RIGHT\n13 tap RIGHT", 14);
  expect(memory.toString("latin1", 0, 14)).toBe(".x...x.x.x..x.");
});

it("lib/save reads back a number, and 0 from a missing file", async () => {
  const lines = await outputOf(`
    local save = require("lib.save")
    save.write("a.sav", 4000000000)
    io.write(save.read("missing.sav"), " ", save.read("a.sav"))`);
  expect(lines).toEqual(["0 4000000000"]);
});

it("lib/art swaps between its pictures and the console's glyphs", async () => {
  const [rows] = await outputOf(`
    local art = require("lib.art")
    local function show() io.write(peek(2560 + 143 * 8), " ") end
    art.define({ 143 }, ("......## "):rep(8))
    for _ = 1, 3 do show() art.toggle() end`);
  expect(rows).toBe("3 255 3");
});
