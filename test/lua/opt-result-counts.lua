-- Trap: no result, a nil result and several results are all different.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function count(...) return select("#", ...) end
local function nothing() end
local function bare() return end
local function one_nil() return nil end
local function varies(n)
  if n == 1 then return 1 elseif n == 2 then return 1, 2.0 elseif n == 3 then return nil, nil, nil end
end
say(count(nothing()), count(bare()), count(one_nil()), count((nothing())), count(nothing(), nothing()))
for n = 0, 3 do
  local a, b, c = varies(n)
  say(count(varies(n)), a, b, c, table.pack(varies(n)).n, count(0, varies(n)), count(pcall(varies, n)))
end
local function forwards(n) return varies(n) end
local function prefixes(n) return "p", varies(n) end
local function cuts(n) return (varies(n)) end
say(count(forwards(0)), count(forwards(3)), count(prefixes(0)), count(prefixes(2)), count(cuts(0)), count(cuts(2)))
local function pair(n) return n, n + 1 end
local function add(a, b) return a + (b or 100) end
local a, b = pair(add(pair(1)))
local c, d = add(pair(5), nil), pair(7)
say(a, b, c, d, add((pair(1))))
local function stale(flag) pair(50); if flag then return 1, 2 end return 1 end
local _, second = stale(true)
local _, missing = stale(false)
say(second, missing)
for _, f in ipairs({ nothing, one_nil, pair, math.modf, math.abs, string.byte }) do io.write(count(f(1)), " ") end
local function find(list, v) for i, item in ipairs(list) do if item == v then return i end end end
say(pcall(function() local text = tostring(find({}, 1)); return text end))
local list = { "a" }
say(pcall(function() table.insert(list, ("b"):gsub("b", "c")) end))
say(count(nothing() or varies(2)), count(true and nothing()))
