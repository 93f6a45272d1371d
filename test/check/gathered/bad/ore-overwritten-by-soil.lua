-- Dig down through a hill for coal and tin.
local W, H = 30, 16
local Soil = { look = ".", worth = 0 }
local Coal = { look = "c", worth = 1 }
local Tin = { look = "t", worth = 4 }
local Air = { look = " ", worth = 0 }

local function new_hill()
  local cells = {}
  for y = 1, H do
    cells[y] = {}
    for x = 1, W do
      local roll = rnd(100)
      cells[y][x] = Soil
      if roll < 12 then cells[y][x] = Coal end
      if roll < 4 then cells[y][x] = Tin end
      cells[y][x] = Soil -- BUG
    end
  end
  return cells
end

local hill
local miner = { x = 15, y = 1, pay = 0 }

function init() hill = new_hill() end

function update()
  if btnp(KEY_LEFT) then miner.x = max(1, miner.x - 1) end
  if btnp(KEY_RIGHT) then miner.x = min(W, miner.x + 1) end
  if btnp(KEY_DOWN) then miner.y = min(H, miner.y + 1) end
  miner.pay = miner.pay + hill[miner.y][miner.x].worth
  hill[miner.y][miner.x] = Air
  cls()
  for y, row in ipairs(hill) do
    for x, cell in ipairs(row) do print(cell.look, x + 4, y + 6) end
  end
  print("M", miner.x + 4, miner.y + 6)
  print("PAY " .. miner.pay, 1, 1)
end
