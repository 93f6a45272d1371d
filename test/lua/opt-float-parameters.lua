-- Trap: one function sees integers from one caller and floats from another.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function double(n) return n * 2 end
local function half(n) return n // 2 end
local function only_floats(x) return x + 1 end
say(double(2), double(2.0), half(7), half(7.0), only_floats(1.0), only_floats(0.5))
local function clamp(v, low, high) if v < low then return low elseif v > high then return high end return v end
say(clamp(5.0, 0, 10), clamp(-1.5, 0, 10), clamp(11, 0, 10.0))
local function scaled(v, by) by = by or 1; return v * by end
say(scaled(3), scaled(3, 1.0))
local function changes(n) local before = n; n = n / 1; return before, n end
say(changes(3))
local function escapes(x) return x * 3 end
say(escapes(1.0))
try(escapes, 1); try(escapes, "1"); try(escapes, 1.0)
say(coroutine.wrap(escapes)(2.0), (("1 2.0"):gsub("%S+", escapes)))
local function apply(f, v) return f(v) end
local function root(x) return x ^ 0.5 end
say(apply(root, 4.0), apply(math.floor, 4.0), apply(tostring, 4.0), apply(double, 4), apply(math.abs, -4.0))
local function gcd(a, b) if b == 0 then return a end return gcd(b, a % b) end
say(gcd(12, 18), gcd(12, 18.0), gcd(12, 0.0))
local function power(base, n) if n == 0 then return 1 end return base * power(base, n - 1) end
say(power(2.0, 0), power(2.0, 3))
