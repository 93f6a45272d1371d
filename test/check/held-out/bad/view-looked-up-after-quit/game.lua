-- Stargazing. A spyglass panel stays up on every screen.
local stage = require("stage")

local function new_sky()
  local sky = { stars = { 5, 14, 22, 33 } }
  function sky:highlight(index) self.lit = index end
  function sky:tick()
    for i, x in ipairs(self.stars) do print(i == self.lit and "*" or ".", x, 4 + i * 3) end
  end
  return sky
end

local spyglass = { on = false, index = 1 }

function spyglass:tick()
  if btnp(KEY_RIGHT) then self.index = self.index % 4 + 1 end
  print("SPYGLASS " .. self.index, 1, 28)
  local sky = stage.find("sky")
  sky:highlight(self.index) -- BUG
end

function update()
  cls()
  if stage.find("sky") then
    if btnp(KEY_Q) then stage.remove("sky") end
  else
    print("RETURN TO GO OUTSIDE", 10, 12)
    if btnp(KEY_RETURN) then
      stage.add("sky", new_sky())
      if not stage.find("spyglass") then stage.add("spyglass", spyglass) end
    end
  end
  stage.tick()
end
