-- Trap: numbers of either subtype pass through `...`, `assert`, counts and fields that may be false.
local function show(...) io.write(table.concat({ ... }, " "), "\n") end
local function mixed(n) return n % 2 == 0 and n or n / 1 end

local handlers = { near = {}, named = {} }
local function emit(name, ...)
  for _, handle in ipairs(handlers[name]) do handle(...) end
end
table.insert(handlers.near, function(x, y) show(tostring(x < y)) end)
table.insert(handlers.named, function(x, y) show(tostring(x < 3), y) end)
for n = 1, 2 do
  local unseen, seen = mixed(n), mixed(n + 1)
  emit("near", unseen, 2)
  emit("named", unseen, seen)
end

local function second(_, ...) return (...) end
local function last(...) return (select(select("#", ...), ...)) end
local function shifted(first, ...) if ... then return shifted(...) end return first end
local function packed(...) return { ... } end
local function count(...) return select("#", ...) end
for n = 1, 2 do
  local a, b, c, d, e = mixed(n), mixed(n), mixed(n), mixed(n), n * -0.0
  show(second(0, a), last(1, b), shifted(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, c), packed(d)[1], 1 / second(0, e), count(a, e))
  local checked, blamed = mixed(n), mixed(n)
  show(assert(checked), select(2, pcall(function() assert(n > 5, blamed) end)))
end

for n = 2, 5 do
  local count, zero, named = n < 5 and mixed(n) or 2.5, mixed(n) * -0, mixed(n)
  show(select(2, pcall(function() return ("#"):rep(count) .. ("abcdef"):sub(count, count) .. ("abcd"):byte(count) end)))
  show(select(2, pcall(function() return ("%d %2x %i %s"):format(count, count, zero, named) end)))
  show(select(2, pcall(function() return math.random(count, count) .. string.char(count + 64) .. (count << 1 | count) end)))
end

local Hunter = {}
Hunter.__index = Hunter
function Hunter.new(x) return setmetatable({ x = x, prey = false }, Hunter) end
function Hunter:ahead() return self.x + 1 end
local cat, camera = Hunter.new(2.0), { on = false }
local function look() return camera.on.x end
local function chase() return cat.prey.x, cat.prey:ahead() end
local function call() return cat.prey:ahead() end
for _, try in ipairs { look, chase, call } do show(select(2, pcall(try))) end
camera.on, cat.prey = { x = 3.0 }, Hunter.new(4.0)
show(look(), chase())
camera.on = nil
show(select(2, pcall(look)))
