-- Numbers to text with %.14g, and text to numbers.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
say(1e14, 1e15, 123456789012345.0, 1e100, 1e-4, 1e-5, 0.1 + 0.2, 1 / 3, 100 / 3, -1.5e-300, 5e-324, 2 ^ 53, 2 ^ 63)
say(99999999999999.9, 0.99999999999999995, 1.00000000000005, 123456.7890123456, 1e21, 1 / 0, -1 / 0, -0.0)
say(1.0 .. "", -0.0 .. "", 1e15 .. "|" .. 10 // 1 .. "|" .. 10 / 1, 2 ^ 31 .. "", (1 << 63) .. "")
io.write(1.0, " ", -0.0, " ", 2.5, " ", 1e15, " ", 1e100, " ", 7, " ", math.mininteger, "\n")
say(0xff, 0xA.8p1, 0x.1p4, 1e2, 3., .5, 0x7fffffffffffffff, 0xffffffffffffffff, 0x10000000000000001)
say(9223372036854775807, 9223372036854775808, -9223372036854775808, 1e309, 007, 1E+1)
for _, text in ipairs({ "10", " 10 ", "\t-0x10\n", "1e1", "1.", ".5", "+7", "0x1p-1", "-0", "-0.0", "9223372036854775808", "-9223372036854775808" }) do
  io.write(tostring(tonumber(text)), " ")
end
say()
for _, text in ipairs({ "", " ", "1 2", "1e", "0x", "inf", "Infinity", "0b1", "1_0", "1f", "--1", ".", "1\0", "\1601" }) do
  io.write(tostring(tonumber(text)), " ")
end
say()
say(tonumber("ff", 16), tonumber("-101", 2), tonumber("Zz", 36), tonumber("8", 8), tonumber("1.0", 10), tonumber(" 7 ", 10))
say(tonumber("ffffffffffffffff", 16), tonumber(nil), tonumber({}), tonumber(true), tonumber(2.0))
say("10" + 1, "10" + 1.0, "1e1" * 1, "0x10" - 0, "7" // "2", "7" / "2", "7" % -2, "2" ^ 2, -"3", -"3.0", " 5 " + 0)
say(math.floor("3.7"), ("x"):rep("3"), string.len(100), string.upper(1e100), ("abc"):sub("2"), string.rep(1.0, 2))
say(math.tointeger(3.0), math.tointeger(3.5), math.tointeger(2 ^ 63), math.tointeger(-0.0), math.type(1), math.type(1.0), math.type("1"))
