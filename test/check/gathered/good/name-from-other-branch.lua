-- Pressure plates in a temple whisk away one explorer, or the whole party.
local Explorer = {}
Explorer.__index = Explorer
function Explorer:is_resting() return self.rest > 0 end

local party = {
  setmetatable({ look = "A", x = 10, rest = 0, key = KEY_RIGHT }, Explorer),
  setmetatable({ look = "B", x = 8, rest = 0, key = KEY_D }, Explorer),
}

local Plate = {}
Plate.__index = Plate

function Plate:fire(stepper)
  local taken = {}
  if self.takes == "one" and not stepper:is_resting() then
    taken[1] = stepper
  elseif self.takes == "all" then
    for _, explorer in ipairs(party) do
      if not explorer:is_resting() then taken[#taken + 1] = explorer end
    end
  end
  for _, explorer in ipairs(taken) do explorer.x, explorer.rest = self.to, 30 end
end

local plates = {
  setmetatable({ x = 14, takes = "all", to = 20 }, Plate),
  setmetatable({ x = 30, takes = "one", to = 2 }, Plate),
}

function update()
  cls()
  for _, plate in ipairs(plates) do print("_", plate.x, 16) end
  for i, explorer in ipairs(party) do
    if explorer:is_resting() then
      explorer.rest = explorer.rest - 1
    elseif btn(explorer.key) and cnt() % 5 == 0 then
      explorer.x = explorer.x + 1
      for _, plate in ipairs(plates) do
        if plate.x == explorer.x then plate:fire(explorer) end
      end
    end
    print(explorer.look, explorer.x, 16 - i)
  end
end
