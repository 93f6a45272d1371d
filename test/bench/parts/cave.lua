
-- A cave that is grown from noise and can be dug.
do
  local cells, dug = {}, 0

  local function walls_around(x, y)
    local count = 0
    for dy = -1, 1 do
      for dx = -1, 1 do
        local row = cells[y + dy]
        count = count + (row and row[x + dx] or 1)
      end
    end
    return count
  end

  local function start()
    for y = 1, 12 do
      cells[y] = {}
      for x = 1, 20 do cells[y][x] = rnd(100) < 40 + NN % 10 and 1 or 0 end
    end
    for y = 1, 12 do
      for x = 1, 20 do cells[y][x] = walls_around(x, y) >= 5 and 1 or 0 end
    end
  end

  local function update_cave()
    local x, y = mousex() - 9, mousey() - 4
    if mousebutton(1) and cells[y] and cells[y][x] == 1 then
      cells[y][x], dug = 0, dug + 1
      sound(200 + dug * 10, 30)
    end
    for row, line in ipairs(cells) do
      for column, cell in ipairs(line) do
        ink(cell == 1 and COLOR_BROWN or COLOR_DARK_GRAY)
        print(cell == 1 and "#" or ".", column + 9, row + 4)
      end
    end
    centred(string.format("CAVE NN: %d DUG", dug), 20)
  end

  table.insert(scenes, { start = start, update = update_cave })
end
