import { describe, expect, it } from "vitest";
import { outputOf } from "./support.js";

/** `look()` writes the first four cells, each as its glyph and its colour 1-3, and `both()` does so for each plane. */
function seen(code: string) {
  return outputOf(`
    local planes = require("lib.planes")
    local NUMBERS = { [COLOR_YELLOW] = 1, [COLOR_LIGHT_CYAN] = 2, [COLOR_WHITE] = 3 }
    local function look()
      for cell = 0, 3 do io.write(peek(cell) == 32 and ".." or chr(peek(cell)) .. NUMBERS[peek(300 + cell) & 15]) end
      io.write("\\n")
    end
    local function both() planes.front() look() planes.back() look() end
    planes.mode()
    ${code}`);
}

describe("lib/planes", () => {
  it("takes Front's colour from a pen's low bits and Back's from its high bits", async () => {
    const pens = Array.from({ length: 16 }, (_, pen) => pen);
    const cell = (color: number) => (color === 0 ? "........" : `A${color}......`);
    const lines = await seen(`for pen = 0, 15 do planes.print("A", 0, 0, pen) both() end`);
    expect(lines).toEqual(pens.flatMap((pen) => [cell(pen & 3), cell(pen >> 2)]));
  });

  it("enters with both planes clear and Front visible", async () => {
    const code = `planes.print("ab", 0, 0, 15) planes.back() planes.mode() planes.print("F", 3, 0, 1) look() both()`;
    expect(await seen(code)).toEqual(["......F1", "......F1", "........"]);
  });

  it("replaces the cells of both planes when printing, spaces too", async () => {
    const code = `planes.print("abcd", 0, 0, 15) planes.print("X ", 1, 0, 1) both()`;
    expect(await seen(code)).toEqual(["a3X1..d3", "a3....d3"]);
  });

  it("leaves the other plane intact with XOR, and erases the same text the second time", async () => {
    const code = `planes.print("abcd", 0, 0, 15) for _ = 1, 2 do planes.xor("X c", 0, 0, 1) both() end`;
    expect(await seen(code)).toEqual(["X1b3c2d3", "a3b3c3d3", "a3b3c3d3", "a3b3c3d3"]);
  });

  it("undoes overlapping XOR texts in any order", async () => {
    const code = `for _ = 1, 2 do planes.xor("ab", 0, 0, 6) look() planes.xor("XY", 1, 0, 1) look() end both()`;
    expect(await seen(code)).toEqual(["a2b2....", "a2X1Y1..", "..X1Y1..", "........", "........", "........"]);
  });

  it.each([
    ["front", "clrfront", ["........", "A3......"]],
    ["front", "clrback", ["A3......", "........"]],
    ["back", "clrfront", ["A3......", "........"]],
    ["back", "clrback", ["........", "A3......"]],
  ])("after %s, %s goes by what is visible", async (show, clear, planes) => {
    const [now, ...each] = await seen(`planes.print("A", 0, 0, 15) planes.${show}() planes.${clear}() look() both()`);
    expect(each).toEqual(planes);
    expect(now).toBe(planes[show === "front" ? 0 : 1]);
  });

  it("clips to 20 columns and 15 rows", async () => {
    const code = `
      planes.print("abc", -2, 0, 1) planes.xor("xyz", 19, 0, 1) planes.print("no", 0, -1, 1) planes.xor("no", 0, 15, 1)
      look() io.write(chr(peek(19)), chr(peek(20)), "|")`;
    expect(await seen(code)).toEqual(["c1......", "x |"]);
  });

  it("blames the caller for empty text and a bad pen", async () => {
    const lines = await seen(`
      local function try(call, text, pen) io.write(select(2, pcall(function() call(text, 0, 0, pen) end)), "\\n") end
      try(planes.print, "", 1) try(planes.xor, "", 1) try(planes.print, "A", 16)`);
    expect(lines.map((line) => line.replace(/^.*game\.lua:\d+: /, "cart: "))).toEqual([
      "cart: the text is empty",
      "cart: the text is empty",
      "cart: the pen must be 0 to 15",
    ]);
  });
});
