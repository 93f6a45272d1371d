-- Dates in UTC, clocks, collectgarbage and debug.traceback.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
say(os.date("!%Y-%m-%d %H:%M:%S", 0), os.date("!%a %A %b %B %j %p %y %%", 951782400), os.date("!%c", 1700000000))
say(os.date("!%x %X %D %F %T %R %e %I %u %w", 1700000000))
local d = os.date("!*t", 1709210096)
say(d.year, d.month, d.day, d.hour, d.min, d.sec, d.wday, d.yday, d.isdst)
local noon = os.time({ year = 2020, month = 1, day = 15 })
say(os.time({ year = 2020, month = 1, day = 16, hour = 12, min = 1 }) - noon, math.type(noon), os.date("%Y-%m-%d %H", noon))
local spilled = { year = 2021, month = 14, day = -3, hour = 12, sec = 3600 }
os.time(spilled)
say(spilled.year, spilled.month, spilled.day, spilled.hour, spilled.yday)
say(os.difftime(noon + 5, noon), math.type(os.time()), math.type(os.clock()), type(os.date()))
try(function() os.time({ year = 2020, month = 1 }) end)
try(function() os.time({ year = 2020, month = 1.5, day = 1 }) end)
try(function() os.date("%Q") end)
say(collectgarbage(), collectgarbage("collect"), math.type(collectgarbage("count")), collectgarbage("isrunning"))
say(collectgarbage("stop"), collectgarbage("isrunning"), collectgarbage("restart"), type(collectgarbage("step")))
local function inner() local trace = debug.traceback("note"); return trace end
local function outer() local trace = inner(); return trace end
local trace = outer()
say(trace:match("^note\nstack traceback:\n") ~= nil, trace:match("debug%.lua:(%d+):.-debug%.lua:(%d+):.-debug%.lua:(%d+):"))
say(debug.traceback(d) == d, debug.traceback():match("^[^\n]*"))
local _, report = xpcall(function() local t; return t.x end, debug.traceback)
say(report:match("^[^\n]*\n[^\n]*"))
