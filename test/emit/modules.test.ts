import { join } from "node:path";
import { expect, it } from "vitest";
import { type Files, tempFolder } from "../support/folders.js";
import { runLua } from "../support/lua.js";
import { runProcess } from "../support/process.js";
import { describeWith, toolPath } from "../support/tools.js";
import { emittedFiles, typeErrorsIn } from "./emitted.js";

const says = (name: string, value = "{}") => `io.write("${name} ") return ${value}`;
const REGISTRY = "local M = { names = {} } function M.add(name) M.names[#M.names + 1] = name end return M";
const CLASS = `return function(parent)
  local class = {}
  for key, value in pairs(parent or {}) do class[key] = value end
  return class
end`;

/** Each has the modules that must stay lazy, and its files. */
const CASES: Record<string, [lazy: string[], files: Files]> = {
  "requires that come first": [
    [],
    {
      "game.lua": 'local a = require("a") local unused = require("b") require("c") io.write(a.n)',
      "a.lua": `local b = require("b") ${says("a", "{ n = b }")}`,
      "b.lua": says("b", "2.0"),
      "c.lua": 'io.write("c ", ...)',
    },
  ],
  "output before a require": [
    ["a"],
    { "game.lua": 'io.write("game ") require("a") require("b")', "a.lua": says("a"), "b.lua": "return { 1 }" },
  ],
  "work before a require that cannot tell": [
    [],
    {
      "game.lua": 'local r = require("r") r.add(require("a").name) r.add(require("b").name) io.write(r.names[2])',
      "r.lua": REGISTRY,
      "class.lua": CLASS,
      "a.lua": 'local A = require("class")() A.name = "a" return A',
      "b.lua": 'local B = require("class")(require("a")) B.name = B.name .. "b" return B',
    },
  ],
  "a store that a later module reads": [
    ["a"],
    {
      "game.lua": 'SIZE = 3 local a = require("a") local b = require("b") io.write(a, b)',
      "a.lua": "return (SIZE or 0) * 2",
      "b.lua": "return (OTHER or 0) + 1",
    },
  ],
  "modules that are kept in globals": [
    [],
    {
      "game.lua": 'Shape = require("shape") Box = require("box") io.write(Box.sides) Box.broken()',
      "shape.lua": "local Shape = { sides = 3 } return Shape",
      "box.lua": "local Box = { sides = Shape.sides + 1 } function Box.broken() Shape() end return Box",
    },
  ],
  "two stores into one table": [
    ["a"],
    {
      "game.lua": 'local r = require("r") r.add("game") require("a") io.write(table.concat(r.names, " "))',
      "r.lua": REGISTRY,
      "a.lua": 'require("r").add("a")',
    },
  ],
  "an error before a require": [
    ["a"],
    { "game.lua": 'local t = {} t.x.y = 1 require("a")', "a.lua": "local t = {} t.p.q = 1" },
  ],
  "an error in an imported module": [[], { "game.lua": 'require("a")', "a.lua": '\nio.write("a") error("no")' }],
  "conditional, protected and late requires": [
    ["a", "b", "c"],
    {
      "game.lua": `local r = require("r") r.add("game")
        if #r.names > 0 then require("a") end
        local function later() return require("c"), require("r") end
        pcall(require, "b") later() io.write(table.concat(r.names))`,
      "r.lua": REGISTRY,
      "a.lua": 'local r = require("r") r.add("a")',
      "b.lua": 'require("r").add("b") error("b")',
      "c.lua": 'require("r").add("c")',
    },
  ],
  "computed names": [
    ["levels/1", "levels/2"],
    {
      "game.lua": 'local u = require("u") for n = 2, 1, -1 do io.write(require("levels." .. n)) end',
      "u.lua": "return { twice = function(n) return n * 2 end }",
      "levels/1.lua": 'return require("u").twice(1)',
      "levels/2.lua": 'return require("u").twice(2)',
    },
  ],
  "a cycle": [
    ["a", "b"],
    {
      "game.lua": 'local c = require("c") io.write(require("a").ask())',
      "a.lua": 'local b = require("b") return { n = 1, ask = b.ask }',
      "b.lua": 'return { ask = function() return require("a").n end }',
      "c.lua": says("c"),
    },
  ],
  "a look at package": [["a"], { "game.lua": 'require("a") package.loaded.a = nil require("a")', "a.lua": says("a") }],
  "a look at package under some names": [
    ["a", "c"],
    {
      "game.lua": `local b = require("b") package.preload.a = function() return "stub " end
        io.write(require("a"), tostring(package.loaded["c"]), require("c").n, b.n)`,
      "a.lua": says("a"),
      "b.lua": says("b", "{ n = 1 }"),
      "c.lua": "package.loaded[...] = { n = 2 }",
    },
  ],
  "a walk over package.loaded": [
    ["a"],
    {
      "game.lua": 'require("a") for name in pairs(package.loaded) do io.write(name:match("^a$") or "") end',
      "a.lua": "",
    },
  ],
  "a longer search path": [
    [],
    { "game.lua": 'package.path = "lib/?.lua;" .. package.path require("a")', "lib/a.lua": "return { 1 }" },
  ],
  "false, nil, an early return and the second result": [
    ["no", "early"],
    {
      "game.lua": `local none, path = require("none") local _, again = require("none") local maybe = require("maybe")
        io.write(tostring(none), path, tostring(again), tostring(maybe))
        require("no") require("no") io.write(require("early"))`,
      "none.lua": "local x = 1",
      "maybe.lua": "local t = {} return t[1]",
      "no.lua": says("no", "false"),
      "early.lua": "if os.time() > 0 then return 1 end return 2",
    },
  ],
  "names that clash": [
    [],
    {
      "game.lua": `local m = require("m") local Point = require("point")
        m.count(2) io.write(m.switch(), m.rnd(), m.total, m.twice(Point(4).x), m.other(1))`,
      "m.lua": `local M = { total = 0 }
        local total = 10
        local function twice(n) return n * 2 end
        function M.count(step) M.total = M.total + step + total end
        function M.switch() return tostring(M.late) end
        function M.rnd() local count = 1 M.count(count) return count end
        function M.tostring() end
        M.twice, M.other = twice, twice
        io.write(M.switch())
        M.late = 1
        return M`,
      "point.lua": "local function Point(x) local point = { x = x } return point end return Point",
    },
  ],
  "an error that blames the caller of require": [["a"], { "game.lua": 'require("a")', "a.lua": 'error("refused", 3)' }],
  "shared globals": [
    [],
    {
      "game.lua": 'require("a") require("b") SCORE = 1 bump() bump() io.write(COUNT, report(), SCORE)',
      "a.lua": "COUNT = 0 STEP = 2 function bump() COUNT = COUNT + STEP SCORE = SCORE + LATE end",
      "b.lua": 'LATE = 5 function report() return " count " .. COUNT end',
    },
  ],
};

