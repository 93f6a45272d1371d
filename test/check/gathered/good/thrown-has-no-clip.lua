-- A snowball fight.
local function class(parent)
  local c = {}
  c.__index = c
  return setmetatable(c, {
    __index = parent,
    __call = function(_, ...)
      local o = setmetatable({}, c)
      if o.init then o:init(...) end
      return o
    end,
  })
end

local Weapon = class()
function Weapon:init(name) self.name = name end

local Launcher = class(Weapon)
function Launcher:init(name, ammo)
  Weapon.init(self, name)
  self.clip = { ammo = ammo }
end
function Launcher:getClip() return self.clip end

local Bucket = class(Weapon)

local arms = { Launcher("SLING", "snow"), Launcher("MORTAR", "slush"), Bucket("BUCKET") }
local held, shot, note = 1, nil, ""

local function hit_fence(weapon)
  if weapon.name == "BUCKET" or weapon:getClip().ammo == "slush" then return "SPLASH" end
  return "THUD"
end

function update()
  if btnp(KEY_Q) then held = held % #arms + 1 end
  if btnp(KEY_SPACE) and not shot then shot = { x = 0, weapon = arms[held] } end
  cls()
  if shot then
    shot.x = shot.x + 1
    print("o", shot.x, 10)
    if shot.x == 30 then note, shot = hit_fence(shot.weapon), nil end
  end
  print(arms[held].name .. " " .. note, 0, 0)
end
