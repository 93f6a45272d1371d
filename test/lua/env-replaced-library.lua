-- A cart may replace, wrap, extend or remove library functions.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function half(n) return math.floor(n / 2) end
local floor = math.floor
say(half(7))
math.floor = function(x) return "floor of " .. x end
say(half(7), floor(3.5))
math.floor = nil
try(half, 7)
function math.clamp(x, low, high) return math.max(low, math.min(high, x)) end
math.pi = 3
say(math.clamp(5.5, 1, 3), math.pi * 2)
function string.shout(s) return s:upper() .. "!" end
say(("hey"):shout())
string.upper = string.reverse
say(("hey"):shout(), string.upper("abc"))
local insert, inserted = table.insert, 0
function table.insert(...) inserted = inserted + 1; return insert(...) end
local list = {}
table.insert(list, "b"); table.insert(list, 1, "a")
say(inserted, table.concat(list))
local function walk() for i, v in ipairs(list) do io.write(i, v, " ") end say() end
walk()
ipairs = function(t) return function(_, i) if i > 1 then return i - 1, t[i - 1] end end, t, #t + 1 end
walk()
local plain = type
type = function(v) return plain(v) == "table" and v.kind or plain(v) end
say(type({ kind = "ship" }), type(list), type(1))
local methods = string
string = { len = function() return -1 end }
say(string.len("abc"), ("abc"):len(), methods.len("abc"))
local show = tostring
tostring = function(v) return "[" .. show(v) .. "]" end
say(1, nil, methods.format("%s", 2), 3 .. "")
