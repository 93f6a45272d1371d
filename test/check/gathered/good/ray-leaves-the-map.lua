-- A torch lights a cave.
W, H = 30, 20
cave = {}
px, py = 15, 10

function init()
  for x = 1, W do
    cave[x] = {}
    for y = 1, H do cave[x][y] = { seen = false } end
  end
end

function shine(dx, dy)
  for step = 1, 4 do
    local cell = (cave[px + dx * step] or {})[py + dy * step]
    if not cell then break end
    cell.seen = true
    print(".", px + dx * step, py + dy * step)
  end
end

function update()
  if cnt() % 4 == 0 then
    if btn(KEY_LEFT) then px = max(1, px - 1) end
    if btn(KEY_RIGHT) then px = min(W, px + 1) end
    if btn(KEY_UP) then py = max(1, py - 1) end
    if btn(KEY_DOWN) then py = min(H, py + 1) end
  end
  shine(1, 0) shine(-1, 0) shine(0, 1) shine(0, -1)
  print("@", px, py)
end
