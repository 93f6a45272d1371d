-- Each turn every mushroom seeds another. Z takes a turn back.
local LIMIT = 12
local patch, by_id, next_id = {}, {}, 0
local history = {}

function sprout(x, y)
  if #patch >= LIMIT then return end
  next_id = next_id + 1
  local shroom = { id = next_id, x = x, y = y }
  patch[#patch + 1], by_id[next_id] = shroom, shroom
  return shroom
end

function take_turn()
  local made = {}
  for i = 1, #patch do
    local child = sprout(patch[i].x + rnd(7) - 3, patch[i].y + rnd(7) - 3)
    if child then table.insert(made, child.id) end
  end
  table.insert(history, made)
end

function undo()
  for _, id in ipairs(table.remove(history) or {}) do
    for i = #patch, 1, -1 do
      if patch[i] == by_id[id] then table.remove(patch, i) end
    end
    by_id[id] = nil
  end
end

function init() sprout(20, 15) end

function update()
  if btnp(KEY_SPACE) then take_turn() end
  if btnp(KEY_Z) then undo() end
  cls()
  print("TURN " .. #history, 1, 1)
  for _, shroom in ipairs(patch) do print("T", shroom.x, shroom.y) end
end
