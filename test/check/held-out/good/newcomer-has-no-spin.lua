-- Toss things down a hall. A whirlwind sends them back, turned over.
local Object = {}
Object.__index = Object
function Object:extend()
  local cls = setmetatable({}, self)
  cls.__index = cls
  return cls
end
function Object:create(...)
  local o = setmetatable({}, self)
  o:setup(...)
  return o
end

local Axe = Object:extend()
function Axe:setup(x)
  self.x, self.speed = x, 0.5
  self.turn = 0
end
function Axe:look() return self.turn % 2 == 0 and "P" or "d" end

local Plank = Object:extend()
function Plank:setup(x)
  self.x, self.speed = x, 0.25
  self.turn = 1
end
function Plank:look() return self.turn % 2 == 0 and "|" or "-" end

local Bun = Object:extend()
function Bun:setup(x)
  self.x, self.speed = x, 0.4
  self.turn = 0
end
function Bun:look() return "o" end

local WIND = 30
local flying = {}

local function whirl(thing)
  thing.x, thing.speed = WIND - 1, -thing.speed
  thing.turn = thing.turn + 1
end

function update()
  if btnp(KEY_Z) then table.insert(flying, Axe:create(3)) end
  if btnp(KEY_X) then table.insert(flying, Bun:create(3)) end
  if btnp(KEY_C) then table.insert(flying, Plank:create(3)) end
  cls()
  for i = #flying, 1, -1 do
    local thing = flying[i]
    thing.x = thing.x + thing.speed
    if thing.x >= WIND then whirl(thing) end
    print(thing:look(), thing.x, 14)
    if thing.x < 0 then table.remove(flying, i) end
  end
  print("@", 2, 14)
  print("%", WIND, 14)
end
