-- A snowball fight. Whoever is hit has a meter shown under the thrower's panel.
local PLAYERS = 2
local PANELS = { { x = 1, y = 1 }, { x = 24, y = 1 } }
local kids = {}

local Meter = {}
Meter.__index = Meter

function Meter:hang_under(thrower)
  self.x, self.y = PANELS[thrower.id].x, PANELS[thrower.id].y + 1 -- BUG
  self.shown = 60
end

function Meter:draw(kid)
  if self.shown == 0 then return end
  self.shown = self.shown - 1
  print(kid.name .. " " .. string.rep("|", kid.warmth), self.x, self.y)
end

local function add_kid(name, x)
  local kid = { id = #kids + 1, name = name, x = x, warmth = 6 }
  kid.meter = setmetatable({ x = 0, y = 0, shown = 0 }, Meter)
  kids[kid.id] = kid
  return kid
end

local function pelt(thrower, target)
  target.warmth = max(0, target.warmth - 1)
  target.meter:hang_under(thrower)
  target.grudge, target.fuse = thrower, 90
end

local ann, bo, bully = add_kid("ANN", 6), add_kid("BO", 10), add_kid("BULLY", 30)

function update()
  if btnp(KEY_SPACE) then pelt(ann, bully) end
  if btnp(KEY_RETURN) then pelt(bo, bully) end
  if bully.grudge then
    bully.fuse = bully.fuse - 1
    if bully.fuse == 0 then
      pelt(bully, bully.grudge)
      bully.grudge = nil
    end
  end
  cls()
  for i = 1, PLAYERS do print(kids[i].name .. " " .. kids[i].warmth, PANELS[i].x, PANELS[i].y) end
  for _, kid in ipairs(kids) do
    print(kid.name:sub(1, 1), kid.x, 18)
    kid.meter:draw(kid)
  end
end
