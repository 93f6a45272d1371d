-- A dock crane lifts what is in front of it.
local yard = require("yard")

local crane = { x = 5, facing = 1 }
local status = ""

local function grab()
  if crane.cargo then return "HOOK IS FULL" end
  if not yard.ahead(crane).liftable then return "CANNOT LIFT THAT" end -- BUG
  crane.cargo = yard.take(crane.x + crane.facing)
  return "LIFTED"
end

local function drop()
  if not crane.cargo or yard.ahead(crane) then return "CANNOT DROP" end
  yard.cells[crane.x + crane.facing], crane.cargo = crane.cargo, nil
  return "DROPPED"
end

function update()
  if btnp(KEY_LEFT) then crane.facing = -1 end
  if btnp(KEY_RIGHT) then crane.facing = 1 end
  if btnp(KEY_UP) and not yard.ahead(crane) then crane.x = crane.x + crane.facing end
  if btnp(KEY_SPACE) then status = grab() end
  if btnp(KEY_D) then status = drop() end
  cls()
  for x, thing in pairs(yard.cells) do print(thing.look, x, 12) end
  print(crane.facing > 0 and ">" or "<", crane.x, 12)
  print(status, 1, 1)
end
