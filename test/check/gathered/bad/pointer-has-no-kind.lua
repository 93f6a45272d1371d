-- A farmyard choir. Choose who sings; the wand may sing as well.
local KINDS = {
  { name = "cow", look = "C", voice = "o2c" },
  { name = "hen", look = "h", voice = "o5e" },
  { name = "post", look = "|" },
}
local CHOICES = { "cow", "post", "wand" }
local beasts, wands, choice = {}, {}, 1

local function named(name)
  local found = {}
  for _, list in ipairs({ beasts, wands }) do
    for _, thing in ipairs(list) do
      if thing.name == name then found[#found + 1] = thing end
    end
  end
  return found
end

local function sing(thing)
  local voice = KINDS[thing.kind].voice or "o4g" -- BUG
  play(voice)
  thing.singing = 20
end

local function show(thing, look)
  print(look, thing.x, thing.y)
  if thing.singing > 0 then
    thing.singing = thing.singing - 1
    print("~", thing.x, thing.y - 1)
  end
end

function init()
  for i = 1, 6 do
    local kind = (i - 1) % #KINDS + 1
    beasts[i] = { kind = kind, name = KINDS[kind].name, x = i * 5, y = 15, singing = 0 }
  end
  wands[1] = { name = "wand", x = 20, y = 22, singing = 0 }
end

function update()
  if btnp(KEY_DOWN) then choice = choice % #CHOICES + 1 end
  if btnp(KEY_SPACE) then
    for _, thing in ipairs(named(CHOICES[choice])) do sing(thing) end
  end
  cls()
  print("SINGER: " .. CHOICES[choice], 1, 1)
  for _, beast in ipairs(beasts) do show(beast, KINDS[beast.kind].look) end
  for _, wand in ipairs(wands) do show(wand, "/") end
end
