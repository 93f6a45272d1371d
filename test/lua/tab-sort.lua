-- Sorting, with Lua's order for equal elements and its errors.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function sorted(t, order) table.sort(t, order); return table.concat(t, " ") end
say(sorted({ 10, 9, 2, 1, 100, -3 }), "|", sorted({ "10", "9", "b", "B", "", "a" }))
say(sorted({ 2.5, 1, 3.0, -1e300, math.maxinteger, 2 ^ 63, math.mininteger }), sorted({}), sorted({ 1 }))
say(sorted({ 3, 1, 2 }, function(a, b) return a > b end), sorted({ 3, 1, 2 }, function(a, b) return a < b and 0 or nil end))
say(sorted({ 1, -1, 0 }, math.ult))
local units = {}
for i = 1, 30 do units[i] = { id = i, row = i * 7 % 4 } end
local comparisons = 0
table.sort(units, function(a, b) comparisons = comparisons + 1; return a.row < b.row end)
for _, unit in ipairs(units) do io.write(unit.id, " ") end
say(comparisons)
local Version = { __lt = function(a, b) return a.n < b.n end }
local versions = {}
for i, n in ipairs({ 5, 2, 8, 1 }) do versions[i] = setmetatable({ n = n }, Version) end
table.sort(versions)
say(versions[1].n, versions[4].n)
try(function() table.sort({ 1, "2" }) end)
try(function() table.sort({ {}, {} }) end)
try(function() table.sort({ 1, 2, 3, 4, 5 }, function() return true end) end)
try(function() table.sort({ {}, { z = 1 } }, function(a, b) return a.z < b.z end) end)
local many, seed = {}, 1
for i = 1, 2000 do seed = seed * 75 % 65537; many[i] = seed end
table.sort(many)
say(many[1], many[1000], many[2000])
