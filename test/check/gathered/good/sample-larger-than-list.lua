-- Chests hold three things from those found at their depth.
local LOOT = {
  { name = "ROPE", deepest = 3 }, { name = "BREAD", deepest = 1 }, { name = "TORCH", deepest = 2 },
  { name = "RUBY", deepest = 3 },
}
local depth, chest = 1, {}

local function fill()
  local pool = {}
  for _, thing in ipairs(LOOT) do
    if depth <= thing.deepest then pool[#pool + 1] = thing end
  end
  chest = {}
  for i = 1, min(3, #pool) do
    chest[i] = table.remove(pool, math.random(#pool)).name
  end
end

function update()
  if btnp(KEY_DOWN) then depth = min(3, depth + 1) end
  if btnp(KEY_UP) then depth = max(1, depth - 1) end
  if btnp(KEY_RETURN) then fill() end
  cls()
  print(depth .. ": " .. table.concat(chest, " "), 0, 0)
end
