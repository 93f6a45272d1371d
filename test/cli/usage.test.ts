import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { tempFolder } from "../support/folders.js";
import { runCli } from "../support/process.js";

describe("help", () => {
  it.each([
    [["--help"], "--single-file"],
    [["run", "--help"], "--frames"],
    [["help", "run"], "--frames"],
    [["check", "--help"], "--strict"],
    [["test", "-h"], "--update"],
    [["dev", "--help"], "--port"],
    [["help", "init"], "--lib"],
  ])("%j describes %s", async (args, flag) => {
    const { status, stdout } = await runCli(args);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Usage: asciic/);
    expect(stdout).toContain(flag);
  });

  it("shows the version", async () => {
    expect(await runCli(["--version"])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/),
    });
  });
});

describe("a wrong call exits with 2 and writes nothing", () => {
  it.each([
    ["--singlefile", /did you mean --single-file/i],
    ["tset", /did you mean test/i],
    ["dve game.lua", /did you mean dev/i],
    ["build game.lua", /needs no command/],
    ["dev --prot 1", /did you mean --port/i],
    ["dev --port x", /0 to 65535/],
    ["run --frame 1", /did you mean --frames/],
    ["--target wasm", /web, node/],
    ["--emit js", /choices are ts/],
    ["-o", /argument missing/],
    ["other.lua", /cannot find other\.lua/],
    ["game", /did you mean game\.lua/],
    ["levels", /levels is a folder/],
    ["game.lua levels/one.lua", /too many arguments/],
    ["--target node --zip", /--zip .* --target node/],
    ["--emit ts --single-file", /--single-file .* --emit ts/],
    ["--include *.txt", /matches no file/],
    ["-o game.lua", /game\.lua is not a folder/],
    ["-o game.lua/dist", /cannot write to game\.lua\/dist/],
    ["init --lib iu", /no library 'iu'.*ui/],
  ])("%s", async (args, message) => {
    const cwd = tempFolder({ "game.lua": "print('hi')", "levels/one.lua": "" });
    const { status, stdout, stderr } = await runCli(args.split(" "), { cwd });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(readdirSync(cwd).sort()).toEqual(["game.lua", "levels"]);
  });

  it("points to init where there is no cart", async () => {
    expect(await runCli([], { cwd: tempFolder() })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("asciic init"),
    });
  });
});
