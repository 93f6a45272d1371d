-- Tables that get a class, change it or uncover its values after they are made.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end

local Cleared = { speed = 1 }
Cleared.__index = Cleared
function Cleared.new() return setmetatable({ speed = 2, size = 2 }, Cleared) end
function Cleared:name() return "cleared" end
local cleared = Cleared.new()
cleared.speed = nil
say(cleared.speed)
Cleared.speed = 3
say(cleared.speed)
for _, each in ipairs({ cleared }) do say(each:name(), each.size) end

local Raw = { kind = "raw" }
Raw.__index = Raw
say(rawget(setmetatable({}, Raw), "kind"))

local Egg, Hen = {}, {}
Egg.__index = Egg
Hen.__index = Hen
function Egg:name() return "egg" end
function Hen:name() return "hen" end
local bird = setmetatable({}, Egg)
say(bird:name(), setmetatable(bird, Hen):name())

-- The parent's maker calls a method while the object is still of the parent's class.
local Parent = {}
Parent.__index = Parent
function Parent.new()
  local self = setmetatable({}, Parent)
  self.born = self:name()
  return self
end
function Parent:name() return "parent" end
local Child = setmetatable({}, Parent)
Child.__index = Child
function Child.new() return setmetatable(Parent.new(), Child) end
function Child:name() return "child" end
say(Child.new().born, Child.new():name())


local Coin = { worth = 1, __name = "Coin" }
Coin.__index = Coin
function Coin.new(x, worth) return setmetatable({ x = x + 0.5, worth = worth }, Coin) end
function Coin:price() return self.worth * self.x end
function Coin:on_ring() return "ding" end
function Coin:copy()
  local copy = {}
  for key, value in pairs(self) do copy[key] = value end
  return setmetatable(copy, getmetatable(self))
end
local Medal = setmetatable({ worth = 10 }, Coin)
Medal.__index = Medal
local kinds = { coin = Coin, medal = Medal }
for _, saved in ipairs({ { kind = "medal", x = 2.0 }, { kind = "coin", x = 1.5, worth = nil }, { kind = "junk" } }) do
  say(getmetatable(saved) == nil, saved.worth)
  local coin = setmetatable(saved, kinds[saved.kind])
  say(pcall(function() return coin:price(), coin:copy():price(), getmetatable(coin) == Medal end))
end
local coin = Coin.new(1, 4)
for _, key in ipairs({ "worth" }) do coin[key] = nil end
say(coin:price(), Coin.new(2):price(), rawget(coin, "worth"), rawget(coin, "x"), tostring(coin):sub(1, 6))
say(coin["on_" .. ("RING"):lower()](coin), coin["on_" .. ("DROP"):lower()], pcall(function() return coin < coin end))
say(pcall(function() return setmetatable(kinds.none, Coin) end))
say(setmetatable(coin, kinds.junk or kinds[("X"):lower()]).worth, getmetatable(coin) == nil)

local Spark = { life = 2 }
function Spark:new(spark)
  spark = spark or {}
  setmetatable(spark, self)
  self.__index = self
  spark.speed = (spark.speed or 0.5) * spark.life
  return spark
end
function Spark:__len() return self.life end
for _, spark in ipairs({ Spark:new(), Spark:new({ speed = 1.0, life = nil }), Spark:new({ life = 3 }) }) do
  for key, value in pairs(spark) do if key == "speed" then say(value) end end
  say(spark.speed, #spark)
end

local Saved = { scale = 2 }
Saved.__index = Saved
function Saved:worth() return self.size * self.scale end
local loaded = load("return { size = " .. math.random(4, 4) .. ".0 }", "save", "t", {})()
say(setmetatable(loaded, Saved):worth())
