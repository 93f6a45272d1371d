-- Trap: a number that is never printed still shows its subtype by overflow, precision and division by zero.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function grows(start)
  local v = start
  for _ = 1, 63 do v = v * 2 end
  return v > 0
end
say(grows(1), grows(1.0))
local function sticks(v) return v + 1 == v end
say(sticks(1 << 53), sticks(2 ^ 53))
local function divides(a, b) return a // b > 0 end
try(divides, 1, 0.0); try(divides, 1, 0)
local function remainder(a, b) local r = a % b; return r == r end
try(remainder, 1.0, 0); try(remainder, 1, 0)
local function negated(v) return 1 / -v < 0 end
say(negated(0), negated(0.0))
local function product(a, b) return 1 / (a * b) > 0 end
say(product(0, -1), product(0.0, -1))
local body = { mass = 3 }
local function square() body.mass = body.mass * body.mass; return body.mass % 2 == 1 end
for _ = 1, 7 do io.write(tostring(square()), " ") end
body.mass = 3.0
for _ = 1, 7 do io.write(tostring(square()), " ") end
say()
local function width(v) return #(v .. "") end
say(width(10), width(10.0))
