-- A watchdog barks at strangers only.
local SIDES = require("sides")
local passers = {
  { name = "CAT", side = SIDES.HARMLESS },
  { name = "OWNER", side = SIDES.FAMILY },
  { name = "THIEF", side = SIDES.STRANGER },
}

local function target(own_side)
  for _, p in ipairs(passers) do
    if p.side ~= SIDES.HARMLES and p.side ~= own_side then return p end -- BUG
  end
end

function update()
  cls()
  local found = target(SIDES.FAMILY)
  print(found and "WOOF AT " .. found.name or "ZZZ", 3, 3)
end
