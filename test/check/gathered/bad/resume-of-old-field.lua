-- Frogs eat flies; at the end the scores count up and a cup drops on the winner.
local Tally = {}
Tally.__index = Tally

function Tally.create(scores)
  local self = setmetatable({}, Tally)
  self.scores = scores
  self.shown = { 0, 0 }
  self.best = max(scores[1], scores[2])
  self.cup_y = -1
  self.cup_drop = coroutine.create(function()
    while true do
      if self.cup_y < 8 then self.cup_y = self.cup_y + 1 end
      coroutine.yield()
    end
  end)
  return self
end

function Tally:update()
  for i, score in ipairs(self.scores) do
    if self.shown[i] < score then self.shown[i] = self.shown[i] + 1 end
    if self.shown[i] == self.best then
      coroutine.resume(self.anim) -- BUG
    end
  end
end

function Tally:draw()
  for i, n in ipairs(self.shown) do
    print("FROG " .. i .. ": " .. n, i * 16 - 12, 10)
    if n == self.best then print("Y", i * 16 - 9, self.cup_y) end
  end
end

local Pond = {}
Pond.__index = Pond
local scene

function Pond.create() return setmetatable({ eaten = { 3, 3 } }, Pond) end

function Pond:update()
  if btnp(KEY_A) then self.eaten[1] = self.eaten[1] + 1 end
  if btnp(KEY_L) then self.eaten[2] = self.eaten[2] + 1 end
  if btnp(KEY_RETURN) then scene = Tally.create(self.eaten) end
end

function Pond:draw() print("A AND L TO EAT, RETURN TO STOP", 4, 10) end

function init() scene = Pond.create() end

function update()
  scene:update()
  cls()
  scene:draw()
end
