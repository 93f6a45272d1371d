-- Trap: a global or a forward local is read before anything sets it.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function next_level() level = level + 1; return level end
say(level, speed, title, enemies, helper)
try(next_level)
try(function() return speed * 2 end)
try(function() return "[" .. title .. "]" end)
try(function() return #enemies end)
try(function() return enemies[1] end)
try(function() return helper(1) end)
try(function() return level > 0 end)
level, speed, title, enemies = 1, 2.0, "go", { 5 }
function helper(n) return n + level end
say(next_level(), speed * 2, title, enemies[1], helper(1))
level = nil
try(helper, 1)
for i = 1, 3 do say(previous); previous = i * 1.0 end
if #title > 5 then rare = 1 end
try(function() return rare + 1 end)
best = best or 0
cache = cache or {}
say(best, next(cache))
local later, amount
local function early() return later(amount) end
try(early)
function later(n) return n * 2 end
try(early)
amount = 4
try(early)
local function setup() first = 1; error("half way", 0); second = 2 end
try(setup)
try(function() return first + second end)
