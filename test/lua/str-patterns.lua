-- Classes, sets, repetition, anchors, captures, %b and %f.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local all = ""
for code = 0, 255 do all = all .. string.char(code) end
for class in ("acdglpsuwxACDSW"):gmatch(".") do io.write(class, select(2, all:gsub("%" .. class, "")), " ") end
say(select(2, all:gsub(".", "")))
for _, set in ipairs({ "[a-f]", "[^a-f]", "[%d_]", "[]]", "[^]]", "[a-]", "[%a-z]", "[%]%-]", "[\0-\31]", "[\128-\255]", "[z-a]", "[^%s%p]" }) do
  io.write(select(2, all:gsub(set, "")), " ")
end
say()
say(("key = value"):match("^(%w+)%s*=%s*(%w+)$")); say(("  trim me  "):match("^%s*(.-)%s*$") .. "|")
say(("<a><b>"):match("<(.*)>"), ("<a><b>"):match("<(.-)>"), ("colour"):match("colou?r"), ("aaa"):match("a-") == "")
say(("hello"):find("l+")); say(("hello"):find("(h)(x?)")); say(("hello"):match("()ll()")); say(("hello"):find("^l", 3))
say(("abc"):match("((a)(b))(c)")); say(("say 'it' now"):match("(['\"])(.-)%1"))
say(("f(a(b)c)d)"):match("%b()"), ("(("):match("%b()"), ("|x|y|"):match("%b||"))
say(("THE (quick) fox"):find("%f[%a]%a+%f[%A]", 2)); say(("end"):find("%f[%z]")); say(("a\nb"):match("^a.b$") ~= nil)
say(("a$b"):match("a$b"), ("a^b"):match("a^b"), ("a\nb"):match("^b"), ("a\n"):match("a$"), ("{1}"):match("{%d}"), ("a|b\\"):match("|b\\"))
say(("*a"):match("*a"), ("1+1"):match("%d%+%d"), ("a\0b"):find("\0"), ("x"):match("x", 2), (""):match(""), ("abc"):match(".", -1))
for k, v in ("a=1, b=22, c=333"):gmatch("(%w+)=(%w+)") do io.write(k, #v, " ") end
for field in ("a,,b,"):gmatch("[^,]*") do io.write("[", field, "]") end
for at in ("abc"):gmatch("()") do io.write(at) end
for word in ("one two three"):gmatch("%a+", 5) do io.write(" ", word) end
say(("^a^a"):gmatch("^a")(), #(("a"):rep(50000) .. "b"):match(".-b"))
