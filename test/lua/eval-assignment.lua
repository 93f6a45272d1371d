-- An assignment evaluates everything before it stores anything.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local a, b, c = 1, 2.0
a, b, c = b, c, a
say(a, b, c)
local t, i = { 10, 20, 30 }, 1
i, t[i] = i + 1, "at old i"
t[i], i = "at old i again", i + 1
say(i, t[1], t[2], t[3])
t[1], t[3] = t[3], t[1]
say(t[1], t[3])
local node = { name = "first" }
local first = node
node, node.next = { name = "second" }, "set on first"
say(first.next, node.next)
local previous, current = nil, { v = 1, next = { v = 2, next = { v = 3 } } }
while current do current.next, previous, current = previous, current, current.next end
say(previous.v, previous.next.v, previous.next.next.v)
local function loud(v) io.write("<", tostring(v), ">"); return v end
local function two() return "x", "y" end
a, b = loud(1), loud(2), loud(3)
a, b, c = two(), two()
say(a, b, c)
a, b, c = (two())
say(a, b, c)
t[loud("k")], t[loud("l")] = loud("v"), loud("w")
x, y = 0, 1
for _ = 1, 10 do x, y = y, x + y end
say(x, y)
local stack = { 1, 2, 3 }
stack[#stack + 1] = table.remove(stack)
say(stack[3], stack[4])
local p = { x = 1, y = 2 }
p.x, p.y = p.y, p.x + p.y
local p, q = p.x, p
say(p, q.y)
