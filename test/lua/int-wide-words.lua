-- Every 64-bit operator on values around the edges of 32, 53 and 64 bits.
local edges = { 0, 1, -1, 7, 0x123456789abcdef0, 0xfedcba9876543211, math.maxinteger, math.mininteger }
for _, bits in ipairs { 31, 32, 53 } do
  for step = -1, 1 do
    edges[#edges + 1] = (1 << bits) + step
    edges[#edges + 1] = -(1 << bits) + step
  end
end
for _, a in ipairs(edges) do
  local digest = 0
  local function mix(value) digest = (digest * 1000003) ~ value ~ (digest >> 29) end
  for _, b in ipairs(edges) do
    mix(a & b); mix(a | b); mix(a ~ b); mix(a + b); mix(a - b); mix(a * b); mix(a << b); mix(a >> b)
    if b ~= 0 then mix(a % b); mix(a // b) end
  end
  for count = -65, 65 do mix(a << count); mix(a >> count) end
  io.write(a, " ", ~a, " ", a % 1000, " ", a << 33, " ", a >> 11, " ", digest, "\n")
end
