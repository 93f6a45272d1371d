-- Falling fruit. C swaps to the high-contrast letters, if the set has the usual fruit.
local USUAL = { "apple", "pear", "plum" }
local CONTRAST = { apple = "A", pear = "E", plum = "U" }
local orchard = { looks = { apple = "o", pear = "d", plum = "." } }
local contrast = false
local fruit = {}

local function keys_of(t)
  local keys = {}
  for key in pairs(t) do keys[#keys + 1] = key end
  return keys
end

local function same_values(a, b)
  local tally = {}
  for _, v in pairs(a) do tally[v] = (tally[v] or 0) + 1 end
  for _, v in pairs(b) do tally[v] = (tally[v] or 0) - 1 end
  for _, n in pairs(tally) do
    if n ~= 0 then return false end
  end
  return true
end

function orchard:drop()
  local looks = self.looks
  if contrast and same_values(keys_of(self.looks), USUAL) then
    looks = CONTRAST
  end
  fruit[#fruit + 1] = { look = looks[USUAL[rnd(#USUAL) + 1]], x = rnd(40), y = 2 }
end

function update()
  if btnp(KEY_C) then contrast = not contrast end
  if cnt() % 25 == 0 then orchard:drop() end
  if fruit[1] and fruit[1].y > 29 then table.remove(fruit, 1) end
  cls()
  print(#keys_of(orchard.looks) .. " KINDS" .. (contrast and ", HIGH CONTRAST" or ""), 1, 0)
  for _, f in ipairs(fruit) do
    f.y = f.y + 0.2
    print(f.look, f.x, f.y)
  end
end
