-- The math library keeps or chooses subtypes as Lua does.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
for _, x in ipairs({ 3, -3, 3.5, -3.5, 4.0, -0.0, -0.5, 2 ^ 53, 2 ^ 62, 2 ^ 63, 1e100, math.huge, math.mininteger }) do
  say(math.floor(x), math.ceil(x), math.abs(x), math.modf(x))
end
say(math.sqrt(16), math.sqrt(2), math.exp(0), math.exp(1), math.log(1), math.log(8, 2), math.log(1000, 10), math.log(81, 3), math.log(0))
say(math.sin(0), math.cos(0), math.tan(0), math.sin(1), math.cos(math.pi), math.asin(1), math.acos(1), math.atan(1))
say(math.atan(1, -1), math.atan(0, -1), math.atan(-0.0, -1), math.atan(0, 0), math.deg(math.pi), math.rad(180), math.pi)
say(math.max(1, 2.5, 2), math.max(3, 2.5), math.min(1), math.min(1.0, 2), math.max(-math.huge, math.mininteger))
say(math.fmod(-7, 2), math.fmod(7, -2.0), math.fmod(-6, 2), math.fmod(-6.0, 2), math.fmod(math.mininteger, -1), math.fmod(1, math.huge))
say(math.maxinteger, math.mininteger, math.huge, math.type(math.floor(1e15)), math.type(math.floor(1e19)))
local function round(x) return math.floor(x + 0.5) end
say(round(2.5), round(-2.5), round(-0.2), round(1e18), 1 / round(-0.2), 1 / math.ceil(-0.2))
local cells = { "a", "b", "c" }
say(cells[math.floor(2.9)], cells[math.ceil(0.1)], cells[math.sqrt(9)], cells[math.abs(-2.0)], cells[2 ^ 1])
try(function() local n = math.floor(0 / 0); return n ~= n end)
try(function() return math.floor(math.huge) | 0 end)
try(function() math.random(1, 2, 3) end)
try(function() math.tointeger() end)
try(function() math.type() end)
try(function() math.ult(1.5, 2) end)
