-- %q, %a, exact rounding, flags and the errors of string.format.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
say(string.format("%q", 'a "quote"\\\n\r\0' .. "1\t\127"), string.format("%q %q %q %q", 1, 0.5, math.mininteger, 2 ^ 53))
say(string.format("%q %q %q %q %q", 1 / 0, -1 / 0, 0 / 0, nil, true))
say(string.format("%a %A %a %a %.2a %.0a", 1, 255.5, -0.0, 5e-324, 1 / 3, 1.5))
say(string.format("%.0f %.0f %.0f %.1f %.2f %.2f", 0.5, 1.5, 2.5, 0.25, 1.005, 0.125))
say(string.format("%.20f %.0f %f %5.1f", 0.1, 1e22, -0.0, -0.04), #string.format("%.99f", 1e308))
say(string.format("%e %.0e %E %g %g %g %g %#g %G %.3g %.17g", 12345.678, 25, 1e-10, 1e5, 1e6, 1e-4, 1e-5, 1, 1e-20, 999.9, 0.1))
say(string.format("[%5d][%-5d][%05d][%+d][% d][%.3d][%8.3d][%.0d][%i]", 42, 42, -42, 42, 42, 7, -7, 0, 3.0))
say(string.format("%x %X %#x %o %#o %08x %x %d", 255, 255, 255, 8, 8, 0xbeef, -1, math.mininteger))
say(string.format("[%5s][%-5s][%.2s][%5.1s][%c%c][%3c][%%]", "ab", "ab", "abc", "xyz", 76, 117, 97))
say(string.format("%s %s %s %s %d %5.1f", 1, 1.0, nil, true, "10", "2"))
say(string.format("[%6f][%-6f][%06f][%+f]", 1 / 0, -1 / 0, 1 / 0, 1 / 0), #string.format("%s\0%c", "a\0b", 0))
for _, format in ipairs({ "%", "%y", "%100d", "%.100f", "%#d", "%10q", "%ld", "%05s" }) do
  try(function() local text = format:format(1); return text end)
end
try(function() string.format("%q", {}) end)
try(function() string.format("%5s", "a\0b") end)
try(function() string.format("%f", nil) end)
try(function() string.format("%s") end)
try(function() string.format("%x", 2 ^ 63) end)
