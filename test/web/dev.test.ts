import { readFileSync, renameSync, rmSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { Page } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { type Files, ROOT, tempFolder, writeFiles } from "../support/folders.js";
import { cliPath, runCli } from "../support/process.js";
import { describeWith } from "../support/tools.js";
import { enter, readPicture } from "./browser.js";
import { startDevServer } from "./dev-server.js";
import { type Tab, useChromium } from "./site.js";

async function serveCart(files: Files) {
  const folder = tempFolder(files);
  const server = await startDevServer(cliPath(), folder);
  onTestFinished(server.stop);
  return { ...server, folder, save: (changed: Files) => writeFiles(folder, changed) };
}

/** Waits, without running a frame, until the cart logs the line. */
async function logged({ logs }: Tab, line: string) {
  await expect.poll(() => logs).toContainEqual(expect.stringContaining(line));
  logs.length = 0;
}

async function download(page: Page, key: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press(key)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

it("serves on loopback, and only its own routes to its own page", async () => {
  const { url, folder } = await serveCart({ "game.lua": "print('hi')", "secret.txt": "" });
  const status = (path: string, headers = {}) =>
    new Promise((done) => get(url + path, { headers }, (response) => done(response.resume().statusCode)));
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect([await status(""), await status("cart.js?1"), await status("secret.txt")]).toEqual([200, 200, 404]);
  expect(await status("cart.js", { host: "other.example" })).toBe(403);
  expect(await status("cart.js", { origin: "http://other.example" })).toBe(403);

  const { port } = new URL(url);
  expect(await runCli(["dev", "--port", port], { cwd: folder })).toMatchObject({
    status: 2,
    stderr: `error: port ${port} is in use: choose another with --port\n`,
  });
  expect(await runCli(["dev", "nothing.lua"], { cwd: folder })).toMatchObject({ status: 2 });
});

describeWith("chromium", "asciic dev", () => {
  const open = useChromium();

  it("shows each save, of a module too, and keeps the last good game through a broken one", async () => {
    const { url, folder, save, errors } = await serveCart({ "game.lua": "log(require 'lib.name')" });
    const tab = await open(url);
    const problems = tab.page.locator("#problems");
    await expect.poll(() => problems.innerText()).toContain("module 'lib.name' not found");
    save({ "lib/name.lua": "function update() log('tick') end return 'first'" });
    await logged(tab, "first");
    expect(await problems.isVisible()).toBe(false);

    save({ "lib/name.lua": "\nreturn = <b>" });
    await expect.poll(() => problems.innerText()).toMatch(/name\.lua:2:8: error.*\n.*return = <b>/);
    await expect.poll(errors).toContain("name.lua:2:8: error");
    expect(await tab.play()).toEqual(["tick"]);

    save({ "lib/name.new": "return 'renamed'" });
    renameSync(join(folder, "lib/name.new"), join(folder, "lib/name.lua"));
    await logged(tab, "renamed");
    rmSync(join(folder, "game.lua"));
    await expect.poll(() => problems.innerText()).toContain("cannot find game.lua");

    save({ "game.lua": "\nerror('at run time')" });
    await expect.poll(() => tab.page.getByRole("log").innerText()).toContain("game.lua:2: at run time");
    await expect.poll(errors).toContain("error: game.lua:2: at run time");
  });

  it("shows check findings in the page and the terminal, after the game", async () => {
    const { url, save, errors } = await serveCart({
      "game.lua": "score = 0 log('running')\nfunction update() if btn(KEY_A) then score = scroe + 1 end end",
    });
    const tab = await open(url);
    await logged(tab, "running");
    await expect.poll(() => tab.page.locator("#problems").innerText()).toMatch(/game\.lua:2:.*scroe/);
    await expect.poll(errors).toMatch(/game\.lua:2:.*scroe/);
    save({ "game.lua": "log('mended')" });
    await logged(tab, "mended");
    expect(await tab.page.locator("#problems").isVisible()).toBe(false);
  });

  it("replays the input on new code, with the seed and the files of the time, past a save that fails", async () => {
    const cart = (version: string, move: string) => ({
      "game.lua": `
        x, roll = 0, rnd(30000)
        filein("runs", 5000, 1) poke(5000, peek(5000) + 1) fileout("runs", 5000, 1)
        log("${version}")
        function update() if btn(KEY_RIGHT) then ${move} end end`,
    });
    const { url, save } = await serveCart(cart("one", "x = x + 1"));
    const tab = await open(url);
    const { page, play } = tab;
    await logged(tab, "one");
    await play(5);
    await page.keyboard.down("ArrowRight");
    await play(7);
    await page.keyboard.press("Escape");
    const before = await enter(page, "?roll, peek(5000), cnt()");
    expect(before).toMatch(/\t1\t12$/);

    save(cart("two", "error('oops')"));
    await logged(tab, "two");
    await page.keyboard.press("F6");
    await logged(tab, "oops");
    save(cart("three", "x = x + 10"));
    await logged(tab, "three");
    await play(2);
    await page.keyboard.press("F6");
    await page.keyboard.press("Escape");
    expect(await enter(page, "?roll, peek(5000), cnt()")).toBe(before);
    await enter(page, "step 3");
    expect(await enter(page, "?x")).toBe("70");
  });

  it("records a session that gives the same memory and picture on Node, and films a GIF", async () => {
    const game = readFileSync(join(ROOT, "test/carts/swarm.lua"), "utf8");
    const extras = `
      local play = update
      function update() play() poke(6000 + cnt(), mousex() + mousewheel() + (mousebutton(1) and 99 or 0) + time()) end
      log("ready")`;
    const { url, folder, save } = await serveCart({ "game.lua": game + extras });
    const tab = await open(url);
    const { page, play } = tab;
    await logged(tab, "ready");
    for (const [index, key] of ["Space", "ArrowLeft", "Enter", "ArrowUp", "z", "ArrowRight"].entries()) {
      await page.keyboard.down(key);
      await play(20 + index);
      await page.mouse.click(100 + 60 * index, 200);
      await page.keyboard.up(key);
      await page.keyboard.press("Space");
      await play(9);
    }
    await page.keyboard.press("F9");
    await play(6);
    const gif = await download(page, "F9");
    expect([gif.name, gif.bytes.toString("latin1", 0, 6)]).toEqual(["game.gif", "GIF89a"]);

    await page.keyboard.press("Escape");
    const memory = await enter(
      page,
      "local t = {} for a = 0, 8191 do t[a + 1] = peek(a) end return table.concat(t, ',')",
    );
    const [input, png] = [await download(page, "F7"), await download(page, "F8")];
    expect([input.name, png.name]).toEqual(["game.input", "game.png"]);
    expect(input.bytes.toString()).toMatch(/^seed \d+\n1 down SPACE\n.*\n195 snap\n$/s);
    save({ "game.input": input.bytes });
    const args = "run --frames 195 --input game.input --screen none --dump memory --png last.png".split(" ");
    expect(await runCli(args, { cwd: folder })).toMatchObject({ status: 0 });
    expect(readFileSync(join(folder, "memory")).join()).toBe(memory);
    expect(png.bytes.equals(readFileSync(join(folder, "last.png")))).toBe(true);
    expect(readPicture(png.bytes).width).toBeGreaterThanOrEqual(640);
  });

  it("gives devtools a source map that leads to the Lua line", async () => {
    const source = "-- a comment\nfunction update()\n  local lives = 3\n  log(lives)\nend\nlog('ready')";
    const { url } = await serveCart({ "game.lua": source });
    const tab = await open(url, {
      before: "console.log = ((log) => (text) => { debugger; log(text); })(console.log);",
    });
    await logged(tab, "ready");
    const devtools = await tab.page.context().newCDPSession(tab.page);
    const maps = new Map<string, string | undefined>();
    devtools.on("Debugger.scriptParsed", ({ scriptId, sourceMapURL }) => maps.set(scriptId, sourceMapURL));
    const stop = new Promise<{ scriptId: string; lineNumber: number; columnNumber?: number }[]>((done) =>
      devtools.on("Debugger.paused", ({ callFrames }) => {
        done(callFrames.map((frame) => frame.location));
        void devtools.send("Debugger.resume");
      }),
    );
    await devtools.send("Debugger.enable");
    await tab.play();
    const [{ scriptId, lineNumber, columnNumber = 0 }] = (await stop).filter((place) => maps.get(place.scriptId));
    const map = new TraceMap(await (await fetch(new URL(`${maps.get(scriptId)}`, url))).text());
    const place = originalPositionFor(map, { line: lineNumber + 1, column: columnNumber });
    expect(place).toMatchObject({ source: expect.stringMatching(/game\.lua$/), line: 4 });
    expect(map.sourcesContent).toContain(source);
  });
});
