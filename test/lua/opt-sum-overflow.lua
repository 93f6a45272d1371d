-- Trap: sums and differences of modest terms leave the exact range of a double.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local sum = 0
for _ = 1, 3000 do sum = sum + 4000000000001 end
say(sum, sum % 1000)
local doubled = 1
for i = 1, 64 do doubled = doubled + doubled + i % 2 end
say(doubled)
local debt = -9007199254740980
for _ = 1, 15 do debt = debt - 1 end
say(debt, debt + 15, -debt)
local a, b = 9007199254740991, 9007199254740990
say(a + b, a + b - a, a + 2 - 2, a + 2 > a + 1, -a - b, (a + b) // 2, (a + b) % 10)
for i = 9007199254740990, 9007199254740994 do io.write(i % 100, " ") end
for i = math.maxinteger - 1, math.maxinteger do io.write(i + 1, " ") end
for i = 0, math.maxinteger, 1 << 62 do io.write(i, " ") end
say()
local pascal = { 1 }
for row = 1, 70 do
  for i = row + 1, 2, -1 do pascal[i] = (pascal[i] or 0) + pascal[i - 1] end
end
say(pascal[15], pascal[20], pascal[36])
local left, right = { n = 1 }, { n = 1 }
local function feed(to, from) to.n = to.n + from.n end
for _ = 1, 44 do feed(left, right); feed(right, left) end
say(left.n, right.n)
local parsed = tonumber("9007199254740992")
parsed = parsed + 1
say(parsed, math.floor(2 ^ 53) + 1, math.abs(math.mininteger), -math.mininteger, #"ab" + math.maxinteger)
