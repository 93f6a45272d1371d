import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { decode, encode } from "fast-png";
import { expect, it, onTestFinished } from "vitest";
import { build } from "../../compiler/index.js";
import { appIcons } from "../../compiler/tools/bundle/app-icons.js";
import { DEVICES } from "../../compiler/tools/bundle/devices.js";
import { LEADS_TO_NEXT } from "../../compiler/tools/bundle/library-parts.js";
import { pictureOf } from "../../compiler/tools/bundle/pictures.js";
import { PRIVATE_NAMES } from "../../compiler/tools/bundle/private-names.js";
import * as runtime from "../../runtime/index.js";
import { ROOT, tempFolder, writeFiles } from "../support/folders.js";
import { runLua } from "../support/lua.js";
import { runCli } from "../support/process.js";
import { describeWith } from "../support/tools.js";
import { buildSite, useChromium } from "./site.js";

const TYPES: Record<string, string> = { js: "text/javascript", html: "text/html", png: "image/png" };
const TEXT = `"Año" </title><script>log(1)</script> & 'co'`;

function bundled(contents: string): string {
  const options = { stdin: { contents, resolveDir: ROOT }, bundle: true, write: false, minifySyntax: true } as const;
  return buildSync({ ...options, format: "esm" }).outputFiles[0].text;
}

function expectOnlyThrough(listed: RegExp, use: RegExp): void {
  const exporting = (isListed: boolean) => {
    const names = Object.keys(runtime).filter((name) => listed.test(name) === isListed);
    return bundled(`export { ${names} } from "./runtime/index.ts"`);
  };
  expect([use.test(exporting(true)), use.test(exporting(false))]).toEqual([true, false]);
}

