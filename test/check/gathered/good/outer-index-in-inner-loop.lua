-- An aquarium whose fish are described by text, stripe colours included.
local BREEDS = {
  { look = "><>", stripes = "9,11,9" },
  { look = "}-o", stripes = "12,14,15" },
  { look = ">=>" },
}
local tank = {}

local function split(text)
  local parts = {}
  for part in text:gmatch("[^,]+") do parts[#parts + 1] = part end
  return parts
end

local function add_fish()
  local breed = BREEDS[#tank % #BREEDS + 1]
  tank[#tank + 1] = {
    look = breed.look,
    stripes = breed.stripes and split(breed.stripes),
    x = rnd(36),
    y = 3 + rnd(24),
  }
end

local function draw_fish(i, fish)
  local inks = { 7, 7, 7 }
  if fish.stripes then
    for s = 1, #fish.stripes do
      inks[s] = (tonumber(fish.stripes[s]) or 7) % 16
    end
  end
  local bob = (cnt() // 20 + i) % 2
  for c = 1, 3 do
    ink(inks[c])
    print(fish.look:sub(c, c), fish.x + c, fish.y + bob)
  end
end

function init() add_fish() end

function update()
  if btnp(KEY_SPACE) and #tank < 20 then add_fish() end
  cls()
  for i, fish in ipairs(tank) do
    if cnt() % 8 == 0 then fish.x = (fish.x + 1) % 40 end
    draw_fish(i, fish)
  end
end
