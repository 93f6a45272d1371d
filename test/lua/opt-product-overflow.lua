-- Trap: a product is too big for a double even where its factors and the final result are small.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local factorial = 1
for i = 1, 25 do factorial = factorial * i; if i >= 18 and i % 2 == 1 then say(i, factorial) end end
say(94906267 * 94906267, 3037000500 * 3037000500, 4294967296 * 4294967296, -4294967297 * 2097153)
local function power_mod(base, exponent, modulus)
  local result = 1
  while exponent > 0 do
    if exponent & 1 == 1 then result = result * base % modulus end
    base, exponent = base * base % modulus, exponent >> 1
  end
  return result
end
say(power_mod(2, 1000, 1009), power_mod(3, 1000000, 2147483647), power_mod(7, 12345, 1000000000039))
local cubes = 0
for i = 299990, 300000 do cubes = cubes ~ i * i * i end
say(cubes)
local number = 0
for digit in ("123456789012345678901"):gmatch(".") do number = number * 10 + digit:byte() - 48 end
say(number)
for i = 1, 3 do
  local low = (i * 0x7654321f) & 0xffffffff
  say(low * low, low * low // 1000 % 1000, low * low >> 40, low * low / 2, low * low > 0, (low % 65536) * (low % 65536))
end
local seed = 12345
for _ = 1, 50 do seed = (seed * 1103515245 + 12345) % 2147483647 end
say(seed)
local keyed = {}
keyed[123456789 * 987654321] = "exact"
say(keyed[121932631112635269], keyed[121932631112635264])
