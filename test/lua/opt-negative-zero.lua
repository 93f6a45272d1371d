-- Trap: JavaScript has a negative zero where Lua's integers have none, and Lua's floats keep theirs.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local zero, minus, four = 0, -1, 4
local function inverse(v) return 1 / v end
say(inverse(-zero), inverse(zero * minus), inverse(zero // minus), inverse(-four % 2), inverse(four % -2), inverse(zero % minus))
say(1 / -zero, 1 / (zero * minus), 1 / (zero // -four), 1 / (-four % four), 1 / math.fmod(-four, 2))
say(-zero, zero * minus, -zero .. "", -zero + 0.0, -zero * 1.0, zero * minus / 1, (zero * minus) ^ -1)
say(1 / math.floor(-0.0), 1 / math.ceil(-0.5), 1 / math.tointeger(-0.0), 1 / (-0.0 | 0), 1 / tonumber("-0"), 1 / math.abs(-0.0))
say(math.atan(-zero, minus), math.atan(zero * minus, minus), ("%.1f %g %d"):format(-zero, zero * minus, -0.0))
local real = 0.0
say(-real, real * minus, -real + 0, -real - zero, 0 - real, -real * -real, real / minus, -real // 1, math.sqrt(-real))
say(-4.0 % 2, 4.0 % -2, -real % 1, -real == real, -real < real, math.min(real, -real), math.max(-real, real))
local mover = { dx = 0, fx = 0.0 }
for _ = 1, 3 do
  mover.dx, mover.fx = -mover.dx, -mover.fx
  say(mover.dx, mover.fx, mover.dx * 0.5, 1 / mover.dx, 1 / mover.fx)
end
local cells = { [0] = "origin" }
cells[-real] = cells[-zero] .. "!"
say(cells[0], next(cells))
for i = -zero, 0 do say(1 / i) end
for x = -0.0, 0 do say(x) end
say(string.pack(">d", -zero):byte(), string.pack(">d", -real):byte())
