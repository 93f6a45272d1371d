-- Trap: JavaScript would add, compare and index strings and numbers by other rules.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function add(a, b) return a + b end
local function join(a, b) return a .. b end
local function less(a, b) return a < b end
say(add(1, 2), add("1", "2"), add("1.0", 2), join(1, 2), join(1, 2) + 1, 1 .. 2 .. 3, 1 + 2 .. "", join(1.0, -0.0))
say(less(9, 10), less("9", "10"))
try(less, 9, "10"); try(add, "", 1); try(add, true, 1); try(join, true, "")
local total = 0
for field in ("3,4.0,0x10"):gmatch("[^,]+") do total = total + field; io.write(tostring(total), " ") end
local x, y = ("12:7"):match("(%d+):(%d+)")
say(x == 12, x + 0 == 12, x > y, x - y, #x, -x, ({ [12] = "n", ["12"] = "s" })[x])
local position, letter = ("abc"):match("()(c)")
say(position + 1, math.type(position), letter)
local function parse(text) return tonumber(text) * 2 end
try(parse, "2"); try(parse, "2.0"); try(parse, "two")
local function length(v) return #v end
say(length("abc"), length({ 1 }))
try(length, 123)
local score = 0
for i = 1, 4 do score = i % 2 == 0 and score .. i or score + i; io.write(type(score), " ") end
say(score)
local record = { len = function() return "own" end }
for _, v in ipairs({ "text", record }) do say(v:len(), v.length) end
try(function() local at = ("abc"):find("z"); return at + 1 end)
