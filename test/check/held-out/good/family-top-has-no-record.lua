-- A pet shop shows the animals that belong to the chosen family.
local FAMILIES = {
  furry = { within = "" },
  rodent = { within = "furry" },
  feathered = { within = "" },
}
local PETS = {
  { name = "HAMSTER", family = "rodent" },
  { name = "KITTEN", family = "furry" },
  { name = "FINCH", family = "feathered" },
}
local SHELVES = { "all", "furry", "rodent", "feathered" }

local function wider(family)
  return (FAMILIES[family] or {}).within
end

local function is_in(family, wanted)
  while family do
    if family == wanted then return true end
    family = wider(family)
  end
  return false
end

local shelf = 1

function update()
  if btnp(KEY_RIGHT) then shelf = shelf % #SHELVES + 1 end
  cls()
  print("SHELF: " .. SHELVES[shelf], 1, 1)
  local y = 4
  for _, pet in ipairs(PETS) do
    if shelf == 1 or is_in(pet.family, SHELVES[shelf]) then
      print(pet.name, 4, y)
      y = y + 1
    end
  end
end