function emitted(name: string): Record<string, string> {
  return emittedFiles(join(tempFolder(CASES[name][1]), "game.lua"));
}

it.for(Object.keys(CASES))("imports all that it can with %s", (name) => {
  const lazy = Object.entries(emitted(name)).filter(([, code]) => /^export function run[A-Z]/m.test(code));
  expect(lazy.map(([path]) => path.replace(".ts", "")).sort()).toEqual(CASES[name][0].toSorted());
});

describeWith("lua5.4", "modules load as in Lua", () => {
  it.for(Object.keys(CASES))("with %s", async (name) => {
    const cwd = tempFolder(CASES[name][1]);
    const expected = await runProcess(toolPath("lua5.4"), ["game.lua"], { cwd });
    const { status, stdout, stderr } = await runLua(join(cwd, "game.lua"));
    expect({ status, stdout }).toEqual({ status: expected.status, stdout: expected.stdout });
    expect(/\w+\.lua:.*/.exec(stderr)?.[0]).toBe(/\w+\.lua:.*/.exec(expected.stderr)?.[0]);
  });
});

it("all pass tsc --strict", async () => {
  expect(await typeErrorsIn(Object.keys(CASES).map(emitted))).toBe("");
});

it("imports the modules that init starts by loading", async () => {
  const cwd = tempFolder({
    "game.lua": `function init() Size = require("size") require("area") io.write(AREA, " ") end
      FACTOR = 2
      function update() init() os.exit() end`,
    "size.lua": 'io.write("size ") return { w = 3 }',
    "area.lua": "AREA = Size.w * Size.w",
  });
  expect(emittedFiles(join(cwd, "game.lua"))["area.ts"]).toContain('from "./size.js"');
  expect((await runLua(join(cwd, "game.lua"))).stdout).toBe("size 9 9 ");
});

it("exports the functions of a table one by one, and a function by its name", () => {
  const files = emitted("names that clash");
  expect(files["m.ts"]).toContain("export function rnd(");
  expect(files["m.ts"]).toContain("switch_ as switch");
  expect(files["point.ts"]).toContain("export function Point(");
  expect(files["point.ts"]).toContain("export interface Point {");
  expect(files["game.ts"]).toContain('import * as m from "./m.js";\nimport { Point } from "./point.js";');
  expect(Object.keys(files).sort()).toEqual(["game.ts", "m.ts", "point.ts"]);
});

it("keeps a global with the module that sets it, or else in one table", () => {
  const files = emitted("shared globals");
  expect(files["a.ts"]).toContain("export function bump(");
  expect(files["a.ts"]).toMatch(/^const STEP\b/m);
  expect(files["b.ts"]).toContain('import { COUNT } from "./a.js";');
  expect(files["globals.ts"]).toMatch(/interface Globals {\n( {2}(SCORE|LATE)\??: \w+;\n){2}}/);
});

it("makes the table of string methods only where code looks one up", async () => {
  const filesOf = (source: string) => Object.keys(emittedFiles(join(tempFolder({ "game.lua": source }), "game.lua")));
  const computed = 'local s = "x" for _, name in ipairs({ "upper", "len" }) do io.write(s[name](s)) end';
  expect(filesOf('local s = "x" io.write(("%d"):format(1), s:rep(2))')).toEqual(["game.ts"]);
  expect(filesOf(computed)).toEqual(["game.ts", "globals.ts"]);
  expect((await runLua(computed)).stdout).toBe("X1");
});
