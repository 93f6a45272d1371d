-- Each operator finds its metamethod on the left operand first, and passes both in order.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function traced(name)
  local mt = { __tostring = function() return name end }
  for event in ("add sub mul div mod pow idiv band bor bxor shl shr unm bnot concat"):gmatch("%a+") do
    mt["__" .. event] = function(a, b) return name .. "." .. event .. "(" .. tostring(a) .. "," .. tostring(b) .. ")" end
  end
  return setmetatable({}, mt)
end
local a, b = traced("a"), traced("b")
say(a + b, b - a, a * 2, 2 * a, 1 + a, a - 1, a + -1)
say(a / 2.0, 2.0 / a, a % 3, 3 % a, a ^ 2, 2 ^ a, a ^ 0.5, a // 0, 0 // a)
say(a & 1.5, 255 & a, a | b, 1 ~ a, a << 1, 1 << a, a >> 1, a >> -1)
say(-a, ~b, a .. 1, 1.0 .. a, nil .. a, a + nil, true * a)
say("10" + a, a + "10", "x" * a, "x" & a)
local Vec = {}
local function vec(x, y) return setmetatable({ x = x, y = y }, Vec) end
function Vec.__add(p, q) return vec(p.x + q.x, p.y + q.y) end
function Vec.__mul(p, q)
  if type(p) == "number" then return vec(p * q.x, p * q.y) end
  if type(q) == "number" then return q * p end
  return p.x * q.x + p.y * q.y
end
function Vec.__unm(p) return p * -1 end
function Vec.__sub() end
local v = vec(1, 2) + 2 * vec(3, 4) + -vec(0, 1) * 0.5
say(v.x, v.y, vec(1, 2) * vec(3, 4), v * v, v - v)
local sum = 0
for _, item in ipairs({ 1, 2.0, "3", a }) do sum = sum + item end
say(sum)
