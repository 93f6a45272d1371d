-- Escapes, long brackets, comments, call sugar and strings that look like tokens.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
say(("\a\b\f\n\r\t\v\\\"\'"):byte(1, -1))
say(("\0\00\0001\65\255\x00\xfF\u{0}\u{7ff}\u{7FFFFFFF}"):byte(1, -1))
say("one \z
     line", #"two\
lines", #[[

kept]], [==[a]]b]=]c]==], [[\n]], '`${x}`', "</script>", "*/ /* //")
--[==[ a long comment ]] with
*/ brackets ]==] say("after a comment") --[ not long
say(1 --[[ inside ]] + --[[ again ]] 2, 1 - -1, 2- - -2, 1 .. 2, 3 .. -4)
local function id(...) return ... end
local function keyword() return "end" end
say(keyword(), id "until", id [[else]], id { "=" }[1], ({ id "1" -1 })[1], #id "-", id "(" .. id ")")
local curry = function(a) return function(b) return function(c) return a .. b .. c[1] end end end
say(curry "a" 'b' { "c" }, ("x"):rep(2):upper(), #{ 1, 2; 3, })
;;; local a <const>, b = 1, 2; ;
local const, close = 3, 4
say(a < const, b <const, close> a, "local x <const> = 1")
local t = { a = { b = {} } }
function t.a.b.plain(x) return x end
function t.a.b:method(x) return self == t.a.b, x end
say(t.a.b.plain(1), t.a.b:method "two")
say(not 1 == 2, not (1 == 2), -2 ^ 2, 2 ^ -2, 1 + 2 .. 3 + 4, (#"ab") ^ 2, 2 * 3 % 4, 10 - 4 - 3, 10 - (4 - 3), 64 / 4 / 2)
do goto __proto__; ::__proto__:: end
do return end
say("never")
