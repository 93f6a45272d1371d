-- A subclass that nothing makes, and a plain table that stands in for an instance.
local Shape = {}
Shape.__index = Shape
function Shape:new(size) return setmetatable({ size = size }, self) end
function Shape:area() return 0 end

local Square = setmetatable({}, { __index = Shape })
Square.__index = Square
function Square:new(size)
  local square = Shape.new(self, size)
  square.corners = 4
  return square
end
function Square:area() return self.size * self.size + self.corners end

local Disc = setmetatable({}, { __index = Shape })
Disc.__index = Disc
function Disc:new(size)
  local disc = Shape.new(self, size)
  disc.turns = 3
  return disc
end
function Disc:area() return self.turns * self.size end

--[[
    What is drawn
      where there is no shape.
]]
local nothing = { area = function(_) return -1 end }
for _, shape in ipairs({ nothing, Shape:new(1), Square:new(2) }) do io.write(shape:area(), "\n") end
