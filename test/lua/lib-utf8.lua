-- The utf8 library works on bytes, strictly unless told otherwise.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local text = "a\u{e9}\u{20ac}\u{1F600}z"
local function hex(s) return (s:gsub(".", function(c) return ("%02x"):format(c:byte()) end)) end
say(#text, utf8.len(text), hex(text), hex(utf8.charpattern), utf8.char() == "", utf8.char(97, 233, 0x20ac, 0x1f600, 122) == text)
for at, code in utf8.codes(text) do io.write(at, ":", code, " ") end
for glyph in text:gmatch(utf8.charpattern) do io.write(#glyph, " ") end
say(utf8.codepoint(text, 1, -1))
say(utf8.codepoint(text, 4), utf8.codepoint(text, -1), select("#", utf8.codepoint(text, 3, 2)))
for n = -6, 7 do io.write(tostring(utf8.offset(text, n)), " ") end
say(utf8.offset(text, 0, 6), utf8.offset(text, 2, 4), utf8.offset(text, -1, 7))
say(utf8.len(text, 4), utf8.len(text, -1), utf8.len(text, 1, 2), utf8.len(""), utf8.len(text, 3))
for _, bad in ipairs({ "ab\xff", "\xc0\x80", "\xe2\x82", "\xed\xa0\x80", "\xf4\x90\x80\x80" }) do say(utf8.len(bad)) end
say(hex(utf8.char(0x7fffffff)), utf8.len("\u{7fffffff}", 1, -1, true), utf8.codepoint("\u{d800}", 1, 1, true))
try(function() utf8.char(-1) end)
try(function() utf8.codepoint("\xff") end)
try(function() utf8.codepoint(text, 20) end)
try(function() utf8.offset(text, 1, 3) end)
try(function() utf8.len(text, 20) end)
try(function() for _ in utf8.codes("a\xff") do end end)
say(hex(text:upper()), hex(text:reverse()), text:find("%a", 2))
