-- Stamps for a map editor.
local Stamp = {}

function Stamp.new(name, rows)
  local self = {}
  function self:getName() return name end
  function self:draw(x, y)
    for i, row in ipairs(rows) do print(row, x, y + i) end
  end
  return self
end

local stamps = { Stamp.new("HUT", { "/\\", "[]" }), Stamp.new("WELL", { "()" }) }
local listing = false

function update()
  if btnp(KEY_D) then listing = not listing end
  cls()
  for i, stamp in ipairs(stamps) do
    stamp:draw(i * 4, 10)
    if listing then
      print(string.format("%2d. %s", i, stamp:getName()), 0, i)
    end
  end
end
