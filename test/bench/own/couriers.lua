-- Grids: hilly terrain from smoothed noise, A* with a binary heap, and couriers who walk the paths in pixels.
local WIDTH, HEIGHT, TILE = 96, 64, 8
math.randomseed(12)

local function new_grid(value)
  local grid = {}
  for y = 1, HEIGHT do
    grid[y] = {}
    for x = 1, WIDTH do grid[y][x] = value end
  end
  return grid
end

local knots, terrain = new_grid(0.0), new_grid(0)
for y = 1, HEIGHT do
  for x = 1, WIDTH do knots[y][x] = math.random() end
end
local function lerp(a, b, t) return a + (b - a) * t end
local function noise(x, y)
  local cx, cy = math.floor(x), math.floor(y)
  local top, bottom = knots[cy + 1], knots[cy + 2]
  return lerp(lerp(top[cx + 1], top[cx + 2], x - cx), lerp(bottom[cx + 1], bottom[cx + 2], x - cx), y - cy)
end
for y = 1, HEIGHT do
  for x = 1, WIDTH do terrain[y][x] = 1 + math.floor((noise(x / 9, y / 9) * 0.7 + noise(x / 3, y / 3) * 0.3) ^ 2 * 12) end
end

local Heap = {}
Heap.__index = Heap
function Heap.new() return setmetatable({ items = {}, count = 0 }, Heap) end
function Heap:push(item)
  self.count = self.count + 1
  local items, at = self.items, self.count
  while at > 1 do
    local parent = math.floor(at / 2)
    if items[parent].rank <= item.rank then break end
    items[at], at = items[parent], parent
  end
  items[at] = item
end
function Heap:pop()
  local items = self.items
  local top, last = items[1], items[self.count]
  items[self.count], self.count = nil, self.count - 1
  local at = 1
  while at * 2 <= self.count do
    local child = at * 2
    if child < self.count and items[child + 1].rank < items[child].rank then child = child + 1 end
    if last.rank <= items[child].rank then break end
    items[at], at = items[child], child
  end
  if self.count > 0 then items[at] = last end
  return top
end

local STEPS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
local function find_path(from_x, from_y, to_x, to_y)
  local best, open = new_grid(math.huge), Heap.new()
  open:push({ x = from_x, y = from_y, cost = 0, rank = 0 })
  while open.count > 0 do
    local node = open:pop()
    if node.x == to_x and node.y == to_y then
      local path = {}
      while node do table.insert(path, node); node = node.parent end
      return path
    end
    for _, step in ipairs(STEPS) do
      local x, y = node.x + step[1], node.y + step[2]
      local ground = terrain[y] and terrain[y][x]
      if ground and node.cost + ground < best[y][x] then
        local cost = node.cost + ground
        best[y][x] = cost
        open:push({ x = x, y = y, cost = cost, rank = cost + math.abs(to_x - x) + math.abs(to_y - y), parent = node })
      end
    end
  end
end

local function tile_of(pixel) return math.floor(pixel / TILE) + 1 end
local couriers, wear, trips = {}, new_grid(0), 0
for i = 1, 40 do couriers[i] = { x = math.random(WIDTH * TILE) - 0.5, y = math.random(HEIGHT * TILE) - 0.5, path = {} } end
for _ = 1, 2600 do
  for _, courier in ipairs(couriers) do
    local x, y = tile_of(courier.x), tile_of(courier.y)
    if #courier.path == 0 then
      courier.path, trips = find_path(x, y, math.random(WIDTH), math.random(HEIGHT)), trips + 1
    end
    local target = courier.path[#courier.path]
    local dx, dy = (target.x - 0.5) * TILE - courier.x, (target.y - 0.5) * TILE - courier.y
    local distance, speed = math.sqrt(dx * dx + dy * dy), 2 / terrain[y][x]
    if distance <= speed then table.remove(courier.path)
    else courier.x, courier.y = courier.x + dx / distance * speed, courier.y + dy / distance * speed end
    wear[y][x] = wear[y][x] + 1
  end
end
local checksum = 0
for y = 1, HEIGHT do
  for x = 1, WIDTH do checksum = (checksum * 7 + wear[y][x]) % 999983 end
end
io.write("couriers ", trips, " ", checksum, "\n")
