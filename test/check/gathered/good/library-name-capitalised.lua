-- Lay stepping stones. From the third stage on, old stones fade from sight.
local Crossing = {}
Crossing.__index = Crossing

function Crossing.new() return setmetatable({ stones = {}, stage = 1 }, Crossing) end

Crossing.steady = function() return 3 end

Crossing.fading = function(age)
  if age > 180 then return 0 end
  return 3 - math.max(age - 90, 0) // 30
end

function Crossing:lay()
  if #self.stones == 18 then self.stones = {} end
  table.insert(self.stones, { y = 12 + rnd(5), age = 0 })
  self.stage = 1 + #self.stones // 3
end

local SHADES = { [0] = 0, 8, 7, 15 }

function Crossing:draw(brightness)
  for i, stone in ipairs(self.stones) do
    ink(SHADES[brightness(stone.age)])
    print("O", i * 2, stone.y)
  end
  ink(15)
  print("STAGE " .. self.stage, 1, 1)
end

local game = Crossing.new()

function update()
  if btnp(KEY_SPACE) then game:lay() end
  for _, stone in ipairs(game.stones) do stone.age = stone.age + 1 end
  cls()
  game:draw(game.stage >= 3 and game.fading or game.steady)
end
