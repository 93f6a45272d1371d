-- A key that is tried on anything.
local kinds, message = {}, ""
local function register(name, def) kinds[name] = def end

register("wall", { look = "#" })
register("chest", { look = "=", on_key = function() return "CLICK" end })
register("gate", { look = "H", on_key = function() return "CREAK" end })

local row = { "wall", "chest", "gate", "statue" }
local at = 1

local function use_key(name)
  local on_key = kinds[name].on_key -- BUG
  if not on_key then return "NOTHING" end
  return on_key()
end

function update()
  if btnp(KEY_RIGHT) and at < #row then at = at + 1 end
  if btnp(KEY_LEFT) and at > 1 then at = at - 1 end
  if btnp(KEY_K) then message = use_key(row[at]) end
  cls()
  for i, name in ipairs(row) do print(kinds[name] and kinds[name].look or "?", i, 4) end
  print("^" .. message, at, 5)
end
