-- The rules of runner. Nothing here draws or reads keys: the cart calls step ten times a second.

local World = {}

local WIDTH, HEIGHT = 32, 20
local EMPTY, BRICK, STONE, LADDER, ROPE, GOLD, HIDDEN_LADDER, HOLE = " ", "#", "=", "H", "-", "$", "E", "o"
local HOLE_STEPS, TRAPPED_STEPS, BURIED_STEPS = 50, 28, 30
local MOVES = { { dx = -1, dy = 0 }, { dx = 1, dy = 0 }, { dx = 0, dy = -1 }, { dx = 0, dy = 1 } }

World.WIDTH, World.HEIGHT = WIDTH, HEIGHT

local function cell_of(x, y)
  return y * WIDTH + x + 1
end

function World.tile(world, x, y)
  if x < 0 or x >= WIDTH or y < 0 or y >= HEIGHT then return STONE end
  return world.tiles[cell_of(x, y)]
end
local tile = World.tile

-- Builds a world from a level's text; see levels.lua.
function World.new(text)
  local world = { tiles = {}, guards = {}, holes = {}, runner = { x = 0, y = 0 }, gold_left = 0, steps = 0 }
  local y = 0
  for row in text:gmatch("|(.-)|") do
    for x = 0, WIDTH - 1 do
      local symbol = row:sub(x + 1, x + 1)
      if symbol == "R" then world.runner = { x = x, y = y } end
      if symbol == "G" then
        table.insert(world.guards, { x = x, y = y, home_x = x, home_y = y, trapped = 0, buried = 0 })
      end
      if symbol == GOLD then world.gold_left = world.gold_left + 1 end
      world.tiles[cell_of(x, y)] = (symbol == "R" or symbol == "G") and EMPTY or symbol
    end
    y = y + 1
  end
  return world
end

local function guard_at(world, x, y)
  for _, guard in ipairs(world.guards) do
    if guard.x == x and guard.y == y and guard.buried == 0 then return guard end
  end
  return nil
end

-- `hole_is_solid` gives a guard's view of things: guards do not see holes, which is why they fall in.
local function is_solid(symbol, hole_is_solid)
  return symbol == BRICK or symbol == STONE or (hole_is_solid and symbol == HOLE)
end

local function has_footing(world, x, y, hole_is_solid)
  local here, below = tile(world, x, y), tile(world, x, y + 1)
  return here == LADDER or here == ROPE or below == LADDER or is_solid(below, hole_is_solid)
end

local function can_move(world, x, y, dx, dy, hole_is_solid)
  if dy < 0 and tile(world, x, y) ~= LADDER then return false end
  return not is_solid(tile(world, x + dx, y + dy), hole_is_solid)
end

local function is_falling(world, actor)
  return not has_footing(world, actor.x, actor.y, false) and not guard_at(world, actor.x, actor.y + 1)
end

