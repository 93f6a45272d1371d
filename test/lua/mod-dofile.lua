-- dofile runs a file each time, and gives all its results.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
say(dofile("modules/several.lua"))
say(dofile("modules/several.lua"))
say((dofile("./modules/several.lua")), several_runs)
say(select("#", dofile("modules/silent.lua")), silent_loads)
local one, two = dofile("modules/counter.lua"), dofile("modules/counter.lua")
say(one == two, one.add(1), two.add(2.0), one.add(1), one.name, counter_loads)
say(require("modules.counter").count, counter_loads)
local made = {}
for i = 1, 3 do made[i] = dofile("modules/private.lua"); made[i].hidden = i end
say(made[1].reveal(), made[3].reveal())
for _ = 1, 3 do say(pcall(function() return dofile("modules/failing.lua") end)) end
local ok, err = pcall(dofile, "modules/absent.lua")
say(ok, err:match("cannot open modules/absent.lua"))
local step = coroutine.wrap(function() return dofile("modules/pausing.lua") end)
say(step())
say(step("reply"))
do
  local dofile = function(name) return "not a file: " .. name end
  say(dofile("modules/unheard-of.lua"))
end
