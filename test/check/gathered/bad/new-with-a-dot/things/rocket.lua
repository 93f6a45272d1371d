local class = require("lib.class")
local Effects = require("things.effects")

local Rocket = class("Rocket")

function Rocket:initialize(plan)
  self.x = plan.x
  self.effects = Effects.new(plan.effects) -- BUG
end

function Rocket:draw() print(self.effects:trail(), self.x, 6) end

return Rocket
