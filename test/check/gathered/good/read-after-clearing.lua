-- Lantern posts, and what they are made of.
local blocks, recipes = {}, {}

local function register_post(name, def)
  local wood = def.wood
  def.wood = nil
  def.look = def.look or "!"
  blocks[#blocks + 1] = def
  recipes[#recipes + 1] = { result = name, top = "GLASS", base = wood, uses = #wood }
end

register_post("OAK POST", { wood = "OAK" })
register_post("PINE POST", { wood = "PINE", look = "|" })

local crafting = false
function update()
  if btnp(KEY_C) then crafting = not crafting end
  cls()
  for i, block in ipairs(blocks) do print(block.look, i * 2, 10) end
  if crafting then
    for i, r in ipairs(recipes) do print(r.result .. " = " .. r.top .. " + " .. r.base, 1, i) end
  end
end
