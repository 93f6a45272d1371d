/** A few ordinary lines must cost only the code that they are in. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tempFolder } from "../support/folders.js";
import { runLua } from "../support/lua.js";
import { compileFile, emittedFiles } from "./emitted.js";

const GAME = `local Body = {}
Body.__index = Body
function Body.new(x) return setmetatable({ x = x, speed = 0.5 }, Body) end
function Body:step() self.x = math.min(self.x + self.speed, 9.0) end
local game = { bodies = { Body.new(1.0) }, score = 0 }
local function tick() for _, body in ipairs(game.bodies) do body:step() game.score = game.score + 1 end end
`;
const GAME_LINES = GAME.split("\n").length - 1;
const cards = Array.from({ length: 300 }, (_, id) => `cards.c${id} = { play = function(g) g.score = ${id} end }`);

function cart(source: string): string {
  return join(tempFolder({ "game.lua": source }), "game.lua");
}

it.for([
  ["math copied into _G", "for k, v in pairs(math) do _G[k] = v end"],
  [
    "_G copied and put back",
    "local old = {} for k, v in pairs(_G) do old[k] = v end for k in pairs(old) do _G[k] = old[k] end",
  ],
  ["a reloader that nothing calls", "local function reload(m) for k, v in pairs(m) do _G[tostring(k)] = v end end"],
  ["a number from a file", 'local f = io.open("x") if f then game.bodies[1].x = f:read("n") end'],
  [
    "its own pairs, which also walks _G",
    `local function each(t) return next, t end local copy = {}
    for k, v in each(_G) do copy[k] = v end for k, v in each(game) do game[k] = v end`,
  ],
  ["a date", 'game.score = os.date("*t").day'],
  [
    "every function wrapped",
    'for k, f in pairs(Body) do if type(f) == "function" then Body[k] = function(...) return f(...) end end end',
  ],
  ["a function as __index", "Body.__index = function(_, k) return Body[k] end"],
  [
    "a deep copy",
    `local function copy(t) if type(t) ~= "table" then return t end local r = {}
    for k, v in pairs(t) do r[k] = copy(v) end return setmetatable(r, getmetatable(t)) end game = copy(game)`,
  ],
  ["300 kinds of table", `local cards = {}\n${cards.join("\n")}\nfor _, card in pairs(cards) do card.play(game) end`],
])("the game keeps its types beside %s", ([, extra]) => {
  const { dynamic } = compileFile(cart(`${GAME}${extra}\ntick()`)).explain();
  expect(dynamic.filter(({ line }) => line <= GAME_LINES)).toEqual([]);
});

it.for([
  ["calls a method of what may be text", 'if type(v) == "table" then walk(v) elseif v == k then v:upper() end'],
  ["asks each table for a field", 'if type(v) == "table" and not v.hidden then walk(v) end'],
  ["counts items with either of two functions", 'if type(v) == "table" and get(v, 1) ~= nil then walk(v) end'],
])("a grid of floats stays raw beside a walker that %s", ([, step]) => {
  const source = `local grid = { { 1.0, 2.5 } }
local get = os.getenv("RAW") and rawget or function(t, k) return t[k] end
local function walk(t) for k, v in pairs(t) do ${step} end end
walk({ rows = grid, player = { name = "a", hidden = true } })`;
  expect(emittedFiles(cart(source))["game.ts"]).toContain("Float[][]");
});

it("tells apart the modules that a library finds by its own name", () => {
  const files = {
    "game.lua": 'local kit = require "kit.main"\nio.write(kit.size + 1, kit.name)',
    "kit/main.lua": `local here = (...):gsub("%.main$", "")
local function part(name) return require(here .. "." .. name) end
return { size = require(here .. ".size"), name = require((...):match("^%w+") .. ".name"), list = part("list") }`,
    "kit/size.lua": "return 1",
    "kit/name.lua": 'return "kit"',
    "kit/list.lua": "return { true }",
  };
  expect(compileFile(join(tempFolder(files), "game.lua")).explain().dynamic).toEqual([]);
});

it("replaces the copiers whose work the runtime can do, and no others", () => {
  const source = readFileSync(join(import.meta.dirname, "../lua/tab-copiers.lua"), "utf8");
  const calls = emittedFiles(cart(source))["game.ts"].match(/\w+Copy(?=\()/g);
  // The shallow one serves two kinds of table, and has a copy for each.
  expect(calls).toEqual(["deepCopy", "deepCopy", "deepCopy", "graphCopy", "shallowCopy", "shallowCopy"]);
});

describe("a helper that serves several kinds of list", () => {
  const MAP = "function(list, f) local out = {} for _, v in ipairs(list) do out[#out + 1] = f(v) end return out end";
  const USES = `local names, points = { "a", "b" }, { { x = 1.0 } }
io.write(map(names, function(name) return name .. "!" end)[2], tostring(map(points, function(p) return p.x * 2 end)[1]))`;

  it.for([
    ["a local", { "game.lua": `local map = ${MAP}\n${USES}` }],
    ["a global", { "game.lua": `map = ${MAP}\n${USES}` }],
    [
      "a module's field",
      {
        "game.lua": `local util = require "util"\nlocal map = util.map\n${USES}`,
        "util.lua": `local map = ${MAP}\nreturn { map = map }`,
      },
    ],
  ] as const)("has a copy for each, as %s", async ([, files]) => {
    const path = join(tempFolder(files), "game.lua");
    const code = Object.values(emittedFiles(path)).join("");
    expect(code).toMatch(/list: string\[\],/);
    expect(code).toContain("map_points(points,");
    expect((await runLua(path)).stdout).toBe("b!2.0");
  });

  it("has none for things that it puts into one list", () => {
    const source = `local things = {}
local function spawn(thing) table.insert(things, thing) return thing end
spawn({ x = 1, lives = 3 }) spawn({ x = 2, worth = 10 }) spawn({ x = 3, effect = "life" })
for _, thing in ipairs(things) do io.write(thing.x) end`;
    expect(emittedFiles(cart(source))["game.ts"].match(/function spawn\w*/g)).toEqual(["function spawn"]);
  });

  it("has none where the cart could see the copy's key", async () => {
    const source = `local util = {}\nutil.map = ${MAP}\nlocal map = util.map\n${USES}\nfor key in pairs(util) do io.write(key) end`;
    expect((await runLua(source)).stdout).toBe("b!2.0map");
  });
});

