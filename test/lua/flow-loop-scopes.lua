-- Each round of a loop has its own variables, and changing the counter does not steer the loop.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local made = {}
for i = 1, 3 do made[i] = function() i = i + 10; return i end end
say(made[1](), made[1](), made[2](), made[3]())
for i = 1, 3 do io.write(i, ":"); i = i * 2.5; io.write(i, " ") end
for k, v in ipairs({ "a", "b" }) do made[k] = function() return k, v end; k, v = k + 5, v .. v end
say(made[1]()); say(made[2]())
local n = 0
while n < 3 do
  n = n + 1
  local fresh
  fresh = (fresh or 0) + n
  made[n] = function() return fresh, n end
end
say(made[1]()); say(made[3]())
repeat local left = n; n = n - 1 until (function() return left <= 1 end)()
local limit, step = 3, 1
for i = 1, limit, step do limit, step = 10, 5; io.write(i, " ") end
local list = { 1, 2, 3 }
for i = 1, #list do list[#list + 1] = i end
say(n, #list)
local i = 2
for i = i, i + 1 do local i = i * i; io.write(i, " ") end
local x = 1
local function first() return x end
local x = x + 1
local function second() return x end
do local x = x * 10; x = x + 1 end
say(i, first(), second())
local f = function() return f end
local function g() return g end
say(f(), g() == g)
