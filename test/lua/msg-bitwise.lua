-- Bit operations need numbers with an integer value.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local half, none, box = 0.5, nil, { mask = 1.25, list = {}, text = "x" }
try(function() local a; return a & 1 end)
try(function() local a = {}; return 1 | a end)
try(function() return none ~ 1 end)
try(function() return ~none end)
try(function() return flags << 1 end)
try(function() return 1 >> box.list end)
try(function() return true & 1 end)
try(function() local a = 1.5; return a & 1 end)
try(function() local a = 1.5; return 1 | a end)
try(function() return half << 1 end)
try(function() return ~half end)
try(function() return box.mask ~ 3 end)
try(function() return 2 ^ 63 | 0 end)
try(function() return 2 ^ 62 | 0, -(2 ^ 63) | 0 end)
try(function() return math.huge >> 1 end)
try(function() return 0 / 0 & 1 end)
try(function() return 3.0 & 6.0, 1 << 2.0, ~0.0 end)
try(function() return "3" & 6 end)
try(function() return box.text & 1 end)
try(function() return "1.5" | 1 end)
try(function() local w = 7; return w / 2 & 1 end)
try(function() local w = 8; return w / 2 & 7 end)
