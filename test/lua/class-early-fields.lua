-- Initialisers that set fields before they call their parent's.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end

local Thing = {}
Thing.__index = Thing
function Thing:make(...)
  local thing = setmetatable({}, self)
  thing:init(...)
  return thing
end
function Thing:init(x, glyph) self.x, self.glyph = x, glyph end
local Gift = setmetatable({}, Thing)
Gift.__index = Gift
function Gift:init(x, effect)
  self.effect, self.count = effect or "heal", 0
  local offset = #self.effect
  Thing.init(self, x + offset, self.effect:sub(1, 1))
  self.count = self.count + 1
end
local gift = Gift:make(1)
say(gift.x, gift.glyph, gift.effect, gift.count, Gift:make(2, "bomb").glyph)

-- This parent reads one early field and overwrites the other.
local Pot = {}
Pot.__index = Pot
function Pot:make()
  local pot = setmetatable({}, self)
  pot:init()
  return pot
end
function Pot:init() self.depth, self.lid = (self.width or 1) * 2, "tin" end
local Urn = setmetatable({}, Pot)
Urn.__index = Urn
function Urn:init() self.width = 4; Pot.init(self) end
local Jar = setmetatable({}, Pot)
Jar.__index = Jar
function Jar:init() self.lid = "glass"; Pot.init(self) end
say(Urn:make().depth, Jar:make().lid)
