local function subclass(parent)
  local cls = setmetatable({}, parent)
  cls.__index = cls
  return cls
end

local Fighter = subclass()
function Fighter:new(x) return setmetatable({ x = x, hp = 3, dazed = 0 }, self) end
function Fighter:step(dir) self.x = mid(0, self.x + dir / 4, 39) end
function Fighter:hurt() self.hp, self.dazed = max(0, self.hp - 1), 20 end
function Fighter:standing() return self.hp > 0 end
function Fighter:can_fight()
  return self.dazed == 0 and self:standing()
end

local Hero = subclass(Fighter)
Hero.second_winds = 1
function Hero:standing() return self.hp + self.second_winds > 0 end

local Thug = subclass(Fighter)
function Thug:recover() self.dazed = max(0, self.dazed - 1) end

return { Hero = Hero, Thug = Thug }
