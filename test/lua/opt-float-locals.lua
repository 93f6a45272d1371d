-- Trap: a local is an integer on one path and a float on another.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
for round = 0, 2 do
  local sum = 0
  for _ = 1, round do sum = sum + 0.5 end
  local chosen = 1
  if round == 1 then chosen = 1.0 end
  say(sum, chosen, sum + chosen, chosen // 1, "v" .. chosen)
end
local a, b, c = 1, 2, 3.0
for _ = 1, 4 do a, b, c = b, c, a; io.write(tostring(a), " ") end
local n = 96
while n > 2 do io.write(tostring(n), " "); n = n % 3 == 0 and n // 3 or n / 2 end
say(n)
for x = 1, 2, 0.5 do io.write(tostring(x), " ") end
for x = 1.0, 2 do io.write(tostring(x), " ") end
for x = 1, 2.5 do io.write(tostring(x), " ") end
for _, from in ipairs({ 1, 1.0 }) do for x = from, 2 do io.write(tostring(x), " ") end end
for _, by in ipairs({ -1, -1.0 }) do for x = 2, 1, by do io.write(tostring(x), " ") end end
say()
local best = 0
for _, v in ipairs({ -1.0, 0.0, 3, 3.0, 4.0 }) do best = math.max(best, v); io.write(tostring(best), " ") end
local nearest = math.huge
for _, v in ipairs({ 7, 3, 5 }) do if v < nearest then nearest = v end end
say(nearest, nearest * 2)
local tries = 0
repeat local v = tries; if tries == 1 then v = v * 1.0 end tries = tries + 1; say(v) until v >= 2
