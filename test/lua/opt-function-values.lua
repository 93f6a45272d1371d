-- Trap: functions are values with an identity, and one call site may reach many of them.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function make(n) return function() return n end end
local one, two = make(1), make(2)
say(one == two, one == one, one(), two(), ({ [one] = "found" })[one], math.floor == math.floor, string.len == ("").len)
local handlers = {
  none = function() return "none" end,
  one = function(a) return a end,
  three = function(a, b, c) return c, b, a end,
  rest = function(_, ...) return select("#", ...) end,
  library = math.max,
  object = setmetatable({}, { __call = function(_, a, b) return a + b end }),
  number = 5,
}
for _, name in ipairs({ "none", "one", "three", "rest", "library", "object", "number", "absent" }) do
  try(function() return name, handlers[name](1, 2.0) end)
end
local function original() return "original" end
local saved = original
local function caller() return original() end
function original() return "wrapped " .. saved() end
say(caller(), saved())
local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end
local plain, memo, calls = fib, {}, 0
fib = function(n) calls = calls + 1; memo[n] = memo[n] or plain(n); return memo[n] end
say(fib(80), calls)
local function pauses() if coroutine.isyieldable() then coroutine.yield(pauses) end return pauses end
say(pauses() == pauses, coroutine.wrap(pauses)() == pauses)
try(function() return one.name end)
try(function() one.cache = 1 end)
try(function() return one.length, one.call end)
