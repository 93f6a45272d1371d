-- Floors of a tower, with an arena on top.
FLOOR, ARENA = 1, 2
Map = {}
Map.__index = Map

function Map.create(kind)
  local self = setmetatable({ kind = kind }, Map)
  if kind == FLOOR then
    self.lamps = { rnd(20), 20 + rnd(20) }
  else
    self.boss = { x = 30 }
  end
  return self
end

function draw_lights()
  for _, x in ipairs(map.lamps) do print("*", x, 3) end
end

function init() storey, map = 1, Map.create(FLOOR) end

function update()
  if btnp(KEY_N) and storey < 4 then
    storey = storey + 1
    map = Map.create(storey == 4 and ARENA or FLOOR)
  end
  cls()
  if map.kind == ARENA then print("B", map.boss.x, 20) end
  if storey > 0 then draw_lights() end -- BUG
end
