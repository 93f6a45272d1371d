-- Physics as games write it: positions and speeds start as integers, become floats, and are reset to integers.
local WIDTH, HEIGHT, CELL, GRAVITY = 320, 240, 16, 0.15
local COLUMNS = WIDTH // CELL
local marbles, pegs, bins, sparks = {}, {}, {}, {}
local bounces = 0

local function clamp(value, low, high) return math.max(low, math.min(high, value)) end

local function drop(marble, turn)
  marble.x, marble.y = 20 + turn * 37 % (WIDTH - 40), 0
  marble.vx, marble.vy = turn % 5 - 2, 0
end

for id = 1, 220 do
  marbles[id] = { radius = 2 + id % 3, mass = id % 4 == 0 and 2.5 or 1 }
  drop(marbles[id], id)
  marbles[id].y = id % 50
end
for row = 1, 6 do
  for column = 1, 9 do pegs[#pegs + 1] = { x = column * 32 + row % 2 * 16 - 8, y = 40 + row * 28, radius = 4 } end
end
for bin = 1, 10 do bins[bin] = 0 end

local function cell_of(body)
  return math.floor(clamp(body.y, 0, HEIGHT - 1) / CELL) * COLUMNS + math.floor(clamp(body.x, 0, WIDTH - 1) / CELL)
end

local function contact(a, b)
  local dx, dy, reach = b.x - a.x, b.y - a.y, a.radius + b.radius
  local squared = dx * dx + dy * dy
  if squared >= reach * reach then return nil end
  if squared == 0 then return reach, 1, 0 end
  local distance = math.sqrt(squared)
  return reach - distance, dx / distance, dy / distance
end

local function collide(a, b)
  local depth, nx, ny = contact(a, b)
  if not depth then return end
  local share = b.mass / (a.mass + b.mass)
  a.x, a.y = a.x - nx * depth * share, a.y - ny * depth * share
  b.x, b.y = b.x + nx * depth * (1 - share), b.y + ny * depth * (1 - share)
  local closing = (a.vx - b.vx) * nx + (a.vy - b.vy) * ny
  if closing > 0 then
    a.vx, a.vy = a.vx - 1.8 * closing * share * nx, a.vy - 1.8 * closing * share * ny
    b.vx, b.vy = b.vx + 1.8 * closing * (1 - share) * nx, b.vy + 1.8 * closing * (1 - share) * ny
  end
end

local function hit_peg(marble, peg)
  local depth, nx, ny = contact(peg, marble)
  if not depth then return end
  local along = marble.vx * nx + marble.vy * ny
  marble.x, marble.y = marble.x + nx * depth, marble.y + ny * depth
  marble.vx, marble.vy = marble.vx - 1.6 * along * nx, marble.vy - 1.6 * along * ny
  bounces = bounces + 1
  for side = -1, 1 do sparks[#sparks + 1] = { x = peg.x, y = peg.y, vx = side, vy = -1, life = 20 } end
end

for frame = 1, 900 do
  local cells = {}
  for id, marble in ipairs(marbles) do
    marble.vy = math.min(marble.vy + GRAVITY, 4)
    marble.x, marble.y = marble.x + marble.vx, marble.y + marble.vy
    if marble.x < 0 then marble.x, marble.vx = 0, -marble.vx end
    if marble.x > WIDTH then marble.x, marble.vx = WIDTH, -marble.vx end
    if marble.y > HEIGHT then
      local bin = clamp(marble.x // 32 + 1, 1, #bins)
      bins[bin] = bins[bin] + marble.mass
      drop(marble, frame + id)
    end
    for _, peg in ipairs(pegs) do
      if math.abs(peg.y - marble.y) < 8 then hit_peg(marble, peg) end
    end
    local cell = cell_of(marble)
    for offset = -COLUMNS, COLUMNS, COLUMNS do
      for near = cell + offset - 1, cell + offset + 1 do
        local others = cells[near]
        if others then
          for i = 1, #others do collide(marble, others[i]) end
        end
      end
    end
    cells[cell] = cells[cell] or {}
    table.insert(cells[cell], marble)
  end
  for i = #sparks, 1, -1 do
    local spark = sparks[i]
    spark.x, spark.y, spark.vy, spark.life = spark.x + spark.vx, spark.y + spark.vy, spark.vy + GRAVITY, spark.life - 1
    if spark.life == 0 then sparks[i] = sparks[#sparks]; sparks[#sparks] = nil end
  end
end
io.write("marbles ", bounces, " ", #sparks, " ", table.concat(bins, ","), "\n")
