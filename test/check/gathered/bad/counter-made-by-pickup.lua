-- Gems lie about, and the big crab drops one too.
local Diver = {}
Diver.__index = Diver

function Diver.new(x)
  return setmetatable({ x = x, air = 100 }, Diver)
end

function Diver:take_gem()
  if self.gems then self.gems = self.gems + 1 else self.gems = 1 end
end

local diver = Diver.new(12)
local gems = { [4] = true, [33] = true }
local crabs = { { x = 17, look = "m" }, { x = 24, look = "M", drops_gem = true } }

local function defeat(crab)
  crab.beaten = true
  diver.air = diver.air + 10
  if crab.drops_gem then
    diver.gems = diver.gems + 1 -- BUG
  end
end

function update()
  if cnt() % 4 == 0 then
    if btn(KEY_LEFT) then diver.x = max(0, diver.x - 1) end
    if btn(KEY_RIGHT) then diver.x = min(39, diver.x + 1) end
  end
  if cnt() % 60 == 0 then diver.air = max(0, diver.air - 1) end
  if gems[diver.x] then
    gems[diver.x] = nil
    diver:take_gem()
  end
  cls()
  for _, crab in ipairs(crabs) do
    if not crab.beaten then
      print(crab.look, crab.x, 20)
      if crab.x == diver.x then defeat(crab) end
    end
  end
  for x in pairs(gems) do print("*", x, 20) end
  print("D", diver.x, 20)
  print("AIR " .. diver.air, 1, 1)
  if diver.gems then print("GEMS " .. diver.gems, 12, 1) end
end
