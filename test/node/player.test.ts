import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { tempFolder } from "../support/folders.js";
import { buildLua, runLua } from "../support/lua.js";
import { runNode, runProcess } from "../support/process.js";
import { PATIENTLY } from "./tmux.js";

const COUNTER = `
function init() io.write("seeded ", rnd(1000), "\\n") end
function update() cls() print(cnt() // 2 .. (btnp(KEY_A) and "a" or ""), 1, 1) end`;

function start(args: string[]) {
  const child = spawn(process.execPath, args);
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

describe("the options", () => {
  let game: string;
  beforeAll(async () => {
    game = await buildLua(COUNTER);
  });

  it("play an input script for a number of frames, plainly, and dump the memory", async () => {
    const cwd = tempFolder({ "a.input": "4 tap a" });
    const result = await runNode([game, "--frames=4", "--input", "a.input", "--dump", "out/memory"], { cwd });
    expect(result).toEqual({ status: 0, stdout: "seeded 41\n\n 0\n----\n\n 1\n----\n\n 1a\n----\n", stderr: "" });
    const memory = readFileSync(join(cwd, "out/memory"));
    expect([memory.length, memory.toString("latin1", 41, 43)]).toEqual([8192, "1a"]);
  });

  it("take the seed from --seed, else from the script", async () => {
    const cwd = tempFolder({ "a.input": "seed 7" });
    const run = async (...args: string[]) => (await runNode([game, "--frames", "0", ...args], { cwd })).stdout;
    expect(await run("--input", "a.input")).toBe("seeded 61\n");
    expect(await run("--input", "a.input", "--seed", "1")).toBe("seeded 41\n");
  });

  it.each([
    ["--frame 3", "unknown option '--frame' (did you mean --frames?)"],
    ["--frames", "--frames needs a value"],
    ["--frames -1", "--frames needs a whole number from 0 up, not '-1'"],
    ["--timeout 0", "--timeout needs a number of seconds above 0"],
    ["--screen vga", "--screen needs one of diff, ansi, plain, html, none"],
    ["game.lua", "unexpected argument 'game.lua'"],
    ["--input missing", "cannot read missing: no such file or directory"],
    ["--input bad.input", "bad.input:2: unknown key 'FIRE'"],
    ["--dump .", "cannot write .: it is a folder"],
    ["--data bad.input", "--data needs a folder"],
    ["--input a.input --record ./a.input", "--record would overwrite a.input"],
  ])("refuse %s", async (args, message) => {
    const cwd = tempFolder({ "bad.input": "\n1 down FIRE", "a.input": "" });
    const { status, stdout, stderr } = await runNode([game, ...args.split(" ")], { cwd });
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toContain(`error: ${message}`);
    expect(stderr.split("\n")).toHaveLength(2);
  });

  it("are listed by --help", async () => {
    const { status, stdout } = await runNode([game, "--help"]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Usage: node game.mjs.*--frames N.*--timeout S/s);
  });

  it.each([[[]], [["--frames", "1000000000"]]])("%j end quietly when the pipe closes", async (args) => {
    const child = start([game, ...args]);
    let errors = "";
    child.stderr.on("data", (text) => {
      errors += text;
    });
    await once(child.stdout, "data");
    child.stdout.destroy();
    expect([await once(child, "close"), errors]).toEqual([[0, null], ""]);
  });
});

describe("output", () => {
  it("is only what a cart with no update writes, byte for byte", async () => {
    const result = await runLua('print("unseen") io.write(("\\0\\255\\n"):rep(200000))', {
      args: [],
      encoding: "latin1",
    });
    expect(result.stdout === "\0\xff\n".repeat(200000)).toBe(true);
  });

  it("keeps its order with stderr in one pipe, up to an error", async () => {
    const game = await buildLua('io.write("1\\n") log(2) io.write("3\\n")\nlocal t\nt.x = 1');
    const { status, stdout } = await runProcess("sh", ["-c", '"$0" "$1" 2>&1', process.execPath, game]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^1\n2\n3\ngame.lua:3: attempt to index a nil value \(local 't'\)\nstack traceback:\n/);
    expect(stdout).not.toContain(".mjs");
  });

  it("does not count a slow reader against the timeout", async () => {
    const game = await buildLua('io.write(("x"):rep(2000000))');
    const script = '"$0" "$1" --timeout 0.5 | (sleep 1.2; wc -c)';
    const { stdout, stderr } = await runProcess("sh", ["-c", script, process.execPath, game]);
    expect([stdout.trim(), stderr]).toEqual(["2000000", ""]);
  });

  it("leaves frames out for a reader that is behind, while the game goes on", async () => {
    const child = start([
      await buildLua(`function update()
        for cell = 0, 2399 do poke(cell, 33 + rnd(90)) end
        if cnt() == 60 then log("done") end
        if cnt() == 70 then update = nil end
      end`),
      "--screen=html",
    ]);
    await once(child.stderr, "data");
    const frames = Buffer.concat(await child.stdout.toArray())
      .toString()
      .split("</pre>\n");
    expect(frames.pop()).toBe("");
    expect(frames.length).toBeLessThan(30);
    expect(frames.every((frame) => frame.lastIndexOf("<pre>") === 0)).toBe(true);
  });
});

describe("limits", () => {
  it.each([
    ["the main chunk", "while true do end"],
    ["init", "function init() while true do pcall(function() while true do end end) end end"],
    ["update (frame 3)", "function update() while cnt() == 2 do end end"],
  ])("--timeout names %s, and keeps earlier output", async (callback, source) => {
    const args = ["--frames", "5", "--screen", "none", "--timeout", "0.3"];
    const { status, stdout, stderr } = await runLua(`io.write("before") ${source}`, { args });
    expect([status, stdout]).toEqual([1, "before"]);
    expect(stderr).toContain(`timeout: ${callback} ran longer than 0.3 s`);
  });

  it("SIGINT ends a cart that is stuck", async () => {
    const child = start([await buildLua('io.write("ready") while true do end')]);
    await once(child.stdout, "data");
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([130, null]);
  });

  it.each([true, false])("150,000 frames fit, and runaway recursion is an error (inference: %s)", async (infer) => {
    const source = `function depth(n) if n == 0 then return 0 end return 1 + depth(n - 1) end
      io.write(depth(150000)) depth(-1)`;
    const { status, stdout, stderr } = await runLua(source, { infer });
    expect([status, stdout]).toEqual([1, "150000"]);
    expect(stderr).toMatch(/^game.lua:1: stack overflow/);
  });

  it("running out of memory in the worker is a clear error", async () => {
    const source = 'io.write("before") local t = {} while true do t[#t + 1] = (("x"):rep(1e7) .. #t):upper() end';
    const { status, stdout, stderr } = await runLua(source, { args: ["--record", "play.input"] });
    expect([status, stdout]).toEqual([1, "before"]);
    expect(stderr).toMatch(/^error: not enough memory in the main chunk.*\n$/);
  });

  it("200,000 frames fit in a heap that any leak would fill", async () => {
    const game = await buildLua(`function update()
      print(cnt(), 0, 0) sound(440, 10) toclipboard(cnt()) io.write("frame ", cnt(), "\\n")
      if cnt() % 1000 == 0 then fileout("save", 0, 9) end
    end`);
    const { stdout, stderr } = await runNode(["--max-old-space-size=12", game, "--frames=200000", "--screen=none"]);
    expect([stdout.slice(-13), stderr]).toEqual(["frame 199999\n", ""]);
  });
});

describe("files", () => {
  it("live beside the build or in --data, with bundled ones behind them, and nowhere else", async () => {
    const source = `filein("level", 0, 1) io.write(chr(peek(0)))
      poke(0, peek(0) + 1) io.write(tostring(fileout("level", 0, 1)), tostring(fileout("../outside", 0, 1)))`;
    const game = await buildLua(source, { files: { level: "a" }, include: ["level"] });
    const cwd = tempFolder();
    const outputs = [];
    for (const args of [[], [], ["--data", "saves"]]) outputs.push((await runNode([game, ...args], { cwd })).stdout);
    expect(outputs).toEqual(["atruefalse", "btruefalse", "atruefalse"]);
    expect([dirname(game), join(cwd, "saves")].map((folder) => readFileSync(join(folder, "level"), "utf8"))).toEqual([
      "c",
      "b",
    ]);
    expect(existsSync(join(cwd, "outside"))).toBe(false);
  });

  it("are whole at every moment, and after a kill", async () => {
    const game = await buildLua('for round = 1, math.huge do cls(round % 256) fileout("save", 0, 1200) end');
    const save = join(dirname(game), "save");
    const child = start([game]);
    await expect.poll(() => existsSync(save), PATIENTLY).toBe(true);
    const copies = Array.from({ length: 300 }, () => readFileSync(save));
    child.kill("SIGKILL");
    await once(child, "exit");
    copies.push(readFileSync(save));
    expect(copies.filter((copy) => !copy.equals(Buffer.alloc(1200, copy[0])))).toEqual([]);
  });
});
