-- A mine lift carries whatever lands on it.
local function class()
  local c = {}
  c.__index = c
  function c:new(...)
    local o = setmetatable({}, c)
    o:init(...)
    return o
  end
  return c
end

things = {}

Rock = class()
function Rock:init(x) self.x, self.y, self.vy, self.look = x, 0, 0, "o" end
function Rock:update()
  self.vy = min(self.vy + 0.02, 0.5)
  self.y = self.y + self.vy
end

Torch = class()
function Torch:init(x, y) self.x, self.y, self.look = x, y, "!" end
function Torch:update() self.look = cnt() % 20 < 10 and "!" or "|" end

Lift = class()
function Lift:init(x) self.x, self.y, self.dir = x, 20, -0.1 end
function Lift:update()
  self.y = self.y + self.dir
  if self.y < 8 or self.y > 26 then self.dir = -self.dir end
  for _, t in ipairs(things) do
    if t.x >= self.x and t.x < self.x + 6 and t.vy then
      local was = t.y - t.vy
      if was <= self.y and t.y >= self.y - 1 then t.y, t.vy = self.y - 1, 0 end
    end
  end
end

function init()
  lift = Lift:new(16)
  things[1] = Torch:new(4, 6)
  things[2] = Rock:new(18)
  pointer = 19
end

function update()
  if btnp(KEY_LEFT) then pointer = max(0, pointer - 1) end
  if btnp(KEY_RIGHT) then pointer = min(39, pointer + 1) end
  if btnp(KEY_R) then table.insert(things, Rock:new(pointer)) end
  if btnp(KEY_T) then table.insert(things, Torch:new(pointer, 4)) end
  for i = #things, 1, -1 do
    things[i]:update()
    if things[i].y > 30 then table.remove(things, i) end
  end
  lift:update()
  cls()
  print("v", pointer, 0)
  print("======", lift.x, lift.y)
  for _, t in ipairs(things) do print(t.look, t.x, t.y) end
end
