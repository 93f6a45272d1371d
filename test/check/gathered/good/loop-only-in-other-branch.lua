-- Cast a charm on all the toys, or on everything that is no toy.
local things = { "toy_drum", "toy_boat", "kettle", "toy_top", "boot" }
local charmed = {}
local inverted = false

local function is_toy(name) return name:sub(1, 4) == "toy_" end

local function cast(charm)
  for _, name in ipairs(things) do
    if inverted then
      if not name:find("^toy_") then charmed[name] = charm end
    else
      if is_toy(name) then charmed[name] = charm end
    end
  end
end

function update()
  if btnp(KEY_N) then inverted = not inverted end
  if btnp(KEY_RETURN) then cast("FLOATS") end
  if btnp(KEY_SPACE) then cast("GLOWS") end
  if btnp(KEY_C) then charmed = {} end
  cls()
  ink(COLOR_WHITE)
  print(inverted and "TARGET: NOT TOYS" or "TARGET: TOYS", 1, 1)
  for i, name in ipairs(things) do
    local lift = charmed[name] == "FLOATS" and cnt() // 15 % 2 or 0
    ink(charmed[name] == "GLOWS" and COLOR_YELLOW or COLOR_LIGHT_GRAY)
    print(name, 4, 3 + i * 3 - lift)
  end
end
