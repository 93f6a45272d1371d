-- A skater with two tricks. Holding UP or DOWN makes a trick go slantwise.
local Skater = {}
Skater.__index = Skater

function Skater.new()
  return setmetatable({ x = 3, y = 15, vx = 0, vy = 0 }, Skater)
end

function Skater:lean()
  return (btn(KEY_DOWN) and 1 or 0) - (btn(KEY_UP) and 1 or 0)
end

function Skater:glide(speed, slant_x, slant_y)
  if self:lean() ~= 0 then
    self.vx = slant_x or speed * 0.75
    self.vy = (slant_y or speed / 3) * self:lean()
  else
    self.vx, self.vy = speed, 0
  end
end

function Skater:lunge() self:glide(0.9, 0.6, 0.4) end
function Skater:shuffle() self:glide(0.4) end

function Skater:update()
  if self.vx < 0.1 then
    if btnp(KEY_Z) then self:lunge() end
    if btnp(KEY_X) then self:shuffle() end
  end
  self.x = (self.x + self.vx) % 40
  self.y = mid(3, self.y + self.vy, 27)
  self.vx, self.vy = self.vx * 0.9, self.vy * 0.9
end

local skater = Skater.new()

function update()
  skater:update()
  cls()
  print("Z LUNGE   X SHUFFLE", 1, 1)
  print("&", skater.x, skater.y)
end
