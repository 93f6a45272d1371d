-- Glitter when the miner reaches the gem.
Glitter = {}
Glitter.__index = Glitter

function Glitter.create(x, y, count)
  local self = setmetatable({ bits = {} }, Glitter)
  for _ = 1, count do
    table.insert(self.bits, { x = x, y = y, dx = math.random(-9, 9), dy = math.random(-9, -2) })
  end
  return self
end

function Glitter:update()
  for _, b in ipairs(self.bits) do
    b.x, b.y = b.x + b.dx / 20, b.y + b.dy / 20
    print("'", b.x, b.y)
  end
end

local x, glitter = 0, nil
function update()
  if btn(KEY_RIGHT) and cnt() % 3 == 0 then x = min(39, x + 1) end
  if btn(KEY_LEFT) and cnt() % 3 == 0 then x = max(0, x - 1) end
  if x == 30 and not glitter then glitter = Glitter.create(30, 20, 6) end
  cls()
  if glitter then glitter:update() else print("*", 30, 20) end
  print("@", x, 20)
end
