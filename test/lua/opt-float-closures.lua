-- Trap: a captured variable changes subtype behind its owner's back.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local speed = 1
local function slow() speed = speed / 2 end
local function reset() speed = 1 end
say(speed); slow(); say(speed * 2); reset(); say(speed * 2)
local function accumulator(sum) return function(n) sum = sum + n; return sum end end
local whole, real = accumulator(0), accumulator(0.0)
say(whole(1), real(1), whole(1.0), whole(1))
local level = 0
local hooks = { function() level = level + 1 end, function() level = level * 1.0 end, function() level = level .. "" end }
for _, hook in ipairs(hooks) do
  level = 5
  hook()
  say(level, level + 1, math.type(level))
end
local depth = 2
local watcher = setmetatable({}, { __index = function() depth = 2.0 end })
depth = 3
local _ = watcher.anything
say(depth)
depth = 4
table.sort({ 2, 1 }, function(a, b) depth = 4.0; return a < b end)
say(depth)
local resume = coroutine.wrap(function() depth = 6; coroutine.yield(); say(depth // 1) end)
resume(); depth = 6.0; resume()
depth = 7
pcall(function() depth = 7.0; error("stop") end)
say(depth)
