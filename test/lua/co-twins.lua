-- Functions that yield in one call and not in another, inside and outside coroutines.
local function show(...)
  local parts = table.pack(...)
  for i = 1, parts.n do parts[i] = tostring(parts[i]) end
  io.write(table.concat(parts, " "), "\n")
end
local function drain(body, ...)
  local co, seen = coroutine.create(body), {}
  local step = table.pack(coroutine.resume(co, ...))
  while coroutine.status(co) ~= "dead" do
    seen[#seen + 1] = tostring(step[2])
    step = table.pack(coroutine.resume(co, #seen))
  end
  show(table.concat(seen, ","), table.unpack(step, 1, step.n))
end

local function each(list, visit)
  local total = 0
  for _, item in ipairs(list) do total = total + visit(item) end
  return total
end
show(each({ 1, 2, 3 }, function(n) return n * 2 end))
drain(function() return each({ 4, 5 }, coroutine.yield), each({ 6 }, function(n) return n end) end)
show(pcall(each, { 1 }, coroutine.yield))

-- The generator takes over in a branch, with the variables as they are by then.
local budget = 3
local function spend(cost, ...)
  local before = budget
  cost = cost * 1.0
  budget = budget - 1
  if budget == 0 then
    local before = before + 10
    budget = 2 + coroutine.yield(before)
    cost = cost + 0.5
  elseif budget == 100 then
    return coroutine.yield("rich")
  end
  local after = budget
  if cost > 4 then after = after + coroutine.yield("dear") end
  return cost, before, after, select("#", ...), ...
end
show(spend(1, "a"))
drain(function()
  for cost = 1, 5 do show(spend(cost, nil, cost)) end
  budget = 101
  return spend(0)
end)
budget = 1
show(pcall(spend, 1))

-- Closures that share a variable, and closures that each have their own.
local makers, shared = {}, 0
for i = 1, 3 do
  local own, kept = 0, i * 10
  makers[i] = function(pause)
    own, shared = own + i, shared + 1
    local function inner() return pause and coroutine.yield(kept + i) or kept end
    return inner() + own + shared
  end
end
for _, make in ipairs(makers) do
  show(make(false))
  drain(make, true)
end

local function nest(a)
  return function(b)
    return function(c)
      return function(d)
        return function(pause)
          a = a + 1
          local sent = pause and coroutine.yield(a + b) or 0
          return a + b + c + d + sent, coroutine.isyieldable()
        end
      end
    end
  end
end
local deep = nest(1)(20)(300)(4000)
show((deep(false)))
drain(deep, true)
show(pcall(deep, true))

-- Library functions call back where nothing can yield.
local function order(a, b)
  if a == "pause" or b == "pause" then coroutine.yield() end
  return a < b
end
drain(function()
  local words = { "c", "a", "b" }
  table.sort(words, order)
  order("pause", "z")
  show(pcall(table.sort, { "a", "pause" }, order))
  show(("ab"):gsub(".", function(c) return tostring(order(c, "b")) end))
  return table.concat(words)
end)

-- Endless tail calls, through functions that yield and functions that only pass a call on.
local ping, pong
local function relay(to, ...) return to(...) end
local through = setmetatable({}, { __call = function(_, n, pause) return relay(ping, n, pause) end })
function ping(n, pause)
  if n == 0 then return "done", pause end
  if pause and n % 100000 == 0 then coroutine.yield(n) end
  return relay(pong, n - 1, pause)
end
function pong(n, pause)
  for _ = 1, pause and n == 5 and 2 or 0 do coroutine.yield("near") end
  return through(n, pause)
end
show(ping(300000, false))
drain(ping, 300000, true)

-- Functions with no name assign the variables around them, and see them change while they wait.
local function tally(start)
  local total, half, seen = start, 0.5, nil
  local step = coroutine.wrap(function()
    while true do
      local got
      pcall(function()
        got, half = coroutine.yield(total), half * 2
        total = total + got
        seen = function() total = total + 100 return got end
      end)
      show(got, half, seen())
    end
  end)
  step()
  total = total * 2
  return step(3), step(4), total
end
show(tally(1))
show(tally(10))

-- A key that is no name cannot name the generator.
local byNumber = { ["10"] = function(n) return coroutine.yield(n) + 1 end }
local counting = coroutine.wrap(function() return byNumber["10"](5) end)
io.write(counting(), " ", counting(7), "\n")
