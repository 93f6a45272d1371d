import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tempFolder } from "../support/folders.js";
import { runCli } from "../support/process.js";

const TYPO = 'score = 0\nprint("é" .. 1)\nlog("é" .. scroe, score)\n';
const WARNING = 'os.execute("ls")\n';

describe("asciic check", () => {
  it("shows the line and a hint, and checks game.lua by default", async () => {
    const { status, stdout, stderr } = await runCli(["check"], {
      cwd: tempFolder({ "game.lua": "score = 0\nprint(scroe .. score)\n" }),
    });
    expect(stdout).toBe(
      "game.lua:2:7: error: `scroe` is never given a value [undefined-global]\n  2 | print(scroe .. score)\n    |       ^^^^^\n  hint: Did you mean `score`?\n\n",
    );
    expect([status, stderr]).toEqual([1, "1 error, no warnings\n"]);
  });

  it("writes one JSON array for many carts, with columns in characters and syntax errors among the findings", async () => {
    const cwd = tempFolder({ "a.lua": TYPO, "more/b.lua": "if x = 1 then end", "more/c.lua": "cls()" });
    const { status, stdout } = await runCli(["check", "more", "a.lua", "--format", "json"], { cwd });
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject([
      { file: "a.lua", line: 2, column: 7, severity: "error", code: "non-ascii-text" },
      {
        file: "a.lua",
        line: 3,
        column: 12,
        code: "undefined-global",
        message: "`scroe` is never given a value. Did you mean `score`?",
      },
      { file: "a.lua", line: 3, column: 19, code: "too-many-arguments" },
      { file: "more/b.lua", line: 1, severity: "error" },
    ]);
  });

  it("fails on a warning only with --strict, and escapes for GitHub", async () => {
    const cwd = tempFolder({ "a,b.lua": WARNING });
    expect((await runCli(["check", "."], { cwd })).status).toBe(0);
    const { status, stdout } = await runCli(["check", ".", "--strict", "--format", "github"], { cwd });
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /^::warning file=a%2Cb\.lua,line=1,col=1,title=unsupported-feature::`os.execute` is not.*%0AA cart.*\n$/,
    );
  });

  it.each([[["missing.lua"]], [["empty"]], [["--format", "xml"]]])("gives status 2 for %j", async (args) => {
    const { status, stdout, stderr } = await runCli(["check", ...args], { cwd: tempFolder({ "empty/notes.txt": "" }) });
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/^error: /);
  });

  it("stops a build with --check at an error, and not at a warning", async () => {
    const cwd = tempFolder({ "bad.lua": TYPO, "low.lua": WARNING });
    const stopped = await runCli(["bad.lua", "--check"], { cwd });
    expect([stopped.status, existsSync(join(cwd, "dist"))]).toEqual([1, false]);
    expect(stopped.stderr).toContain("[undefined-global]");
    const built = await runCli(["low.lua", "--check"], { cwd });
    expect([built.status, existsSync(join(cwd, "dist/index.html"))]).toEqual([0, true]);
    expect(built.stderr).toContain("[unsupported-feature]");
  });
});
