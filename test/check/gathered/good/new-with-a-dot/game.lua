-- Fireworks and their effects.
local Rocket = require("things.rocket")
local sky = {}

function update()
  if btnp(KEY_F) then sky[#sky + 1] = Rocket:new({ x = 5 + #sky % 30, effects = { sparks = 3 } }) end
  cls()
  for _, rocket in ipairs(sky) do rocket:draw() end
end
