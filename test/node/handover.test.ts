import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tempFolder } from "../support/folders.js";
import { buildLua, runLua } from "../support/lua.js";
import { runNode, runProcess } from "../support/process.js";

const DEPTH = "local function depth(n) if n == 0 then return 0 end return 1 + depth(n - 1) end\n";

describe("the hand-over from the main thread to the worker", () => {
  it("does not happen in a run that needs no worker", async () => {
    const cwd = tempFolder({ "spy.cjs": 'process.on("worker", () => require("fs").writeSync(2, "worker"))' });
    const game = await buildLua(`${DEPTH} function update() depth(cnt() * 100000) end`);
    const run = (frames: string) => runNode(["-r", "./spy.cjs", game, "--frames", frames, "--screen=none"], { cwd });
    expect([(await run("1")).stderr, (await run("2")).stderr]).toEqual(["", "worker"]);
  });

  it("writes earlier output once, and changes files once", async () => {
    const cwd = tempFolder({ journal: "old ", doomed: "x" });
    const game = await buildLua(`${DEPTH}
      for line = 1, 50000 do io.write(line, "\\n") end
      log("before")
      io.write(tostring(io.open("fresh")), " ", tostring(os.remove("doomed")), " ")
      for _, name in ipairs({ "journal", "fresh" }) do io.open(name, "a"):write("new"):close() end
      io.write(select(2, pcall(depth, 100000)))
      log("after")`);
    const { status, stdout, stderr } = await runNode([game, "--data", cwd]);
    const lines = Array.from({ length: 50000 }, (_, index) => `${index + 1}\n`).join("");
    expect([status, stdout === `${lines}nil true 100000`, stderr]).toEqual([0, true, "before\nafter\n"]);
    const files = readdirSync(cwd).map((name) => `${name}: ${readFileSync(join(cwd, name), "utf8")}`);
    expect(files).toEqual(["fresh: new", "journal: old new"]);
  });

  it.each(["plain", "diff"])("leaves the frames of --screen %s as they would be", async (screen) => {
    const args = ["--frames", "5", "--screen", screen];
    const run = (calls: number) =>
      runLua(`${DEPTH} function update() print(rnd(99), 0, 0) log(cnt()) depth(cnt() // 3 * ${calls}) end`, { args });
    expect(await run(100000)).toEqual(await run(1));
  });

  it("keeps a seed that was taken from the time", async () => {
    const { stdout } = await runLua(
      `${DEPTH} local n = math.random(1 << 40) io.write(n, " ") depth(100000) io.write(n)`,
    );
    expect(stdout).toMatch(/^(\d+) \1$/);
  });

  it("is hidden from handlers, coroutines and closing values", async () => {
    const { stdout } = await runLua(`${DEPTH}
      io.write(select(2, xpcall(coroutine.wrap(function()
        local guard <close> = setmetatable({}, { __close = function(_, problem) io.write(tostring(problem), " ") end })
        return depth(100000)
      end), function() io.write("handler") end)))
      io.write(" ", select(2, pcall(depth, -1)))`);
    expect(stdout).toBe("nil 100000 game.lua:1: stack overflow");
  });

  it("loses nothing that is written at the end of the stack", async () => {
    const { stderr } = await runLua('local function dive(n) if n > 0 then log("x") dive(n - 1) end end dive(20000)');
    expect(stderr === "x\n".repeat(20000)).toBe(true);
  });

  it("keeps an input script that comes through a pipe", async () => {
    const game = await buildLua(`${DEPTH} function update() depth(100000) io.write(tostring(btnp(KEY_A))) end`);
    const script = 'echo "1 tap a" | "$0" "$1" --frames 1 --screen none --input /dev/stdin';
    expect((await runProcess("sh", ["-c", script, process.execPath, game])).stdout).toBe("true");
  });
});
