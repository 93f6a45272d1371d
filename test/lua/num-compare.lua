-- Integers and floats compare by their exact values.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function order(a, b)
  return (a < b and "<" or "") .. (a <= b and "l" or "") .. (a == b and "=" or "") .. (a >= b and "g" or "") .. (a > b and ">" or "") .. "."
end
local values = {
  0, -0.0, 1, 1.0, 1.5, (1 << 53) - 1, 1 << 53, 2 ^ 53, (1 << 53) + 1, 2 ^ 53 + 2,
  math.maxinteger, 2 ^ 63, math.mininteger, -2 ^ 63, math.huge, -math.huge, 0 / 0,
}
for _, a in ipairs(values) do
  for _, b in ipairs(values) do io.write(order(a, b)) end
  say()
end
local undefined = 0 / 0
say(undefined == undefined, undefined == 0)
say(undefined ~= undefined, not (undefined < 1), not (undefined >= 1), rawequal(undefined, undefined), rawequal(1, 1.0))
if not (undefined > 0) then say("not greater") end
if undefined <= 0 then say("never") else say("not less or equal") end
say(math.maxinteger + 0.0 == math.maxinteger, math.maxinteger - 1 < math.maxinteger + 0.0, 9007199254740993 == 9007199254740993)
say(math.max(1, 1.0), math.max(1.0, 1), math.min(2, 2.0), math.max(2 ^ 53, (1 << 53) + 1), math.min(0.0, -0.0), math.max(1, undefined))
say(math.ult(1, -1), math.ult(-1, 1), math.ult(math.maxinteger, math.mininteger))
say("a" < "B", "" < "a", "a\0b" < "a\0c", "\200" > "z", "abc" <= "ab", "1" == 1)
