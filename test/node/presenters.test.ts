import fc from "fast-check";
import { beforeEach, describe, expect, it } from "vitest";
import { resetDisplay } from "../../runtime/console/machine.js";
import { FONT_ADDRESS, memory } from "../../runtime/console/memory.js";
import { PALETTE } from "../../runtime/console/palette.js";
import { clearScreen, screen, setMode, writeText } from "../../runtime/console/screen.js";
import { type Cells, readCells } from "../../runtime/hosts/node/presenters/cells.js";
import { type ColorDepth, colorDepth } from "../../runtime/hosts/node/presenters/colors.js";
import { PRESENTERS } from "../../runtime/hosts/node/presenters/index.js";
import { Emulator } from "./emulator.js";

const DEPTHS = ["none", "16", "true"] as const;
const TERMINAL_CODES = [30, 34, 32, 36, 31, 35, 33, 37, 90, 94, 92, 96, 91, 95, 93, 97];

function presenter(name: keyof typeof PRESENTERS, depth: ColorDepth = "16", isFullScreen = false) {
  const instance = PRESENTERS[name]({ depth, isFullScreen });
  return () => instance.present(readCells());
}

function put(text: string, x: number, y: number, attribute = 15) {
  screen.attribute = attribute;
  writeText(text, x, y);
  screen.attribute = 15;
}

function colorName(color: number, depth: ColorDepth) {
  const rgb = PALETTE[color];
  return { none: "default", 16: `${TERMINAL_CODES[color]}`, true: [rgb >> 16, (rgb >> 8) & 255, rgb & 255].join() }[
    depth
  ];
}

function wrongCells(terminal: Emulator, cells: Cells, depth: ColorDepth) {
  return [...cells.text].flatMap((character, cell) => {
    const shown = terminal.cells[Math.floor(cell / cells.columns) * terminal.columns + (cell % cells.columns)];
    const isRight =
      shown.character === character &&
      shown.paper === colorName(cells.attributes[cell] >> 4, depth) &&
      (character === " " || shown.ink === colorName(cells.attributes[cell] & 15, depth));
    return isRight ? [] : [cell];
  });
}

beforeEach(resetDisplay);

describe("plain", () => {
  it("leaves out trailing spaces and rows, and a frame like the one before", () => {
    const show = presenter("plain");
    expect(show()).toBe("----\n");
    put("a \x8f\x9a ", 1, 1);
    expect(show()).toBe("\n a █─\n----\n");
    put("a", 1, 1, 0x4e);
    expect(show()).toBe("");
  });
});

describe("ansi", () => {
  it("has a code only where the colour changes, and a reset at the end of each row", () => {
    setMode(2);
    put("ab", 0, 0, 0x14);
    put("c", 2, 0, 0x1e);
    const rows = presenter("ansi")().split("\n");
    expect(rows[0]).toBe(`\x1b[31;44mab\x1b[93mc\x1b[97;40m${" ".repeat(17)}\x1b[0m`);
    expect(rows.slice(1)).toEqual([...Array(14).fill(`\x1b[97;40m${" ".repeat(20)}\x1b[0m`), ""]);
  });

  it("uses the palette's own colours where it can, and no codes without colour", () => {
    put("x", 0, 0, 0x16);
    expect(presenter("ansi", "true")()).toContain("\x1b[38;2;170;85;0;48;2;0;0;170mx");
    expect(presenter("ansi", "none")()).not.toContain("\x1b");
  });
});

describe("html", () => {
  it("escapes text, and has a span for each run of colour", () => {
    setMode(2);
    put('<b>&"', 0, 0, 0x1c);
    const html = presenter("html")();
    expect(html).toMatch(/^<pre><span style="color:#ff5555;background:#0000aa">&lt;b&gt;&amp;&quot;<\/span><span /);
    expect(html.match(/<span/g)).toHaveLength(16);
    expect(html).toMatch(/<\/span><\/pre>\n$/);
  });
});

