-- gsub with strings, tables and functions, and the errors of bad patterns.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
say(("hello world"):gsub("o", "0")); say(("hello world"):gsub("o", "0", 1)); say(("hello"):gsub("l", "L", 0))
say(("abc"):gsub("", "-")); say(("abc"):gsub("%w*", "x")); say(("a b"):gsub("%s*", "_")); say(("aaa"):gsub("^a", "b"))
say(("john smith"):gsub("(%w+) (%w+)", "%2, %1 (%0) 100%%")); say(("abc"):gsub("b", "[%1]")); say(("abc"):gsub("()b", "%1"))
say(("cost"):gsub("cost", "$& $1 $$ \\1")); say(("a.b"):gsub("%.", 1.0))
say(("$name is $age $none $off"):gsub("$(%w+)", { name = "Ana", age = 7, off = false }))
say(("abc"):gsub("()", { "one", [3] = 3.0 })); say(("ab"):gsub(".", setmetatable({}, { __index = function(_, k) return k:upper() end })))
say(("1 2 3"):gsub("%d", function(d) if d ~= "2" then return d * 2, "dropped" end end))
say(("a=1"):gsub("(%w)=(%w)", function(...) return select("#", ...) .. table.concat({ ... }) end))
say(("ab cd"):gsub("%a+", function(word) return (word:gsub("%a", "%0%0")) end))
say(("abc"):gsub(".", string.byte)); say(string.gsub(1234, 2, 9))
try(function() ("a"):gsub("a", "%2") end)
try(function() ("a"):gsub("a", "%") end)
try(function() ("a"):gsub("a", { a = {} }) end)
try(function() ("a"):gsub("a", true) end)
try(function() ("a"):gsub("a", function() error("in the callback") end) end)
for _, pattern in ipairs({ "a%", "[a", "(a", "a)", "%1", "%b(", "%fa", "(a%1)", ("(a?)"):rep(33) }) do
  try(function() local found = ("a"):match(pattern); return found end)
end
try(function() local found = ("b"):match("a["); return found end)
