local Object = {}
Object.__index = Object
function Object:new() end
function Object:extend()
  local class = {}
  for k, v in pairs(self) do
    if k:sub(1, 2) == "__" then class[k] = v end
  end
  class.__index, class.super = class, self
  return setmetatable(class, self)
end
function Object:__call(...)
  local made = setmetatable({}, self)
  made:new(...)
  return made
end

engine = { orders = {} }

engine.orders.Ring = Object:extend()
function engine.orders.Ring:new(size) self.size, self.turn = size, 1 end
function engine.orders.Ring:advance() self.turn = self.turn % self.size + 1 end

engine.Bout = Object:extend()
function engine.Bout:new(plan)
  self.order = plan.order or engine.orders.Ring(4)
end