describe("diff", () => {
  it.each(DEPTHS)("sends nothing for an unchanged frame (%s)", (depth) => {
    const show = presenter("diff", depth);
    put("hello", 3, 3, 0x2e);
    show();
    expect(show()).toBe("");
    put(" ", 0, 0, 0x04);
    expect(show()).toBe("");
  });

  it.each(DEPTHS)("sends at most 28 bytes when a character steps one cell (%s)", (depth) => {
    const show = presenter("diff", depth);
    let [x, y] = [38, 27];
    const draw = () => {
      clearScreen(32);
      put("SCORE", 0, 29, 0x1f);
      put("\xf8", x, y, 0x0e);
      return show();
    };
    draw();
    for (const [dx, dy] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [-1, 0],
      [0, -1],
      [0, -1],
      [1, 1],
      [1, 0],
    ]) {
      x += dx;
      y += dy;
      expect(Buffer.byteLength(draw())).toBeLessThanOrEqual(28);
    }
  });

  it("leaves out moves and colours that are already right", () => {
    const show = presenter("diff");
    show();
    put("abc", 5, 5, 0x0e);
    expect(show()).toBe("\x1b[6;6H\x1b[93mabc");
    put("d", 8, 5, 0x0e);
    expect(show()).toBe("d");
  });

  it("sends the whole frame when that is shorter", () => {
    const show = presenter("diff");
    clearScreen(46);
    show();
    for (let cell = 0; cell < 1200; cell += 2) memory[cell] = 35;
    expect(show()).toBe(`\x1b[H${Array(30).fill("#.".repeat(20)).join("\r\n")}`);
  });

  it("fills the rest of a full screen with the border colour", () => {
    const terminal = new Emulator(50, 35);
    const show = presenter("diff", "16", true);
    terminal.write(show());
    screen.border = 4;
    terminal.write(show());
    expect(terminal.cells.at(-1)?.paper).toBe("31");
    expect(wrongCells(terminal, readCells(), "16")).toEqual([]);
  });

  it.each(DEPTHS)("leaves the terminal showing each of a series of random frames (%s)", (depth) => {
    const text = fc.string({ unit: fc.constantFrom(" ", "a", "m", "\x8f"), maxLength: 90, size: "max" });
    const write = fc.tuple(text, fc.nat(79), fc.nat(29), fc.nat(255));
    const frame = fc.tuple(fc.nat(24), fc.array(write, { maxLength: 8 }));
    const property = fc.property(fc.array(frame, { maxLength: 10 }), (frames) => {
      resetDisplay();
      const terminal = new Emulator(80, 30);
      const show = presenter("diff", depth);
      for (const [mode, writes] of frames) {
        if (mode < 4) setMode(mode);
        for (const [characters, x, y, attribute] of writes) put(characters, x % screen.columns, y, attribute);
        terminal.write(show());
        expect(wrongCells(terminal, readCells(), depth)).toEqual([]);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

describe("colour depth", () => {
  it.each([
    [{ COLORTERM: "truecolor" }, "true"],
    [{ COLORTERM: "24bit" }, "true"],
    [{ TERM: "xterm-256color" }, "16"],
    [{ COLORTERM: "truecolor", NO_COLOR: "1" }, "none"],
    [{ NO_COLOR: "" }, "16"],
  ])("of %o is %s", (env, depth) => expect(colorDepth(env)).toBe(depth));
});

describe("a redefined glyph", () => {
  it.each([
    [[255, 255, 255, 255, 255, 255, 255, 255], "█"],
    [[255, 255, 255, 254, 0, 0, 0, 0], "▀"],
    [[240, 240, 240, 240, 240, 240, 240, 240], "▌"],
    [[0, 0, 0, 0, 15, 15, 15, 15], "▗"],
    [[170, 85, 170, 85, 170, 85, 170, 85], "▒"],
    [[0, 0, 0, 0, 0, 0, 0, 0], " "],
  ])("%j shows as %s, also in cells that were already there", (rows, block) => {
    put("A", 0, 0);
    expect(readCells().text[0]).toBe("A");
    memory.set(rows, FONT_ADDRESS + 65 * 8);
    expect(readCells().text[0]).toBe(block);
  });

  it("never vanishes while it has a pixel", () => {
    put("A", 0, 0);
    memory.set([0, 0, 0, 16, 0, 0, 0, 0], FONT_ADDRESS + 65 * 8);
    expect(readCells().text[0]).not.toBe(" ");
  });
});
