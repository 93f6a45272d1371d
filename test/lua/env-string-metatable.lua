-- All strings share one metatable, which a cart may change.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local mt = getmetatable("")
say(mt.__index == string, getmetatable("a") == mt, getmetatable(1), getmetatable(nil), getmetatable(say))
say(("abc").len == string.len, ("abc")[1], ("abc").length, ("abc").charAt)
mt.__index = function(s, key)
  if math.type(key) == "integer" then return string.sub(s, key, key) end
  return string[key]
end
local word = "hello"
say(word[1], word[-1], word:upper(), word[9] == "")
for i, c in ipairs({ word[2], word[3] }) do say(i, c) end
try(function() return "%d apples" % 3 end)
mt.__mod = function(format, value) return format:format(value) end
mt.__mul = function(s, n) return s:rep(n) end
mt.__unm = function(s) return s:reverse() end
say("%d apples" % 3, "ab" * 3, "2" * 2, -"abc", "2" + 2)
mt.__call = function(s, i, j) return s:sub(i, j) end
say(word(2, 4))
mt.__len = function() return 0 end
mt.__eq = function() return true end
say(#word, word == "other")
mt.__index = nil
try(function() return word:upper() end)
