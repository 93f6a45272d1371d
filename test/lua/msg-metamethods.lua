-- Broken metamethods and protected metatables.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function with(mt) return setmetatable({}, mt) end
try(function() local t = with({ __index = 5 }); return t.x end)
try(function() local t = with({ __newindex = true }); t.x = 1 end)
try(function() local t = with({ __index = function(_, k) return k.a.b end }); return t.x end)
try(function() local t = with({}); t() end)
try(function() local t = with({ __add = 1 }); return t + 1 end)
try(function() local t = with({ __sub = say }); return t + 1 end)
try(function() local t = with({ __lt = say }); return t .. "x" end)
try(function() local s = tostring(with({ __tostring = function() return {} end })); return s end)
try(function() local t = with({ __metatable = "locked" }); setmetatable(t, {}) end)
say(getmetatable(with({ __metatable = "locked" })), getmetatable(with({ __metatable = false })))
try(function() local t <close> = with({}) end)
try(function() local n <close> = 1 end)
try(function() table.insert(with({ __len = function() return "many" end }), 1) end)
local loop = {}
setmetatable(loop, { __index = loop, __newindex = loop })
try(function() return loop.x end)
try(function() loop.x = 1 end)
local named = with({ __name = "Tile" })
try(function() return #named, named .. "" end)
try(function() named() end)
try(function() local s = ("x"):rep(named); return s end)
say((tostring(named):gsub("0x%x+", "address")))
