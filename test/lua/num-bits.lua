-- Bit operations work on all 64 bits, and shifts are logical.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local values = { 0, 1, -1, 255, 0x7fffffff, 0x80000000, 0xffffffff, 1 << 32, -0x80000001, (1 << 53) - 1, -(1 << 53), math.mininteger }
for _, a in ipairs(values) do
  local mixed = 0
  for _, b in ipairs(values) do mixed = mixed * 31 + (a & b) + (a | b) * 3 + (a ~ b) * 5 end
  say(a, ~a, mixed, a & 0xff, a & 0xffffffff, a & -256, a | 0, a ~ 0x80000000)
end
for _, n in ipairs({ 0, 1, 8, 31, 32, 33, 52, 53, 63, 64, 100, -1, -32, -64, math.mininteger }) do
  say(n, 1 << n, -1 << n, 0xdeadbeef << n, -1 >> n, 0xdeadbeef >> n, -256 >> n)
end
say(1 << 31, 1 << 32, 3 << 30, -8 >> 1, -1 >> 32, 0x80000000 >> 0, 0xffffffff >> 31, ~0 >> 1)
say(1 | 2 & 3, 1 << 2 + 1, 6 & 3 == 2, 1 ~ 3 | 4, ~5 & 7, - -1 ~ ~1, 1 << 1 << 2)
local function popcount(n)
  local count = 0
  while n ~= 0 do n, count = n & (n - 1), count + 1 end
  return count
end
say(popcount(0), popcount(-1), popcount(0xf0f0f0f0f0), popcount(math.mininteger))
local board = 0
for square = 0, 63, 9 do board = board | 1 << square end
say(board, string.format("%016x", board), board & -board, board >> 63 & 1)
