import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadProgram } from "../../compiler/analysis/modules/index.js";
import { memoryFolder } from "../../compiler/analysis/modules/memory-folder.js";
import { Sandbox } from "../../compiler/check/trial/sandbox.js";
import { check } from "../../compiler/index.js";
import { expectedPath, FOLDER, PROGRAMS } from "../lua/programs.js";
import { type Files, tempFolder } from "../support/folders.js";

/** The rules cannot tell what `peek` gives, so only a play finds what follows from this 32. */
const BLANK = "peek(0)";

function findingsOf(lines: readonly string[], files: Files = {}) {
  return check(join(tempFolder({ ...files, "game.lua": lines.join("\n") }), "game.lua"));
}

it("runs Lua as Lua does, for as far as it gets", () => {
  const folder = memoryFolder(
    new Map(
      readdirSync(FOLDER, { recursive: true, encoding: "utf8" })
        .filter((name) => name.endsWith(".lua"))
        .map((name) => [name, readFileSync(join(FOLDER, name))]),
    ),
  );
  // That one hashes the messages of its errors.
  const finished = PROGRAMS.filter((program) => program !== "dyn-fast-paths.lua").filter((program) => {
    const sandbox = new Sandbox(loadProgram(folder, program, []).carts[0], () => undefined);
    sandbox.output = [];
    sandbox.monitor.fuel = 200_000;
    const { crash, saves } = sandbox.play({ seed: 1, events: [], frames: 0 }, undefined);
    const lines = sandbox.output.join("").split("\n").slice(0, -1);
    const expected = readFileSync(expectedPath(program), "latin1").split("\n");
    // Errors have no positions here, and name no variables.
    const isPlain = (_: string, at: number) => !/\.lua:\d+|attempt to|bad argument/.test(expected[at]);
    expect.soft(crash?.message, program).toBeUndefined();
    expect.soft(lines.filter(isPlain), program).toEqual(expected.slice(0, lines.length).filter(isPlain));
    return saves !== undefined;
  });
  expect(finished.length).toBeGreaterThan(PROGRAMS.length / 2);
});

