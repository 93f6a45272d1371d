-- A toy painter. Some toys take paint on only some of their parts.
local TOYS = require("toys")

local toy, paint = 1, 12

local function draw_toy(t, x, y)
  for i, part in ipairs(t.parts) do
    if not t.takes_paint or t.takes_paint[i] then
      ink(paint)
    else
      ink(COLOR_LIGHT_GRAY)
    end
    print(part, x, y + i)
  end
end

function update()
  if btnp(KEY_RIGHT) then toy = toy % #TOYS + 1 end
  if btnp(KEY_SPACE) then paint = paint % 15 + 1 end
  cls()
  ink(COLOR_WHITE)
  print(TOYS[toy].name, 2, 2)
  draw_toy(TOYS[toy], 18, 12)
end
