-- Trap: a test on a value stops holding once something else has run.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local target = { hp = 1 }
local function forget() target = nil end
try(function() if target then forget(); return target.hp end end)
local state = { count = 1 }
local alias = state
try(function() if state.count then alias.count = nil; return state.count + 1 end end)
local value = 1
local function spoil() value = {} end
try(function() if type(value) == "number" then spoil(); return value + 1 end end)
local function describe(v)
  if type(v) == "number" then return v + 1 elseif type(v) == "string" then return #v
  elseif not v then return v elseif type(v) ~= "table" then return type(v) end
  return v.n
end
say(describe(1), describe(1.0), describe("ab"), describe(nil), describe(false), describe(true), describe({ n = 2.0 }), describe(say))
local function present(v) if v ~= nil then return v and "true" or "false" end return "nil" end
say(present(false), present(nil), present(0))
local function equals_one(v) if v == 1 then return v end return "other" end
say(equals_one(1), equals_one(1.0), equals_one("1"))
local function either(a, b) if a or b then return a + 1 end end
try(either, 1); try(either, nil, 1)
try(function()
  local n = 3
  if n then for _ = 1, 2 do io.write(n + 1, " "); n = nil end end
end)
local function bounded(i) if i >= 1 and i <= 3 then return ({ "a", "b", "c" })[i] .. "!" end end
try(bounded, 2); try(bounded, 2.5)
try(function()
  local type = function() return "number" end
  local v = {}
  if type(v) == "number" then return v * 2 end
end)
