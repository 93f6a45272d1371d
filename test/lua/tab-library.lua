-- insert, remove, concat, unpack, pack and move, at their edges.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local t = {}
table.insert(t, "b"); table.insert(t, 1, "a"); table.insert(t, 3, "c"); table.insert(t, #t + 1.0, "d")
table.insert(t, nil)
say(#t, table.concat(t), table.concat(t, ", ", 2), table.concat(t, "-", 2, 3), table.concat(t, "-", 3, 2) == "")
say(table.remove(t), table.remove(t, 1), table.remove(t, #t + 1), #t)
say(table.remove({}), table.remove({}, 0), table.remove({ [0] = "zero" }), select("#", table.remove({})))
try(function() table.remove(t, 7) end)
try(function() table.insert(t, 0, "x") end)
try(function() table.insert(t, 1, 2, 3) end)
try(function() table.concat(t, "", 1, 5) end)
say(table.concat({ 1, 2.0, -0.0, 1e15, 1 << 62, "x" }, " "), table.concat({ 1, 2 }, 0))
say(table.unpack({ 1, 2, 3 }, 2)); say(table.unpack({ [0] = 0, 1 }, -1, 2)); say(table.unpack({ 1 }, 3, 2))
try(function() table.unpack({}, 1, 1e8) end)
local packed = table.pack(nil, 2, nil)
say(packed.n, packed[2], table.pack().n, table.unpack(packed, 1, packed.n))
say(table.concat(table.move({ 1, 2, 3, 4, 5 }, 1, 3, 3), ""), table.concat(table.move({ 1, 2, 3, 4, 5 }, 3, 5, 1), ""))
say(table.concat(table.move({ 1, 2 }, 1, 2, 2, { 9 }), ""), table.move({ 1, 2 }, 1, 2, 0)[0], #table.move({}, 1, 0, 5))
local store = { 3, 1, 2 }
local proxy = setmetatable({}, { __index = store, __newindex = store, __len = function() return #store end })
table.insert(proxy, 0); table.sort(proxy)
say(table.remove(proxy, 1), table.concat(proxy, "+"), rawlen(proxy), table.unpack(proxy))
local long = {}
for i = 1, 5000 do long[i] = i end
say(select("#", table.unpack(long)), math.max(table.unpack(long)), #{ table.unpack(long) })
