-- Trap: a field is read before it is set, after it is cleared, or on an object that lacks it.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function spawn(kind)
  local e = { kind = kind, x = 1 }
  if kind == "bullet" then e.ttl = 2 end
  return e
end
local function age(e) e.ttl = e.ttl - 1; return e.ttl end
try(age, spawn("bullet")); try(age, spawn("rock"))
local game = {}
local function bonus() return game.score * 2 end
try(bonus)
game.score = 5
try(bonus)
game.score = nil
try(bonus)
local function build()
  local self = {}
  self.w = 2
  local early = self.h
  say(pcall(function() return self.w * self.h end))
  self.h = 3
  return early, self.w * self.h
end
say(build())
local Timer = {}
Timer.__index = Timer
function Timer.new() local t = setmetatable({}, Timer); say(pcall(t.tick, t)); t.left = 2.0; return t end
function Timer:tick() self.left = self.left - 1; return self.left end
say(Timer.new():tick())
local function options(o) return o.width or 40, o.title or "none", o.wrap == nil, o.wrap end
say(options({})); say(options({ width = 0, title = "", wrap = false }))
local source = {}
local copied = { n = 1 }
copied.n = source.n
try(function() return copied.n < 2 end)
