-- // and % round towards minus infinity, for integers and floats alike.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
for _, a in ipairs({ 7, -7, 0, 6, -6 }) do
  for _, b in ipairs({ 2, -2, 3, -1 }) do io.write(a // b, ",", a % b, ",", math.fmod(a, b), " ") end
  say()
end
for _, a in ipairs({ 7.5, -7.5, 6.0, -6.0, 0.0 }) do
  for _, b in ipairs({ 2, -2.0, 0.75 }) do io.write(a // b .. "," .. a % b .. "," .. math.fmod(a, b), " ") end
  say()
end
local huge, min, max = math.huge, math.mininteger, math.maxinteger
say(5 % huge, -5 % huge, 5 % -huge, -5 % -huge, 5 // huge, -5 // huge)
say(1 // 0.0, -1 // 0.0, 1.0 // 0, 1 / 0, 1 % 0.0 ~= 1 % 0.0, huge % 2 ~= huge % 2)
say(min // -1, min % -1, min // 2, max // -2, max % -2, min % max, max % min, -1 % min, 1 // min)
say(9007199254740991 // 3, 9007199254740991 % 10, -9007199254740991 // 2, 9007199254740993 // 1, -1 % 9007199254740993)
say(9007199254740990 // 9007199254740991, -3 % 9007199254740991, 9007199254740989 % 9007199254740991)
say(-1e-20 % 1, 1e20 % 3, 0.3 % 0.1, 1 // 0.1, 5.5 // 1, 1e308 // 1e-10)
say(-2147483648 // -1, 4294967296 // 2, -4294967297 // 4, -5 // 4, -5 % 4, -5 % 256, -1 % 4294967296)
say(6 / 2, 7 / 2, max / 1, 2 ^ 2, 2 ^ -1, 0 ^ 0, (-8) ^ 3, -2 ^ 2, 2 ^ 3 ^ 2, 4 ^ 0.5, 1 ^ huge, 1 ^ (0 / 0), (-1) ^ huge)
local function wrap(i, n) return (i - 1) % n + 1 end
for i = -3, 4 do io.write(wrap(i, 3), " ") end
say()
