-- Wiping the three save slots.
local slots = { "ADA 12%", "KIT 80%", "JO 45%" }
local options = {}

function options:wipe()
  for slot = 1, 2, 3 do -- BUG
    slots[slot] = "EMPTY"
  end
end

function update()
  if btnp(KEY_X) then options:wipe() end
  cls()
  for i, text in ipairs(slots) do print(i .. " " .. text, 4, i * 2) end
end
