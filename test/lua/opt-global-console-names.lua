-- Trap: a cart's own globals may take the names of the console's and the library's.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
time, color, mode = 0, 3, "title"
for _ = 1, 3 do time = time + 0.5 end
say(time, color + 1, mode:upper())
function max(list) return math.max(table.unpack(list)) end
function abs(v) return "abs of " .. v end
function rnd() return 4, 5 end
say(max({ 1, 7.0, 3 }), abs(-1), rnd())
KEY_LEFT, COLOR_RED = "left", 4.0
say(KEY_LEFT .. "!", COLOR_RED)
sin, cos = math.cos, math.sin
say(sin(0), cos(0))
function print(...) say("own print", ...) end
print(1, nil)
next = { piece = "T" }
for k, v in pairs(next) do say(k, v) end
local concat = table.concat
table = { legs = 4 }
say(table.legs, concat({ 1, 2 }), table.insert)
error = 0.25
error = error * 2
say(error, pcall(assert, false, "assert still raises"))
Math, undefined, NaN, Object, runtime = 1, 2, 3, 4, 5
say(Math + undefined + NaN + Object + runtime, math.floor(2.5), unset == nil)
