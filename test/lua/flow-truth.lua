-- Only nil and false are false, and and/or give an operand.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local values = table.pack(0, 0.0, -0.0, "", "0", 0 / 0, false, nil, true)
for i = 1, values.n do
  local v = values[i]
  say(i, not v, not not v, v and "yes" or "no", (v or "default") == "default", v == nil, v == false)
end
local zero, empty, fraction = 0, "", 0.0
if zero then say("zero") end
if empty then say("empty") end
while fraction do say("fraction"); break end
say(zero or 1, empty or "x", fraction or 1, zero and 1, empty and "x", not zero, not empty)
local function find(list, wanted) for i = 0, #list do if list[i] == wanted then return i end end end
local at = find({ [0] = "a", "b" }, "a")
if at then say("found", at) end
say(at or -1, find({}, "a") or -1, at and at + 1)
local function label(text) return text or "untitled" end
say("[" .. label("") .. "]", label(), label(false))
local function pick(c, a, b) return c and a or b end
say(pick(true, false, 1), pick(true, nil, 2), pick(true, 0, 3), pick(nil, 1, false), pick(false, 1))
say(nil and 1, false and 1, nil or false, false or nil, 1 and nil or false, nil == false)
local function loud(v) io.write("<", tostring(v), ">"); return v end
say(loud(false) or loud(nil) and loud(1) or loud(0) or loud(2))
say(not loud(1) == loud(false), not (loud(nil) or loud("")))
local counts = { a = 0 }
counts.a, counts.b = (counts.a or 5) + 1, (counts.b or 5) + 1
say(counts.a, counts.b)
