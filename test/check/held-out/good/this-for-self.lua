-- Ski slopes, made afresh with N. The later ones have a frozen stream.
Slope = {}

function Slope:New(number)
  local self = { rows = {}, number = number }

  for y = 1, 24 do
    self.rows[y] = {}
    for x = 1, 30 do
      self.rows[y][x] = rnd(14) == 0 and "^" or " "
    end
  end

  if number > 1 then
    local y = 8 + rnd(10)
    for x = 1, 30 do
      self.rows[y - 1][x] = " "
      self.rows[y][x] = "="
    end
  end

  self.draw = function()
    for y, row in ipairs(self.rows) do print(table.concat(row), 5, y + 2) end
  end

  return self
end

function init()
  slope = Slope:New(1)
  skier = { x = 20, y = 3 }
end

function update()
  if btnp(KEY_N) then slope, skier.y = Slope:New(slope.number + 1), 3 end
  if btnp(KEY_LEFT) then skier.x = max(5, skier.x - 1) end
  if btnp(KEY_RIGHT) then skier.x = min(34, skier.x + 1) end
  skier.y = min(26, skier.y + 0.1)
  cls()
  slope.draw()
  print("SLOPE " .. slope.number, 1, 1)
  print("!", skier.x, skier.y)
end