it.each([
  ["SPEAKER", /\.playSound\(/],
  ["PADS", /function isKey(Down|Pressed)/],
  ["MOUSE", /mouse\.[xy]\b|function isButtonDown/],
  ["WHEEL", /mouse\.wheel/],
  ["STORAGE", /\.(read|write|remove|canWrite)File\b/],
  ["CLIPBOARD", /\.(read|write)Clipboard\(/],
])("knows all of the runtime's exports that lead to the device %s", (device, use) => {
  expectOnlyThrough(DEVICES[device], use);
});

it("knows all of the runtime's exports that lead to `next`", () => {
  expectOnlyThrough(LEADS_TO_NEXT, /function nextEntry/);
});

it("shortens no name that the runtime looks up by a string", () => {
  const code = bundled('export * from "./runtime/index.ts"; export * from "./runtime/hosts/web/mount.ts"');
  const looksUp = (name: string) =>
    [`"${name}" in `, `["${name}"]`, `tell("${name}")`].some((use) => code.includes(use));
  expect(PRIVATE_NAMES.filter(looksUp)).toEqual([]);
  expect(looksUp("onStart")).toBe(true);
});

it("shortens no key of a table that the runtime makes for Lua", async () => {
  const cart = `local seen = {}
    local function list(t)
      if type(t) ~= "table" or seen[t] then return end
      seen[t] = true
      for key, value in pairs(t) do io.write(tostring(key), " ") list(value) end
    end
    list { _G, getmetatable(io.stdout), getmetatable(""), os.date("*t"), debug.getinfo(1), debug.getinfo(list), table.pack() }`;
  const { stdout } = await runLua(join(tempFolder({ "game.lua": cart }), "game.lua"));
  const keys = stdout.split(" ");
  expect(keys).toEqual(expect.arrayContaining(["flush", "btnp", "wday", "currentline"]));
  expect(PRIVATE_NAMES.filter((name) => keys.includes(name))).toEqual([]);
});

it("says that an archive has no id, and which id keeps the saves", async () => {
  const cwd = tempFolder({ "game.lua": "log(1)" });
  const { stderr } = await runCli(["--zip"], { cwd });
  const [, id] = /no "id".*"id": "(\w+)" keeps them/.exec(stderr) ?? [];
  expect(readFileSync(join(cwd, "dist/game.js"), "utf8")).toContain(`id:"${id}"`);
  writeFiles(cwd, { "asciic.json": JSON.stringify({ id }) });
  expect((await runCli(["--zip"], { cwd })).stderr).not.toContain("note");
});

it.each(["web", "node"] as const)("gives a debug build for %s the licence of its parser", async (target) => {
  const { dist } = await buildSite("log(1)", { debug: true, target });
  const script = readFileSync(join(dist, target === "web" ? "game.js" : "game.mjs"), "utf8");
  const licence = readFileSync(join(ROOT, "node_modules/luaparse/LICENSE"), "utf8");
  expect(licence.split("\n").filter((line) => !script.includes(line.trim()))).toEqual([]);
});

it("makes an app's icons from pixel art of any depth and shape, and reports a broken one", () => {
  const palette = [
    [255, 0, 0],
    [0, 0, 255],
  ];
  const png = encode({ width: 2, height: 1, depth: 1, channels: 1, palette, data: Uint8Array.of(0x40) });
  const icons = appIcons(pictureOf("icon", ".png", png), "");
  expect(icons.map(({ sizes }) => sizes)).toEqual(["192x192", "512x512"]);
  const { data } = decode(icons[0].contents);
  const at = (x: number, y: number) => [...data.subarray((y * 192 + x) * 4, (y * 192 + x + 1) * 4)];
  expect([at(95, 0), at(96, 0), at(96, 191)]).toEqual([
    [255, 0, 0, 255],
    [0, 0, 255, 255],
    [0, 0, 0, 0],
  ]);
  expect(() => appIcons(pictureOf("icon", ".png", png.subarray(0, 30)), "")).toThrow(/"icon" cannot be read as a PNG/);
});

it("removes what --offline wrote once it is left out, and refuses it for another target", async () => {
  const { folder, dist } = await buildSite("log(1)", { offline: true });
  await buildSite({}, {}, folder);
  expect(readdirSync(dist).sort()).toEqual(["game.js", "index.html"]);
  await expect(buildSite({}, { offline: true, target: "module" }, folder)).rejects.toThrow(
    /--offline is for a web site/,
  );
});

describeWith("chromium", "a game built with --offline", () => {
  const open = useChromium();

  it("has its settings as text, plays with the server gone, and gives way to a new build", async () => {
    const settings = JSON.stringify({ title: TEXT, description: TEXT });
    const { folder, dist } = await buildSite({ "game.lua": 'log("one")', "asciic.json": settings }, { offline: true });
    let isUp = true;
    const server = createServer((request, response) => {
      const name = /^\/my%20game\/([\w.-]*)/.exec(request.url ?? "")?.[1] || "index.html";
      const headers = { "content-type": TYPES[name.split(".")[1]] ?? "text/plain", "cache-control": "max-age=600" };
      if (!isUp) response.destroy();
      else if (!existsSync(join(dist, name))) response.writeHead(404).end();
      else response.writeHead(200, headers).end(readFileSync(join(dist, name)));
    });
    await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
    onTestFinished(() => void server.close().closeAllConnections());
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/my%20game/`;
    const { page, play } = await open(url);
    const session = await page.context().newCDPSession(page);
    const { errors, data } = await session.send("Page.getAppManifest");
    expect([errors, JSON.parse(data ?? "")]).toMatchObject([[], { name: TEXT, description: TEXT }]);
    const meta = page.locator('meta[name=description], meta[property^="og:"]');
    expect(await meta.evaluateAll((all) => all.map((tag) => tag.getAttribute("content")))).toEqual([TEXT, TEXT, TEXT]);

    const visit = async (isOnline: boolean, query = "") => {
      await page.evaluate("navigator.serviceWorker.ready.then(() => {})");
      isUp = isOnline;
      await session.send("Network.clearBrowserCache");
      await play();
      await page.goto(url + query);
      return (await play()).filter((line) => /^(one|two)$/.test(line));
    };
    expect(await visit(false, "?from=a-friend")).toEqual(["one"]);
    const [old] = await page.evaluate(() => caches.keys());
    writeFiles(folder, { "game.lua": 'log("two")' });
    await build(join(folder, "game.lua"), { outDir: dist, offline: true });
    expect(await visit(true)).toEqual(["two"]);
    await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([expect.not.stringContaining(old)]);
    expect(await visit(false)).toEqual(["two"]);
  });
});
