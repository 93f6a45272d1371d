local slots = { 0, 0, 0 }
local chosen = 1

local function store()
  local count = 0
  for _, wall in pairs(walls) do
    if wall then count = count + 1 end
  end
  slots[chosen] = count
end

function slotScreen()
  if btnp(KEY_DOWN) then chosen = chosen % #slots + 1 end
  if btnp(KEY_RETURN) then
    playeffect("done") -- BUG
    store()
    update = editScreen
  end
  cls()
  for i, count in ipairs(slots) do
    print((i == chosen and ">" or " ") .. "SLOT " .. i .. ": " .. count .. " WALLS", 8, 8 + i)
  end
end
