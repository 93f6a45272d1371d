-- Strings are bytes, with positions from either end.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local s = "console"
for _, range in ipairs({ { 1, 3 }, { -3, -1 }, { 0, 0 }, { 0, 2 }, { 5, 2 }, { -100, 100 }, { 8, 9 }, { 3, -100 }, { math.mininteger, math.maxinteger } }) do
  io.write("[", s:sub(range[1], range[2]), "]")
end
say(s:sub(4), s:sub(-2), s:sub(2.0, 3.0))
say(s:byte(), s:byte(-1), s:byte(2, 4)); say(s:byte(0)); say(s:byte(10)); say((s:byte(10)), select("#", (""):byte()))
say(string.char(), string.char(72, 105), #string.char(0, 255), ("\255"):byte(), #"\u{20ac}")
say(("ab"):rep(3), ("ab"):rep(3, "-"), ("ab"):rep(0) == "", ("ab"):rep(-1, "-") == "", ("ab"):rep(1, "-"), #(""):rep(1000))
say(("MiXed 1"):upper(), ("MiXed 1"):lower(), ("\xe9\xdf\xff\xb5"):upper():byte(1, -1))
say(("\xc9"):lower():byte(), s:reverse(), s:len(), #"a\0b", ("a\0b"):reverse():byte(1, -1))
say(s:find("so", 1, true)); say(s:find("", 8)); say(s:find("", 9)); say(s:find("o", -3)); say(("a.b"):find(".", 1, true))
say(1 .. 2, 1.5 .. "", "a" .. 1 + 2, "n" .. -1, #(10 .. 20), type(1 .. ""))
local built = ""
for i = 1, 2000 do built = built .. i % 10 end
say(#built, built:sub(995, 1005), built == ("1234567890"):rep(200))
local sum = 0
for i = 1, #s do sum = sum + s:byte(i) * i end
say(sum)
try(function() return s:byte(#s + 1) + 1 end)
try(function() local long = s:rep(1 << 62); return #long end)
