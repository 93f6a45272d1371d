-- Each handler takes its own types, and only the call that reaches them all needs a cast.
local handlers = {}
local function on(name, handler) handlers[name] = handler end
local function emit(name, ...) handlers[name](...) end

local Shape = {}
Shape.__index = Shape
function Shape.new(x)
  local self = setmetatable({}, Shape)
  self.x = x
  self.marks = {}
  return self
end

local Disc = setmetatable({}, Shape)
Disc.__index = Disc
function Disc.new(x, radius)
  local self = setmetatable(Shape.new(x), Disc)
  self.radius = radius
  return self
end

local shapes = {}
local function add(shape)
  shapes[#shapes + 1] = shape
  return shape
end

local camera = {}
function camera:move(dx) self.x = (self.x or 0) + dx end
function camera:reset() self.x = 0 end

local NAMES = { [0] = "none", "one", "two" }
local stock = { wood = 1, stone = 2 }

local function label(text)
  if type(text) == "function" then return text() end
  return text:upper()
end

local function mark(shape, ...)
  for _, word in ipairs({ ... }) do table.insert(shape.marks, word) end
end

local function last(list) return list[#list] end
local cats, dogs = { { lives = 9 } }, { { bark = "woof" } }

local arena = { cast = {} }

-- Nothing calls these.
local function lerp(a, b, t) return a + (b - a) * t end
local function grow(amount) stock.wood = stock.wood + amount end
local function total(list)
  for key, value in pairs(list) do log(key .. "=") end
end

function update()
  on("say", function(text) log(label(text) .. label(function() return "!" end)) end)
  on("pan", function(steps) camera:move(steps * 2) end)
  emit("say", NAMES[rnd(3)])
  emit("pan", 3)
  mark(add(Shape.new(1)), "a", "b")
  log(add(Disc.new(2, 5)).radius + stock[btn(KEY_A) and "wood" or "stone"])
  log(last(cats).lives .. last(dogs).bark)
  arena.cast.list, arena.cast.size = {}, 0
  local bonus = btn(KEY_B) and 5
  if bonus then log(bonus + 1) end
  local file = io.open("name.txt")
  if file then log(file:read("a"):match("%a+")) end
end
