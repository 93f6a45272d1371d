-- How Lua describes a value depends on where it came from.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local LIMIT <const>, NOTHING <const> = 5, nil
local KEY <const> = "inner"
local world = { rows = { {} }, [true] = {} }
Registry = {}
local Actor = {}
Actor.__index = Actor
function Actor:move() return self.pos.x end
function Actor:greet(other) return other.name end
local actor = setmetatable({}, Actor)
try(function() return actor:move() end)
try(function() return actor.move() end)
try(function() return actor:greet() end)
try(function() return actor.friend:greet() end)
try(function() local who; who:greet() end)
try(function() nobody:greet() end)
try(function() return NOTHING.x end)
try(function() return world[KEY].x end)
try(function() return world["quoted"].x end)
try(function() return world.rows[2][1] end)
try(function() local y = 3; world.rows[y][1] = LIMIT end)
try(function() return world.rows[1000].x end)
try(function() return world[true][1.5].x end)
try(function() world.rows[1][1]() end)
try(function() return Registry.items.first end)
try(function() function Registry.items.add() end end)
try(function() function Unknown:add() end end)
try(function() return (world.none).x end)
try(function() ("text")() end)
try(function() local text = "abc"; text.size = 1 end)
try(function() local text = "abc"; return text.size.x end)
try(function() local n = 5; return n:type() end)
try(function() local a, b = {}, nil; a.x, b.y = 1, 2 end)
try(function() return { [world.none] = 1 } end)
try(function() local sprite = setmetatable({}, { __name = "Sprite" }); return sprite + 1 end)
