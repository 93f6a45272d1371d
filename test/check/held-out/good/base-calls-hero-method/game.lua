-- A tavern brawl. Those who can still fight are drawn in red when near.
local units = require("units")

local hero = units.Hero:new(3)
local thugs = { units.Thug:new(18), units.Thug:new(30) }

function update()
  if btn(KEY_RIGHT) then hero:step(1) end
  if btn(KEY_LEFT) then hero:step(-1) end
  cls()
  for _, thug in ipairs(thugs) do
    local near = abs(thug.x - hero.x) < 4
    if near and btnp(KEY_SPACE) and hero:can_fight() then thug:hurt() end
    ink(near and thug:can_fight() and COLOR_LIGHT_RED or COLOR_LIGHT_GRAY)
    print(thug.hp > 0 and "T" or "_", thug.x, 15)
    thug:recover()
  end
  ink(COLOR_WHITE)
  print("H", hero.x, 15)
end