it.for([
  'table.concat({ here, name }, ".")',
  '("%s.%s"):format(here, name)',
  'string.format("kit.%s", name)',
  'here:gsub(("."):rep(3) .. "$", "kit.") .. name',
])("tells apart the modules whose names are %s", (spelling) => {
  const files = {
    "game.lua": 'local kit = require "kit"\nio.write(kit.size + 1, kit.name)',
    "kit/init.lua": `local here = ...
local function part(name) return require(${spelling}) end
return { size = part("size"), name = part("name") }`,
    "kit/size.lua": "return 1",
    "kit/name.lua": 'return "kit"',
  };
  expect(compileFile(join(tempFolder(files), "game.lua")).explain().dynamic).toEqual([]);
});

it("links only the globals that a computed name may start with", () => {
  const files = Object.values(emittedFiles(cart('io.write(_G["KEY_" .. os.date()])'))).join();
  expect(files).toMatch(/KEY_SPACE/);
  expect(files).not.toMatch(/COLOR_RED|setchar|stringPack/);
});

it("reads a function that asks for its argument's type apart for each kind of caller", () => {
  const source = `local function width(of)
  if type(of) == "string" then of = #of end
  return of + 2
end
io.write(width("four") * 2, width(3) * 2)`;
  const { dynamic } = compileFile(cart(source)).explain();
  expect(dynamic.filter(({ line }) => line >= 3)).toEqual([]);
});

it("keeps apart the arguments of a coroutine and of those that it starts", () => {
  const source = `local function start(fn, ...) local co = coroutine.create(fn) coroutine.resume(co, ...) return co end
local function shot(body) body.x = body.x + 1 end
local function gun(x, ...) for _, kind in ipairs({ ... }) do start(kind, { x = x }) end end
start(gun, 4, shot)`;
  expect(emittedFiles(cart(source))["game.ts"]).not.toMatch(/fields\(|setField/);
});
