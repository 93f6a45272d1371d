-- Values cross a yield in any number, and what was evaluated before it stays evaluated.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local echo = coroutine.wrap(function(...)
  local got = table.pack(...)
  while true do got = table.pack(coroutine.yield(got.n, table.unpack(got, 1, got.n))) end
end)
say(echo()); say(echo(nil)); say(echo(1, nil, 2.0, nil)); say(echo(false))
local function pair(a, b) return a, b end
local other = coroutine.wrap(function() while true do coroutine.yield(pair("x", "y")) end end)
local a, b = other()
local c, d = pair(1, 2)
say(a, b, c, d, other())
local box = { n = 1 }
shared = 10
local co = coroutine.wrap(function(...)
  say(box.n + coroutine.yield(), box.n)
  say(shared .. coroutine.yield() .. shared)
  local list = { box.n, coroutine.yield(), box.n, coroutine.yield() }
  say(table.unpack(list))
  box[coroutine.yield()] = coroutine.yield()
  for i = coroutine.yield(), coroutine.yield() do io.write(tostring(i), " ") end
  repeat local last = coroutine.yield() until last > 10 or coroutine.yield() > 10
  return select("#", ...), ...
end)
co("kept", nil)
for turn = 1, 10 do
  box.n, shared = box.n * 2, shared + 1
  co(turn, -turn)
end
say(box[5], co(11))
say(select("#", coroutine.wrap(function() end)()), select("#", coroutine.resume(coroutine.create(function() return nil end))))
