import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { pollsOnly } from "../../compiler/tools/bundle/devices.js";
import { trimmingOf } from "../../compiler/tools/bundle/library-parts.js";
import { compileCart } from "../../compiler/tools/project/compile.js";
import { tempFolder } from "../support/folders.js";
import { describeWith } from "../support/tools.js";
import { buildSite, useChromium } from "./site.js";

function compiled(source: string) {
  return compileCart(join(tempFolder({ "game.lua": source }), "game.lua")).compilation;
}

const UNKNOWN = "local text = fromclipboard() ";

it.each([
  ["numberInBase", "log(tonumber(fromclipboard()))", "log(tonumber(fromclipboard(), 16))"],
  ["numberInBase", "local n = tonumber log(n('1'))", "log(select(2, pcall(tonumber, '11', 2)))"],
  ["numberInBase", "log(tonumber((('1'):gsub('1', '2'))))", "log(tonumber(('1'):gsub('1', '2')))"],
  ["numberInBase", "log(tonumber('1'))", "setmetatable({}, { __call = tonumber })(10)"],
  ["insertAtPosition", "table.insert({}, 1)", "local function put(...) table.insert(...) end put({}, 1, 2)"],
  ["formatQ", "local function say(...) log(string.format(...)) end say('%d', 1)", "local f = '%q' log(f:format(1))"],
  ["formatA", "log(('%g'):format(1))", "log(('%q'):format(0.5))"],
  ["formatFault", "log(('%5d'):format(1))", `${UNKNOWN}log(text:format(1))`],
  [
    "patternCompiler",
    "local mark = ',' log(('a'):match('[^' .. mark .. ']'))",
    `${UNKNOWN}log(('a'):match('[^' .. text))`,
  ],
  ["patternMatcher", `${UNKNOWN}log(text:find(text, 1, true))`, "local p = '%b()' log(('a'):match(p))"],
  ["seekMethod", "io.open('a'):read()", "for name in pairs(getmetatable(io.open('a')).__index) do log(name) end"],
  ["readNumber", "io.open('a'):read('a', 'l')", "local how = '*n' for n in io.lines('a', 'l', how) do end"],
  ["fileWriting", "io.open('a') io.open('a', 'rb')", "io.open('a', rnd(2) == 0 and 'r' or 'r+')"],
  ["timeOfDate", "math.randomseed(os.time())", "log(os.time(rnd(2) == 0 and os.date('*t') or nil))"],
  ["sortByDefault", "table.sort({}, function() end)", "local function sort(t, by) table.sort(t, by) end sort({})"],
  ["replaceByText", "log(('a'):gsub('a', string.upper))", "log(('a'):gsub('a', 1))"],
  ["replaceByLookUp", "log(('a'):gsub('a', 'b'))", "log(('a'):gsub('a', {}))"],
  ["readFormats", "for line in io.lines('a') do end", "io.open('a'):read(1)"],
])("leaves %s out for `%s`, but not for `%s`", (label, without, needing) => {
  const isDropped = (source: string) => trimmingOf(compiled(source).libraryParts()).dropLabels.includes(label);
  expect([isDropped(without), isDropped(needing)]).toEqual([true, false]);
});

it.each([
  ["btn(KEY_X) btnp(KEY_LEFT)", true],
  ["btn(KEY_X) btn(44)", false],
  ["for key = KEY_1, KEY_3 do btn(key) end", false],
  ["pcall(btn, 44) btn(KEY_X)", false],
])("tells whether `%s` asks only about the keys that it names", (source, isKnown) => {
  const { modules, keys } = compiled(source);
  expect(modules.every((module) => pollsOnly(module, keys))).toBe(isKnown);
});

describeWith("chromium", "a page", () => {
  const open = useChromium();

  it("runs what is left of the library", async () => {
    const site = await buildSite(`
      local function say(...) log(string.format(...)) end
      local function split(text, mark)
        local parts = {}
        for part in text:gmatch("[^" .. mark .. "]+") do table.insert(parts, tonumber(part) or part) end
        return parts
      end
      local file = io.open("a", "w") file:write("1,x;2.5\\n") file:close()
      for line in io.lines("a") do
        local first, second = split(line, ",")[1], split(line, ";")[2]
        say("%03d %5.2f", first, second)
      end
      local held = ({ "text", { 1 } })[rnd(1) + 1]
      log(type(held[("kcap"):reverse()]))
      log(select(2, pcall(function() ink({}) end)))`);
    expect(await (await open(site.url)).play()).toEqual([
      "001  2.50",
      "function",
      "game.lua:15: bad argument #1 to 'ink' (number expected, got table)",
    ]);
    const script = readFileSync(join(site.dist, "game.js"), "utf8");
    expect(script.match(/malformed pattern|no literal form|base out of range|invalid format|alignment|"cur"/g)).toBe(
      null,
    );
  });
});