describe("a crash", () => {
  it.each([
    ["this table has nothing under 32 at that time", "local rows = { {} }", `print(#rows[${BLANK}])`],
    ["the nil comes from here", `local rows = { [32] = {} } rows[${BLANK}] = nil`, "print(#rows[32])"],
    ["this gives nil", `local at = ("ab"):find(chr(${BLANK}))`, "print(at + 1)"],
    [
      "the function ends here and returns nothing",
      "local function pace(n) for i = 1, 9 do if i * i == n then return i end end end",
      `print(pace(${BLANK}) + 1)`,
    ],
  ])("shows the use, and that %s", async (message, source, use) => {
    expect(await findingsOf([source, use])).toMatchObject([
      {
        code: "crash",
        severity: "warning",
        line: 2,
        hint: "It failed as the cart started.",
        related: [{ line: 1, message }],
      },
    ]);
  });

  it("names an operand that is false", async () => {
    expect(await findingsOf([`local lives = ${BLANK} < 9 and 3`, 'print(lives .. " LEFT")'])).toMatchObject([
      { line: 2, message: "a trial play fails here, as `lives` is false" },
    ]);
  });

  it("names the keys that it needs", async () => {
    const cart = [
      "local parts, eaten = 3, 0",
      "function update()",
      "  if btnp(KEY_A) then eaten = eaten + 1 end",
      "  if btnp(KEY_B) then parts = parts - 1 end",
      "  print(eaten // parts)",
      "end",
    ];
    expect(await findingsOf(cart)).toMatchObject([
      {
        line: 5,
        message: "a trial play fails here: attempt to divide by zero",
        hint: "It failed in frame 3, after B 3 times.",
      },
    ]);
  });

  it("is found late in a cart that draws much, and in the drawing too", async () => {
    const cart = [
      "local rows, t = {}, 0",
      'for y = 1, 30 do rows[y] = ("."):rep(40) end',
      "function update()",
      "  t = t + 1",
      "  if t == 800 then rows[#rows] = nil end",
      "  for y = 1, 30 do for x = 1, 40 do print(rows[y]:sub(x, x), x - 1, y - 1) end end",
      "end",
    ];
    expect(await findingsOf(cart)).toMatchObject([{ code: "crash", line: 6 }]);
  });

  it("does not come of leaving out a loop that draws and also counts", async () => {
    const cart = [
      "local seen = {}",
      "local function show(x) seen[x] = cnt() print('.', x % 40, 1) end",
      "function update()",
      "  for x = 1, 200 do show(x) end",
      "  print(1 // (seen[200] == cnt() and 1 or 0))",
      "end",
    ];
    expect(await findingsOf(cart)).toEqual([]);
  });

  it("does not come of leaving out a call that only seems to draw", async () => {
    const cart = [
      "local hooks, last = {}, 0",
      "local function on(name, hook) hooks[name] = hook end",
      'local sign = { draw = function() print("!") end }',
      'on("draw", function() last = cnt() for x = 1, 200 do sign.draw() end end)',
      "function update()",
      "  hooks.draw()",
      "  print(1 // (last == cnt() and 1 or 0))",
      "end",
    ];
    expect(await findingsOf(cart)).toEqual([]);
  });

  it("is found in a coroutine, where its error is raised again", async () => {
    const cart = [
      "local function wait(n) for _ = 1, n do coroutine.yield() end end",
      `local scene = coroutine.create(function() wait(5) print(1 // (${BLANK} - 32)) end)`,
      "function update() assert(coroutine.resume(scene)) end",
    ];
    expect(await findingsOf(cart)).toMatchObject([{ line: 2, hint: "It failed in frame 6." }]);
  });

  it("is found with what an earlier play has saved, and no file is written", async () => {
    const cart = [
      'local f = io.open("best.txt")',
      'if f then print(10 // f:read("n")) end',
      'function update() if btnp(KEY_S) then io.open("best.txt", "w"):write("0"):close() end end',
    ];
    const folder = tempFolder({ "game.lua": cart.join("\n") });
    expect(await check(folder)).toMatchObject([{ line: 2, hint: expect.stringContaining("saves of an earlier play") }]);
    expect(readdirSync(folder)).toEqual(["game.lua"]);
  });

  it("rests on the cart's data files", async () => {
    const cart = ['for line in io.lines("prices.txt") do print(line:match("%d+") + 1) end'];
    expect(await findingsOf(cart, { "prices.txt": "3\n4\n" })).toEqual([]);
    expect(await findingsOf(cart, { "prices.txt": "3\nfree\n" })).toMatchObject([{ code: "crash" }]);
  });

  it.each([
    ["the cart's own error", `if ${BLANK} == 32 then error("stop") end`],
    ["a failed assert", `assert(${BLANK} == 0)`],
    ["an error that is caught", `pcall(string.char, ${BLANK} * 10)`],
    ["what follows from a caught error", 'print(select(2, pcall(function() error("x") end)):match("%d+") + 1)'],
    ["a missing file", 'for line in io.lines("level.txt") do print(line) end'],
    ["a long loop", `while ${BLANK} == 32 do poke(1, 1) end`],
    ["deep recursion", "local function sum(n) return n == 0 and 0 or n + sum(n - 1) end print(sum(5000))"],
    ["a huge text", `print(#("x"):rep(${BLANK} << 30))`],
    ["a line that is suppressed", `print(1 // (${BLANK} - 32)) -- asciic-ignore crash`],
    ["a cart that asks not to be played", `-- asciic-ignore-file crash\nrequire("fall")`],
    ["another finding that is suppressed", "print(scroe) -- asciic-ignore undefined-global"],
  ])("is not reported for %s", async (_, cart) => {
    expect(await findingsOf([cart], { "fall.lua": `print(1 // (${BLANK} - 32))` })).toEqual([]);
  });
});
