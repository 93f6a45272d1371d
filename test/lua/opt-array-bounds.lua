-- Trap: a read past the end of a list of numbers is nil, never NaN or zero.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local heights, names, points = { 1.5, 2.5, 3.5 }, { "a", "b" }, { { x = 1 }, { x = 2 } }
local counts = { 1, 2, 3 }
try(function() local sum = 0; for i = 1, #heights do sum = sum + heights[i + 1] end return sum end)
try(function() for i = 1, #heights do heights[i] = heights[i - 1] * 2 end end)
try(function() for i = 0, #counts do if counts[i] > 1 then return i end end end)
try(function() return counts[4] & 1 end)
try(function() return -counts[4] end)
try(function() return names[1] .. names[3] end)
try(function() return #names[3] end)
try(function() local name = names[0]; return name:upper() end)
try(function() return points[#points + 1].x end)
try(function() local v = math.floor(heights[9]); return v end)
try(function() for _ = 1, counts[9] do end end)
try(function() local seen = {}; seen[counts[9]] = true end)
try(function() return counts[9] == nil, counts[9] == counts[8], heights[9] == heights[8], heights[9] or "none" end)
try(function()
  local list = { 1, 2, 3, 4 }
  for i = 1, #list do if list[i] % 2 == 0 then table.remove(list, i) end end
end)
try(function() local stack = { 1 }; return table.remove(stack) + table.remove(stack) end)
try(function()
  local list = { 1, 2 }
  local function clear() list[2] = nil end
  for i = 1, #list do clear(); io.write(list[i] + 1, " ") end
end)