-- A breadth-first search for the first move toward the runner, or toward the nearest place to the runner.
local function chase(world, guard)
  local runner = world.runner
  local queue, first_move = { cell_of(guard.x, guard.y) }, { [cell_of(guard.x, guard.y)] = 0 }
  local best_move, best_distance = 0, WIDTH + 4 * HEIGHT
  for _, cell in ipairs(queue) do -- the queue grows as we go
    local x, y = (cell - 1) % WIDTH, (cell - 1) // WIDTH
    local distance = abs(x - runner.x) + 4 * abs(y - runner.y)
    if distance < best_distance then best_move, best_distance = first_move[cell], distance end
    if distance == 0 then break end
    local is_free = cell == queue[1] or has_footing(world, x, y, true)
    for i, move in ipairs(MOVES) do
      local to = cell_of(x + move.dx, y + move.dy)
      if not first_move[to] and (is_free or move.dy > 0) and can_move(world, x, y, move.dx, move.dy, true) then
        first_move[to] = cell == queue[1] and i or first_move[cell]
        queue[#queue + 1] = to
      end
    end
  end
  return MOVES[best_move]
end

local function move_guard(world, guard, dx, dy)
  local x, y = guard.x + dx, guard.y + dy
  if guard_at(world, x, y) or is_solid(tile(world, x, y), false) then return false end
  guard.x, guard.y = x, y
  if tile(world, x, y) == HOLE then guard.trapped = TRAPPED_STEPS end
  return true
end

local function step_guard(world, guard, is_turn)
  if guard.buried > 0 then
    if guard.buried > 1 or not guard_at(world, guard.x, guard.y) then guard.buried = guard.buried - 1 end
  elseif guard.trapped > 1 then
    guard.trapped = guard.trapped - 1
  elseif guard.trapped == 1 then
    local toward = world.runner.x < guard.x and -1 or 1
    guard.trapped = 0
    if not move_guard(world, guard, toward, -1) and not move_guard(world, guard, -toward, -1) then guard.trapped = 1 end
  elseif is_falling(world, guard) then
    move_guard(world, guard, 0, 1)
  elseif is_turn then
    local move = chase(world, guard)
    if move then move_guard(world, guard, move.dx, move.dy) end
  end
end

local function dig(world, x, y)
  local above = tile(world, x, y - 1)
  local is_clear = above == EMPTY or above == ROPE or above == HOLE or above == HIDDEN_LADDER
  if tile(world, x, y) ~= BRICK or not is_clear or guard_at(world, x, y - 1) then return false end
  world.tiles[cell_of(x, y)] = HOLE
  table.insert(world.holes, { x = x, y = y, steps_left = HOLE_STEPS })
  return true
end

local function take_gold(world, events)
  world.tiles[cell_of(world.runner.x, world.runner.y)] = EMPTY
  world.gold_left = world.gold_left - 1
  table.insert(events, "gold")
  if world.gold_left > 0 then return end
  for cell, symbol in ipairs(world.tiles) do
    if symbol == HIDDEN_LADDER then world.tiles[cell] = LADDER end
  end
  table.insert(events, "open")
end

local function step_runner(world, action, events)
  local runner = world.runner
  if is_falling(world, runner) then
    runner.y = runner.y + 1
  elseif action.dig ~= 0 and dig(world, runner.x + action.dig, runner.y + 1) then
    table.insert(events, "dig")
  elseif action.dy ~= 0 and can_move(world, runner.x, runner.y, 0, action.dy, false) then
    runner.y = runner.y + action.dy
  elseif can_move(world, runner.x, runner.y, action.dx, 0, false) then
    runner.x = runner.x + action.dx
  end
  if tile(world, runner.x, runner.y) == GOLD then take_gold(world, events) end
end

local function close_holes(world, events)
  for i = #world.holes, 1, -1 do
    local hole = world.holes[i]
    hole.steps_left = hole.steps_left - 1
    if hole.steps_left == 0 then
      table.remove(world.holes, i)
      world.tiles[cell_of(hole.x, hole.y)] = BRICK
      local guard = guard_at(world, hole.x, hole.y)
      if guard then
        guard.x, guard.y, guard.trapped, guard.buried = guard.home_x, guard.home_y, 0, BURIED_STEPS
        table.insert(events, "bury")
      end
    end
  end
end

local function is_caught(world)
  local runner = world.runner
  return guard_at(world, runner.x, runner.y) ~= nil or tile(world, runner.x, runner.y) == BRICK
end

-- Plays one step of an action, { dx, dy, dig }, each -1, 0 or 1.
-- Returns what happened, as a list of "dig", "gold", "open", "bury", "caught" and "escaped".
function World.step(world, action)
  local events = {}
  world.steps = world.steps + 1
  step_runner(world, action, events)
  if not is_caught(world) then -- asked before the guards move too, so that nobody swaps places
    for i, guard in ipairs(world.guards) do step_guard(world, guard, (world.steps + i) % 2 == 0) end
    close_holes(world, events)
  end
  if is_caught(world) then
    table.insert(events, "caught")
  elseif world.gold_left == 0 and world.runner.y == 0 then
    table.insert(events, "escaped")
  end
  return events
end

return World
