-- Generators, recursion, tail calls and a scheduler, with functions shared by plain code.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function walk(node, visit)
  if not node then return end
  walk(node.left, visit); visit(node.key)
  return walk(node.right, visit)
end
local function build(low, high)
  if low > high then return nil end
  local key = (low + high) // 2
  return { key = key, left = build(low, key - 1), right = build(key + 1, high) }
end
local tree = build(1, 9)
walk(tree, io.write)
local function keys() return coroutine.wrap(function() walk(tree, coroutine.yield) end) end
local function map(source, f) return coroutine.wrap(function() for v in source do coroutine.yield(f(v)) end end) end
for v in map(map(keys(), function(v) return v * v end), function(v) return v / 2 end) do io.write(" ", tostring(v)) end
say()
local ping, pong
function ping(n) if n == 0 then return coroutine.yield("bottom") end return pong(n - 1) end
function pong(n) return ping(n) end
local deep = coroutine.wrap(ping)
say(deep(300000), deep("a", "b"))
local function descend(n) if n == 0 then return coroutine.yield(0) end return 1 + descend(n - 1) end
deep = coroutine.wrap(descend)
say(deep(1000), deep(0.5))
local tasks, clock = {}, 0
local function wait(ticks) for _ = 1, ticks do coroutine.yield() end end
local function spawn(f, ...) local args = { ... }; tasks[#tasks + 1] = coroutine.create(function() f(table.unpack(args)) end) end
local function blink(name, period, times)
  for i = 1, times do wait(period); io.write(clock, name, i, " ") end
  if name == "a" then spawn(blink, "c", 1, 2) end
end
spawn(blink, "a", 2, 2); spawn(blink, "b", 3, 3)
while #tasks > 0 do
  for i = #tasks, 1, -1 do
    assert(coroutine.resume(tasks[i]))
    if coroutine.status(tasks[i]) == "dead" then table.remove(tasks, i) end
  end
  clock = clock + 1
end
say(clock, wait(0))
