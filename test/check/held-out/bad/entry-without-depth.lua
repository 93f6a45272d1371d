-- Arrange a model railway scene. Things are drawn back to front.
local CATALOGUE = {
  { name = "HILL", look = "/^^\\", depth = 1 },
  { name = "HOUSE", look = "[n]", depth = 2 },
  { name = "ENGINE", look = "o=oT", depth = 4 },
  { name = "FENCE", look = "+++" }, -- BUG
  { name = "COW", look = "mo", depth = 3 },
}
local placed, pick, x = {}, 1, 18

local function draw_scene()
  local by_depth, deepest = {}, 0
  for _, piece in ipairs(placed) do
    if not by_depth[piece.depth] then by_depth[piece.depth] = {} end
    table.insert(by_depth[piece.depth], piece)
    deepest = max(deepest, piece.depth)
  end
  for depth = 1, deepest do
    for _, piece in ipairs(by_depth[depth] or {}) do print(piece.look, piece.x, 15) end
  end
end

function update()
  if btnp(KEY_TAB) then pick = pick % #CATALOGUE + 1 end
  if btnp(KEY_LEFT) then x = max(0, x - 1) end
  if btnp(KEY_RIGHT) then x = min(36, x + 1) end
  local item = CATALOGUE[pick]
  if btnp(KEY_SPACE) then
    placed[#placed + 1] = { look = item.look, depth = item.depth, x = x }
  end
  cls()
  print(item.name, 1, 1)
  print("v", x, 13)
  draw_scene()
end
