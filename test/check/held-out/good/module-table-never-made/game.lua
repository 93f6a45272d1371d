-- A rover on the dunes. RETURN drives on until the ground changes.
local GROUND = "......,,,,,,....^^^^....,,,,......^^...."
local rover = { x = 1, seen = {} }
local tracks = require("tracks")

local function ground(x) return GROUND:sub(x, x) end

function update()
  if btnp(KEY_RIGHT) then rover.x = rover.x % #GROUND + 1 end
  if btnp(KEY_RETURN) then
    tracks.forget(rover.seen)
    rover.cruising = true
  end
  if rover.cruising and cnt() % 4 == 0 then
    rover.x = rover.x % #GROUND + 1
    if tracks.changed(rover.seen, ground(rover.x)) then rover.cruising = false end
  end
  cls()
  print(GROUND, 0, 16)
  print("R", rover.x - 1, 15)
  if rover.cruising then print("CRUISING", 1, 1) end
end
