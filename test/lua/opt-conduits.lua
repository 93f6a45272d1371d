-- Trap: short helpers and containers serve callers whose numbers and items are of different kinds.
local function show(...) io.write(table.concat({ ... }, " "), "\n") end
local function clamp(n, low, high) return math.max(low, math.min(high, n)) end
local function pick(n, other) if n > 0 then return n end return other end
local function scale(n, by) return n * by end

local x, hp = 0, 10
for _ = 1, 3 do x, hp = clamp(x + 1.5, 0, 3), clamp(hp - 4, 0, 10) end
show(tostring(x == 3), hp, clamp(2.0, 0, 5), clamp(7.5, 0, 5), clamp(-1, 0.0, 5))
show(pick(1, 2.0), pick(0, 2.0), pick(0.0, 0), pick(-1, -0.0), 1 / pick(-1, 0), 7 // pick(2, 0.5))
show(scale(0, -1), scale(0.0, -1), scale(math.maxinteger, 2), scale(2 ^ 53, 2), scale(3, 0.5), 1 / scale(0, -3))

local Stack = {}
Stack.__index = Stack
function Stack.new() return setmetatable({ items = {} }, Stack) end
function Stack:push(item) self.items[#self.items + 1] = item end
function Stack:pop() return table.remove(self.items) end
function Stack:at(place) return self.items[place] end

local floats, counts, points, mixed = Stack.new(), Stack.new(), Stack.new(), Stack.new()
for n = 1, 3 do
  floats:push(n / 1)
  counts:push(n << 62)
  points:push({ x = n * 2.0 })
  mixed:push(n % 2 == 0 and n or n / 1)
end
show(floats:pop(), counts:pop(), points:pop().x, tostring(mixed:pop() == 3), tostring(mixed:at(2) < 2.5))
local either = floats:at(1) > 5 and floats or counts
either:push(2.0)
show(counts:pop(), counts:at(1), floats:at(2), tostring(floats:at(3)))
