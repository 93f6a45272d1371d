-- A knight's status bar: one slot for a weapon and a rack of ailments.
local function class(methods)
  methods.__index = methods
  return setmetatable(methods, {
    __call = function(cls, ...)
      local object = setmetatable({}, cls)
      object:init(...)
      return object
    end,
  })
end

local Rack = class({})
function Rack:init() self.badges = {} end
function Rack:size() return #self.badges end
function Rack:at(i) return self.badges[i] end
function Rack:add(badge) table.insert(self.badges, badge) end
function Rack:drop(i) return table.remove(self.badges, i) end

local Bar = class({})
function Bar:init()
  self.weapon = "SWORD"
  self.rack = Rack()
end

function Bar:remove(badge)
  if self.weapon == badge then
    self.weapon = nil
    return
  end
  for i = 1, self:size() do -- BUG
    if self.rack:at(i) == badge then return self.rack:drop(i) end
  end
end

function Bar:draw()
  print("HOLDS " .. (self.weapon or "NOTHING"), 1, 1)
  for i = 1, self.rack:size() do print(self.rack:at(i), 1, 2 + i) end
end

local bar = Bar()

function update()
  if btnp(KEY_P) and bar.rack:size() < 8 then bar.rack:add("POISON") end
  if btnp(KEY_H) then bar:remove("POISON") end
  if btnp(KEY_T) and bar.weapon then bar:remove(bar.weapon) end
  cls()
  bar:draw()
end
