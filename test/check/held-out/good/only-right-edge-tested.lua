-- A sheep wanders a ridge; the map notes how high it has been in each strip.
local STRIP = 4
local highest = {}
for strip = 1, 10 do highest[strip] = 25 end

local sheep = { x = 12, y = 22 }

local function note(walker)
  local strip = flr(walker.x / STRIP) + 1
  if strip < 1 or strip > #highest then return end
  if walker.y < highest[strip] then highest[strip] = walker.y end
end

local function steer(walker)
  if btn(KEY_LEFT) then walker.x = walker.x - 0.25 end
  if btn(KEY_RIGHT) then walker.x = walker.x + 0.25 end
  if btnp(KEY_UP) then walker.y = max(4, walker.y - 1) end
  if btnp(KEY_DOWN) then walker.y = min(25, walker.y + 1) end
  walker.x = mid(-3, walker.x, 43)
end

function update()
  steer(sheep)
  note(sheep)
  cls()
  ink(COLOR_GREEN)
  for strip, y in ipairs(highest) do print("----", (strip - 1) * STRIP, y - 1) end
  ink(COLOR_WHITE)
  print("@@o", sheep.x, sheep.y)
end
