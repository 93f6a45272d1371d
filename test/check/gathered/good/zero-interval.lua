-- Shoving a mine cart with a tool.
local TOOLS = { { name = "HAND" }, { name = "PICK", rest = 30 }, { name = "STICK", rest = 0 } }
local held, last, x = 1, 0, 0

local function shove(tool, waited)
  local rest = 20
  if (tool.rest or 0) > 0 then rest = tool.rest end
  x = (x + 4 * min(waited, rest) // rest) % 40
end

function update()
  if btnp(KEY_DOWN) then held = held % #TOOLS + 1 end
  if btnp(KEY_SPACE) then
    shove(TOOLS[held], cnt() - last)
    last = cnt()
  end
  cls()
  print(TOOLS[held].name, 0, 0)
  print("U", x, 20)
end
