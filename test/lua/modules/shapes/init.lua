local Shape = {}
Shape.__index = Shape
function Shape:describe() return self.name .. " " .. self:area() end
return Shape
