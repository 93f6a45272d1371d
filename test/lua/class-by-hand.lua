-- Classes that are called, or are made by their parent's maker, with no helper.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end

local Pair = {}
Pair.__index = Pair
function Pair.new(a, b) return setmetatable({ a = a, b = b }, Pair) end
Pair.ZERO = Pair.new(0, 0)
setmetatable(Pair, { __call = function(_, ...) return Pair.new(...) end })
function Pair:sum() return self.a + self.b end

local Panel = setmetatable({}, { __call = function(class, ...)
  local self = setmetatable({}, class)
  self:init(...)
  return self
end })
Panel.__index = Panel
function Panel:init(w) self.size = Pair(w, 1) end
local Sign = setmetatable({}, { __index = Panel, __call = function(class, text) return class:titled(text) end })
Sign.__index = Sign
function Sign:titled(text)
  local sign = setmetatable({ text = text }, self)
  sign:init(#text)
  return sign
end
local widgets = { panel = Panel, sign = Sign }
say(Panel(3).size:sum(), Sign("exit").size:sum(), Pair.ZERO:sum())
for _, name in ipairs({ "panel", "sign", "door" }) do
  say(pcall(function() return widgets[name](name == "sign" and "up" or 2, say("asked")).size.a end))
end

-- It is called before it can be.
local Early = {}
Early.__index = Early
function Early.new() return setmetatable({}, Early) end
say(pcall(function() return Early() end))
setmetatable(Early, { __call = function() return Early.new() end })

local Fish = {}
local hatched = 0
function Fish:new(depth, options)
  options = options or {}
  hatched = hatched + 1
  local fish = { depth = depth or 1, scales = {} }
  setmetatable(fish, self)
  fish.id, fish.speed = hatched, options.speed or 2
  self.__index = self
  return fish
end
function Fish:swim() return self.depth * self.speed + self.id end
local Eel = Fish:new(5, { speed = 3 })
function Eel:new(volts)
  local eel = Fish.new(self)
  eel.volts = volts
  return eel
end
function Eel:swim() return Fish.swim(self) + self.volts end
local Moray = Eel:new(7)
say(Fish:new():swim(), Eel:new(1):swim(), Moray:new(2):swim(), Eel.depth, Eel.speed, Moray.volts, Moray.id, hatched)

local Gem = { shine = 1 }
function Gem:new(gem)
  gem = gem or {}
  setmetatable(gem, self)
  self.__index = self
  return gem
end
function Gem:show() return self.shine + (self.cut or 0) end
local Ruby, Opal
Ruby = Gem:new({ shine = 5 })
Opal = Gem:new({ shine = 3 })
local spec = { cut = 9 }
for at = 1, 3 do say(pcall(function() return ({ Ruby, Opal })[at]:new({ cut = at }):show() end)) end
say(Gem.new(Ruby, { cut = 2 }):show(), Opal:new(spec):show(), spec:show())

local Idle = {}
Idle.__index = Idle
function Idle:tick(by) return by + self.age end
local states = { { tick = function() end }, setmetatable({ age = 2 }, Idle) }
for _, state in ipairs(states) do say((state:tick(1))) end

local Next, turns, Spare
local function advance() return Next.new(), Spare end
Next = {}
Next.__index = Next
function Next.new() return setmetatable({ turn = turns }, Next) end
Spare = setmetatable({}, Next)
Spare.__index = Spare
turns = 4
say(advance().turn, select(2, advance()) == Spare)
Spare = nil
say(select(2, advance()) == nil)

local Step = {}
local step_meta = { __index = Step }
local function step(n) return setmetatable({ n = n }, step_meta) end
function step_meta.__mul(a, b) return getmetatable(a) == step_meta and step(a.n * b) or b * a end
function Step:copy() return setmetatable({ n = self.n }, getmetatable(self)) end
say((2 * step(3)):copy().n, getmetatable({}) == step_meta)

local Mass = setmetatable({ unit = "g" }, { __index = Idle })
Mass.__index = Mass
function Mass.new(n) return setmetatable({ n = n }, Mass) end
function Mass:plus(other) return Mass.new(self.n + other.n) end
local function shown(mass) return mass.n .. mass.unit end
Mass.__add = Mass.plus
Mass.__tostring = shown
for _, name in ipairs({ "light", "heavy" }) do Mass["is_" .. name] = function(self) return (self.n > 2) == (name == "heavy") end end
say(Mass.new(1) + Mass.plus(Mass.new(1), Mass.new(2)), Mass.new(3):is_heavy())

local Lamp = { DIM = 1, BRIGHT = 9 }
Lamp.__index = Lamp
function Lamp.new(level) return setmetatable({ state = "off", level = Lamp[level] }, Lamp) end
function Lamp:off() self.state = "on" end
function Lamp:on() self.state = "off" end
for _, level in ipairs({ "DIM", "BRIGHT", "LOUD" }) do
  local lamp = Lamp.new(level)
  Lamp[lamp.state](lamp)
  say(lamp.state, lamp.level)
end

local Beast = { legs = 4 }
function Beast:spawn(x) return setmetatable({ x = x }, { __index = self }) end
function Beast:walk() return self.x + self.legs end
local Hen = setmetatable({ legs = 2 }, { __index = Beast })
for at, kind in ipairs({ Beast, Hen }) do say(kind:spawn(at):walk()) end

local Fry = Fish:new(2)
local Smolt = Fry:new(3)
function Smolt:swim() return -Fry.swim(self) end
say(Smolt:new(4):swim(), Smolt.depth)
