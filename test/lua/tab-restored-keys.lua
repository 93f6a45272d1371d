-- A helper takes each key out of a table and puts it back, during a traversal.
local cell = {}
for id = 1, 4 do cell[{ id = id }] = true end

local function move(body)
  cell[body] = nil
  cell[body] = true
end

local visits, total = 0, 0
for body in pairs(cell) do
  move(body)
  visits, total = visits + 1, total + body.id
  if visits > 20 then break end
end
io.write(visits, " ", total, "\n")
