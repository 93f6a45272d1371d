-- Keys compare by raw equality, and a float with an integer value is that integer.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local t = {}
t[1], t[2.0], t["1"], t[1.5], t["1.5"], t[true], t["true"], t[false] = "a", "b", "c", "d", "e", "f", "g", "h"
say(t[1.0], t[2], t["1"], t[3 / 2], t["1.5"], t[true], t["true"], t[false], t["2"], t[nil], t[0 / 0], #t)
for _, key in ipairs({ 3.0, -0.0, 2 ^ 31, 2 ^ 53, -2 ^ 63, 2 ^ 63, 1e100, math.huge, 0.1 }) do
  local stored = next({ [key] = true })
  say(stored, math.type(stored))
end
local big = { [1 << 53] = "even", [(1 << 53) + 1] = "odd", [math.maxinteger] = "max", [math.mininteger] = "min" }
say(big[2 ^ 53], big[9007199254740993], big[2 ^ 63], big[math.maxinteger], big[-2 ^ 63], big[math.maxinteger + 1])
local wide = { [4294967295] = 1, [4294967296] = 2, [4294967297] = 3, [-4294967295] = 4 }
say(wide[1], wide[0], wide[2 ^ 32 - 1], wide[2 ^ 32], wide[(1 << 32) + 1], wide[1 - 2 ^ 32], #wide)
local a, b, co = {}, {}, coroutine.create(say)
local byref = { [a] = 1, [b] = 2, [say] = 3, [co] = 4, [math.floor] = 5 }
say(byref[a], byref[b], byref[{}], byref[say], byref[co], byref[math.floor], byref[try])
local named = { hp = 1, [""] = 2, ["\0"] = 3, ["\255"] = 4, ["$meta"] = 5, ["a b"] = 6 }
named["h" .. "p"] = named.hp + 10
say(named.hp, named[("x"):rep(0)], named[string.char(0)], named["\xff"], named["$" .. "meta"], named["a b"], getmetatable(named))
try(function() t[0 / 0] = nil end)
try(function() t[nil] = nil end)
try(rawset, t, 0 / 0, 1)
