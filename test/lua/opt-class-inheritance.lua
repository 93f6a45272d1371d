-- Trap: methods and defaults come from several levels, and each level may override them.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local Entity = { hp = 10, speed = 1 }
Entity.__index = Entity
function Entity.new(class, name) return setmetatable({ name = name }, class) end
function Entity:damage() return 1 end
function Entity:attack(other) other.hp = other.hp - self:damage(); return other.hp end
function Entity:describe() return self.name .. ":" .. self.hp .. ":" .. self.speed end
local Monster = setmetatable({ speed = 2.0 }, Entity)
Monster.__index = Monster
function Monster:damage() return Entity.damage(self) * 2 end
local Boss = setmetatable({ hp = 100 }, Monster)
Boss.__index = Boss
function Boss:damage() return Monster.damage(self) * 1.5, "critical" end
function Boss:describe() return "BOSS " .. Monster.describe(self) end
local all = { Entity:new("hero"), Monster:new("rat"), Boss:new("king") }
for i, e in ipairs(all) do say(e:attack(all[i % 3 + 1]), e:describe(), e:damage()) end
say(Entity.hp, Monster.hp, Boss.hp, rawget(Monster, "hp"), rawget(all[2], "hp"), rawget(all[2], "speed"))
all[2].hp, Entity.hp = nil, 20
say(all[2]:describe())
local function is_a(object, class)
  local mt = getmetatable(object)
  while mt and mt ~= class do mt = getmetatable(mt) end
  return mt ~= nil
end
say(is_a(all[3], Entity), is_a(all[1], Boss), is_a(Boss, Monster), all[3].__index == Boss)
function Entity.__tostring(e) return "entity " .. e.name end
say(all[1], tostring(all[2]):match("^table"))
local fields = 0
for _ in pairs(all[3]) do fields = fields + 1 end
say(fields, pcall(function() return all[1]:roar() end))
