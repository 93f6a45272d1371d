-- Trap: 32-bit hashes and generators need the exact low bits of 64-bit products.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local TEXT = ("The quick brown fox \255\0"):rep(5)
local fnv, djb, sdbm, crc = 2166136261, 5381, 0, 0xffffffff
for i = 1, #TEXT do
  local byte = TEXT:byte(i)
  fnv = ((fnv ~ byte) * 16777619) & 0xffffffff
  djb = ((djb << 5) + djb + byte) % 4294967296
  sdbm = (byte + (sdbm << 6) + (sdbm << 16) - sdbm) & 0x7fffffff
  crc = crc ~ byte
  for _ = 1, 8 do crc = crc >> 1 ~ 0xedb88320 & -(crc & 1) end
end
say(fnv, djb, sdbm, ~crc & 0xffffffff)
local function mix(h)
  h = (h ~ h >> 16) * 0x85ebca6b & 0xffffffff
  h = (h ~ h >> 13) * 0xc2b2ae35 & 0xffffffff
  return h ~ h >> 16
end
say(mix(1), mix(0xffffffff), mix(-1), mix(1 << 40), mix(3.0))
local x = 2463534242
for _ = 1, 100 do x = x ~ (x << 13) & 0xffffffff; x = x ~ x >> 17; x = (x ~ x << 5) & 0xffffffff end
local function rotate(v, n) return (v << n | v >> 32 - n) & 0xffffffff end
say(x, rotate(x, 7), rotate(x, 0), rotate(x, 32))
local function noise(cx, cy) return (cx * 374761393 + cy * 668265263) * 1274126177 >> 13 & 0xffff end
say(noise(3, 4), noise(-3, 4), noise(-100000, -100000))
local whole, real, wide = 1, 1, 1
for _ = 1, 20 do
  whole = (whole * 1103515245 + 12345) % 2147483648
  real = (real * 1103515245 + 12345) % 2 ^ 31
  wide = (wide * 25214903917 + 11) & (1 << 48) - 1
end
say(whole, real, wide, (-whole * 69069) % 65536, (whole * whole) % -256)
local state = 88172645463325252
for _ = 1, 20 do state = state ~ state << 13; state = state ~ state >> 7; state = state * 6364136223846793005 + 1 end
say(state, state >> 33)
