-- Trap: grids have edges, shared rows, ragged rows and cells of another type.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function grid(w, h, fill)
  local rows = {}
  for y = 0, h - 1 do
    rows[y] = {}
    for x = 0, w - 1 do rows[y][x] = fill end
  end
  return rows
end
local cells, heat = grid(4, 3, 0), grid(2, 2, 0.0)
cells[1][1], cells[0][3], cells[2][0] = 1, 1, 1
local function neighbours(x, y)
  local n = 0
  for dy = -1, 1 do for dx = -1, 1 do n = n + (cells[y + dy] and cells[y + dy][x + dx] or 0) end end
  return n
end
say(neighbours(0, 0), neighbours(2, 1), neighbours(3, 2), neighbours(-1, 3), #cells, #cells[0], heat[1][1], cells[0][0])
try(function() return cells[3][0] end)
try(function() local y = -1; cells[y][0] = 1 end)
try(function() return cells[0][4] + 1 end)
cells[0][-1], cells[1][4] = 5, 7
say(neighbours(0, 0), neighbours(3, 1), #cells[1])
cells[2] = cells[1]
cells[2][2] = "wall"
say(cells[1][2], cells[1.0][4 / 2], cells[1][2.5])
cells[0], cells[1] = cells[1], cells[0]
say(cells[0][2], cells[1][-1])
local flat, WIDTH = {}, 4
for i = 0, 11 do flat[i] = i end
local function cell(x, y) return flat[y * WIDTH + x] end
say(cell(1, 2), cell(-1, 0), cell(0, 3), cell(1, 0.5), cell(0.5, 0))
