local Square = setmetatable({ name = "square" }, require("modules.shapes"))
Square.__index = Square
function Square.new(side) return setmetatable({ side = side }, Square) end
function Square:area() return self.side * self.side end
return Square
