local Picker = {}
Picker.__index = Picker

local cached
local function frame()
  cached = cached or { left = "<<", right = ">>", width = 12 }
  return cached
end

function Picker.new(glazes)
  local self = setmetatable({ glazes = glazes, index = 1 }, Picker)
  self.left_x = 12
  self.right_x = 12 + frame().width
  return self
end

function Picker:update()
  if btnp(KEY_RIGHT) then self.index = self.index % #self.glazes + 1 end
  if btnp(KEY_RETURN) then return self.glazes[self.index] end
end

function Picker:draw()
  ink(self.glazes[self.index])
  print(frame().left, self.left_x, 16)
  print("GLAZE", self.left_x + 4, 16)
  print(frame().right, self.right_x, 16)
end

return Picker
