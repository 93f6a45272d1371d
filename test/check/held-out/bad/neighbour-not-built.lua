-- Build a marble run. A ramp takes the side off the block on its right.
local W = 12
local plan = { "block", "air", "block", "air", "paint", "block", "air", "air", "air", "air", "air", "air" }
local bodies = {}
local cursor = 1

local function stops(body, side)
  return not body.ghost and body.sides[side]
end

local function build(x)
  local kind = plan[x]
  bodies[x] = nil
  if kind == "block" or kind == "ramp" then
    bodies[x] = { ghost = false, sides = { left = kind == "block", top = true } }
  end
  if kind == "ramp" then
    local joined = x < W and plan[x + 1] ~= "air"
    local beside = bodies[x + 1]
    if joined then -- BUG
      beside.sides = { left = false, top = stops(beside, "top") }
    end
  end
end

local function rebuild()
  for x = W, 1, -1 do build(x) end
end

function init() rebuild() end

local LOOKS = { block = "#", ramp = "/", paint = ":", air = " " }

function update()
  if btnp(KEY_RIGHT) then cursor = cursor % W + 1 end
  local kind = btnp(KEY_R) and "ramp" or btnp(KEY_B) and "block" or btnp(KEY_P) and "paint"
  if kind then
    plan[cursor] = kind
    rebuild()
  end
  cls()
  for x = 1, W do
    if bodies[x] and stops(bodies[x], "left") then print("|", x * 2 + 5, 14) end
    print(LOOKS[plan[x]], x * 2 + 6, 14)
  end
  print("^", cursor * 2 + 6, 15)
end
