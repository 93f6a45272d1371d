-- Walking from place to place.
local places = require("places")
local here, x = places.lane, 3

local function enter(place, door)
  here = place
  if place.doors[door] then
    x = place.doors[door].x
  end
end

function update()
  if btnp(KEY_E) then enter(places[here.exit.to], here.exit.door) end
  cls()
  print(here.title, 0, 0)
  print("@", x, 15)
end
