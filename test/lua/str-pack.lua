-- string.pack and string.unpack: sizes, byte order, alignment and limits.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function hex(s) return (s:gsub(".", function(c) return ("%02x"):format(c:byte()) end)) end
local function trip(format, ...)
  local packed = string.pack(format, ...)
  say(format, hex(packed), string.unpack(format, packed))
end
trip("bB", -1, 255); trip("<hH", -2, 65535); trip(">i3I3", -3, 0x010203); trip("<i4>i4", 1, 1)
trip("<jJ", math.mininteger, -1); trip(">i7", -(1 << 54) - 1); trip("<i16", -2); trip("=lT", 1, 2.0)
trip("<fd", 0.1, 0.1); trip(">nf", -0.0, 1 / 0); trip("<d", 3)
trip("zs1", "ab", "cde"); trip(">s2c2", "", "xy"); trip("s", "a"); trip("bxb", 1, 2)
trip("!4 b i4 b h", 1, 2, 3, 4); trip("!8 b Xd b", 1, 2); trip("!2 b i8", 1, 2)
say(hex(string.pack("c4", "ab")), string.packsize("i1i2i4i8"), string.packsize("!bd"), string.packsize(""))
say(string.unpack("B", "abc", 2)); say(string.unpack("B", "abc", -1)); say(string.unpack("", "abc", 4))
try(function() string.pack("b", 128) end)
try(function() string.pack("I2", -1) end)
try(function() string.pack("i17", 1) end)
try(function() string.pack("y") end)
try(function() string.pack("c", "a") end)
try(function() string.pack("c1", "ab") end)
try(function() string.pack("z", "a\0") end)
try(function() string.pack("s1", ("a"):rep(256)) end)
try(function() string.pack("!4 i3", 1) end)
try(function() string.packsize("z") end)
try(function() string.unpack("i4", "abc") end)
try(function() string.unpack("z", "abc") end)
try(function() string.unpack("<i9", ("\1"):rep(9)) end)
