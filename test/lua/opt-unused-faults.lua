-- Trap: code whose result nobody uses still fails, runs metamethods, and keeps its order.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local box, none = { n = 1 }, nil
try(function() local _ = none.x end)
try(function() local unused = box.missing.x; return "survived" end)
try(function() local _ = box.n + box.missing end)
try(function() local _ = box.n // 0 end)
try(function() local _ = box.n < "2" end)
try(function() local _ = { box.missing.x } end)
try(function() if none.x then end end)
try(function() local _ = 1, none.x end)
try(function() return none.x and false end)
local function ignores() return "ignored" end
try(function() return ignores(#none) end)
local reads = 0
local counted = setmetatable({}, { __index = function() reads = reads + 1; return reads end })
local _ = counted.a
say(counted.a + counted.a, counted.a == counted.a, reads)
for _ = 1, 3 do local _ = counted.limit end
while counted.a < 12 do end
say(reads)
try(function() for _ = 1, 0 do local _ = none.x end return "loop never ran" end)
try(function() if false then return 1 // 0 end return false and none.x end)
local function loud(v) io.write("<", v, ">"); return v end
try(function() box.n = 2; box.n = box.n + none; box.n = 3 end)
try(function() missing(loud("argument first")) end)
try(function() box:missing(loud("argument first")) end)
try(function() none:method(loud("never")) end)
try(function() none.x = loud("value first") end)
try(function() return none + loud(1) end)
say(box.n)
