/** Idioms of games that must leave a position a plain number, and each list its own items. */
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempFolder } from "../support/folders.js";
import { emittedFiles } from "./emitted.js";

const BALL = `local ball = { x = 0, hp = 5 }
function update() ball.x = ball.x + 0.5 print(ball.hp, flr(ball.x), 0) end
`;

function emitted(source: string): string {
  return emittedFiles(join(tempFolder({ "game.lua": source }), "game.lua"))["game.ts"];
}

it.for([
  [
    "a clamp that also serves a number that is shown",
    `local function clamp(n, low, high) return math.max(low, math.min(high, n)) end
    ball.x, ball.hp = clamp(ball.x, 0, 80), clamp(ball.hp - 1, 0, 5)`,
  ],
  ["options that are stored by key", "for key, value in pairs { x = 3, hp = 2 } do ball[key] = value end"],
  [
    "a field that is false when empty",
    "local cam = { on = false } cam.on = ball if cam.on then print(flr(cam.on.x), 0, 0) end",
  ],
  ["a bar and a count", 'print(("#"):rep(ball.x // 1) .. ("%d"):format(ball.x // 1), 0, 0)'],
  ["an assertion", 'assert(ball.x, "no position")'],
  [
    "an event that carries it",
    `local handlers = { function(x) ball.x = x / 2 end }
    local function emit(...) for _, handle in ipairs(handlers) do handle(...) end end emit(ball.x)`,
  ],
  ["a tween", "for key, goal in pairs { x = 3 } do ball[key] = ball[key] + (goal - ball[key]) * 0.5 end"],
])("a position stays plain beside %s", ([, extra]) => {
  expect(emitted(BALL + extra)).toMatch(/ x: number;\s+hp: Int;/);
});

it("gives each user of a container its own items", () => {
  const code = emitted(`local Queue = {}
Queue.__index = Queue
function Queue.new() return setmetatable({ first = 1, items = {} }, Queue) end
function Queue:push(item) table.insert(self.items, item) end
function Queue:peek() return self.items[self.first] end
local names, points = Queue.new(), Queue.new()
names:push("a") points:push({ x = 1.5 })
io.write(names:peek():upper(), points:peek().x * 2)`);
  expect(code).not.toMatch(/\b(beyond|index|mul)\(/);
});

it("gives each caller of an allocator its own list", () => {
  const code = emitted(`local function allocate() local list = {} return list end
local names, points = allocate(), allocate()
names[1], points[1] = "a", { x = 1.5 }
io.write(names[1]:upper(), points[1].x * 2)`);
  expect(code).not.toMatch(/\b(beyond|index|mul)\(/);
});
