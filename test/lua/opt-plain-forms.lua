-- Code that is emitted in a plainer form than its general one, at the edges of that form.
local function log(text) io.write(tostring(text), "\n") end
local function try(f, ...) log(tostring(select(2, pcall(f, ...)))) end

-- loops over anything
local function count(value)
  local n = 0
  for i, item in ipairs(value) do n = n + i + #tostring(item) end
  return n
end
local function walk(value)
  local n = 0
  for key in pairs(value) do n = n + #tostring(key) end
  return n
end
local endless = setmetatable({}, { __index = function(_, i) return i < 4 and i or nil end })
for _, value in ipairs({ { 1, 2.0, false, nil, 5 }, { ab = 1, 7 }, endless, "text", 5, true, count }) do
  try(count, value)
  try(walk, value)
end
try(count, nil)
try(walk, nil)

-- one operand that may be anything
local function greet(who) return "hi " .. who.name .. "!" end
for _, name in ipairs({ "Al", 2, 2.0, true, {} }) do try(greet, { name = name }) end
try(greet, {})

-- lists from 0
local words = { [0] = "zero", "one", "two" }
local sized = { [0] = 0.5, 1.5, 2.0 }
local walked = { [0] = "z", "a", "b" }
local lower = { [0] = 1, 2 }
lower[-1] = 0
for i = -1, 3 do log(tostring(words[i]) .. " " .. tostring(sized[i]) .. " " .. tostring(lower[i])) end
log(#sized .. " " .. table.concat(walked, ","))
local keys = {}
for key, value in pairs(walked) do keys[#keys + 1] = key .. value end
table.sort(keys)
log(table.concat(keys))

-- 0 and "" are true
for _, cell in ipairs({ 0, false, 0.0, 0 / 0 }) do log(tostring(cell and "set" or "clear") .. tostring((cell or 7) == 7)) end
for _, word in ipairs({ "", false }) do
  if word then log("<" .. word .. ">") else log("none") end
end
local function pick(flag, value) return flag and value or "other" end
log(pick(true, "") .. pick(true, nil) .. pick(false, "x"))

-- several stores into one table
local world = { hero = { x = 1, y = 2 } }
local function place(x, y) world.hero.x, world.hero.y = x, y end
place(3, 4)
world.hero.x, world.hero.y = world.hero.y, world.hero.x
log(world.hero.x .. " " .. world.hero.y)
world.hero = nil
try(place, 5, 6)
local function gcd(a, b)
  if b == 0 then return a end
  return gcd(b, a % b)
end
local function swapped(a, b, n)
  if n == 0 then return a .. b end
  return swapped(b, a, n - 1)
end
log(gcd(12, 18) .. swapped("a", "b", 3))

-- a computed key of a record
local stock = { wood = 1, stone = 2 }
for name in ("wood constructor __proto__ stone"):gmatch("%S+") do log(tostring(stock[name]) .. stock.wood) end

-- a parent that shows the object before the constructor has filled it in
local seen
local Base = {}
Base.__index = Base
function Base.new()
  local self = setmetatable({}, Base)
  seen = self
  return self
end
local function peek() return tostring(seen.late) end
local Child = setmetatable({}, Base)
Child.__index = Child
function Child.new()
  local self = setmetatable(Base.new(), Child)
  self.early = peek()
  self.late = 1
  return self
end
log(Child.new().early .. peek())
