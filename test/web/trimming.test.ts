import { join } from "node:path";
import { expect, it } from "vitest";
import { pollsOnly } from "../../compiler/tools/bundle/devices.js";
import { trimmingOf } from "../../compiler/tools/bundle/library-parts.js";
import { compileCart } from "../../compiler/tools/project/compile.js";
import { tempFolder } from "../support/folders.js";
import { runAsPage } from "./bare.js";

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
  ["forNext", "for key in pairs({ a = 1, 2 }) do log(key) end", "log(next({ a = 1, 2 }))"],
  ["readFormats", "for line in io.lines('a') do end", "io.open('a'):read(1)"],
])("leaves %s out for `%s`, but not for `%s`", (label, without, needing) => {
  const isDropped = (source: string) => trimmingOf(compiled(source)).dropLabels.includes(label);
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

function pageOf(source: string, files = {}) {
  return runAsPage(join(tempFolder({ "game.lua": source, ...files }), "game.lua"));
}

it("runs what is left of the library", async () => {
  const { script, output } = await pageOf(`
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
    ink({})`);
  expect(output).toBe(
    "001  2.50\nfunction\n\nuncaught: game.lua:15: bad argument #1 to 'ink' (number expected, got table)",
  );
  expect(script.match(/malformed pattern|no literal form|base out of range|invalid format|alignment|"cur"/g)).toBe(
    null,
  );
});

/** Calls that need a part which a page may drop, each with what lua5.4 gives for it. `file` and `list` are at hand. */
const NEEDS = [
  ["string.format", "'%q %c %e %g', 0.5, 65, 1, 2", "0x1p-1 A 1.000000e+00 2"],
  ["string.match", "'x(a)', '%b()'", "(a)"],
  ["string.gsub", "'ab', '(a)', '%1%1'", "aab"],
  ["string.gsub", "'ab', 'a', { a = 'c' }", "cb"],
  ["string.pack", "'c2', 'ok'", "ok"],
  ["_G.tonumber", "'11', 2", "3"],
  ["os.time", "{ year = 2001, month = 9, day = 9 }", "true", "%s > 9e8"],
  ["table.insert", "list, 1, 3", "3", "%s or list[1]"],
  ["table.sort", "list", "1", "%s or list[1]"],
  ["io.open", "'b', 'w'", "2", "%s:write('ok'):seek()"],
  ["file.read", "file, 'n'", "12"],
];

function cartFor(route: (table: string, key: string, args: string) => string): string {
  const lines = NEEDS.map(([name, args, , shown = "%s"]) => {
    const [table, key] = name.split(".");
    return `log(tostring(${shown.replace("%s", () => `(${route(table, key, args)})`)}))`;
  });
  return `list, file = { 2, 1 }, io.open("numbers.txt")\n${lines.join("\n")}`;
}

const DATA = { "numbers.txt": "12" };
const EXPECTED = NEEDS.map(([, , result]) => `${result}\n`).join("");

it.each<[string, Parameters<typeof cartFor>[0]]>([
  ["pcall", (table, key, args) => `select(2, pcall(${table}.${key}, ${args}))`],
  ["a helper", (table, key, args) => `(function(f, ...) return f(...) end)(${table}.${key}, ${args})`],
  ["a list of arguments", (table, key, args) => `({ ${table}.${key} })[1](table.unpack { ${args} })`],
  ["a computed name", (table, key, args) => `${table}[("${[...key].reverse().join("")}"):reverse()](${args})`],
  ["a coroutine", (table, key, args) => `coroutine.wrap(${table}.${key})(${args})`],
  ["a metamethod", (table, key, args) => `setmetatable({}, { __index = ${table} }).${key}(${args})`],
  ["load", (table, key, args) => `load([[return ${table}.${key}(${args})]])()`],
])("keeps the parts that a cart reaches through %s", async (_, route) => {
  expect((await pageOf(cartFor(route), DATA)).output).toBe(EXPECTED);
});

it("keeps the parts that only a second cart reaches", async () => {
  const second = cartFor((table, key, args) => `${table}.${key}(${args})`);
  const first = "local mark = 'a' assert(('a'):match(mark .. '+')) load('second.lua')";
  expect((await pageOf(first, { ...DATA, "second.lua": second })).output).toBe(EXPECTED);
});

it("keeps the parts that the runtime's own calls reach", async () => {
  const { output } = await pageOf(`
    getmetatable("").__mod = string.format
    log("%q" % 0.5)
    log((("11 2"):gsub("(%d+) (%d)", tonumber)))
    log((("a"):gsub("a", ("")[("reppu"):reverse()])))
    local list = setmetatable({ 1 }, { __call = table.insert })
    list(1, 2)
    log(list[1])`);
  expect(output).toBe("0x1p-1\n3\nA\n2\n");
});
