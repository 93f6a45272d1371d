-- What a diver wears, from head to foot.
local slots = { { name = "FINS", order = 3 }, { name = "MASK", order = 1 }, { name = "TANK", order = 2 } }
local rows = {}

local function refresh()
  rows = {}
  for _, slot in ipairs(slots) do
    table.insert(rows, slot.order, "* " .. slot.name) -- BUG
  end
end

function update()
  if btnp(KEY_I) then refresh() end
  cls()
  for y, row in ipairs(rows) do print(row, 2, y) end
end
