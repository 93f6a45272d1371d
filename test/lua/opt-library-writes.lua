-- Trap: library functions put values into tables and variables that no assignment names.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local whole = { 1, 2, 3 }
local function sum() local s = 0; for i = 1, #whole do s = s + whole[i] end return s end
say(sum())
table.insert(whole, 2, 1.0)
say(sum())
table.move({ "7", 8 }, 1, 2, 1, whole)
say(sum(), type(whole[1]))
rawset(whole, 5, 0.5)
say(sum())
local push = table.insert
pcall(push, whole, {})
try(sum)
local items = { { n = 2 }, { n = 1 } }
table.sort(items, function(a, b) a.n, b.n = a.n * 1.0, b.n * 1.0; return a.n < b.n end)
say(items[1].n)
select(2, table.unpack(items)).n = "unpacked"
table.remove(items, 1).n = nil
say(items[1].n)
local stats = { hp = 1 }
select(2, pcall(error, stats)).hp = 2.0
say(stats.hp)
coroutine.wrap(function(s) s.hp = 3 end)(stats)
say(stats.hp)
assert(stats).hp = 4.0
say(stats.hp)
getmetatable(setmetatable({}, stats)).hp = "five"
say(stats.hp)
setmetatable({}, { __newindex = stats }).hp = 6
xpcall(error, function(s) s.hp = s.hp / 1 end, stats)
say(stats.hp, (("hp"):gsub("%a+", stats)))
