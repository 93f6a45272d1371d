-- Trap: one line of code makes every class, so a table site says nothing about which class it is.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local Object = {}
Object.__index = Object
function Object:init() end
function Object:extend()
  local class = {}
  for k, v in pairs(self) do if k:find("^__") then class[k] = v end end
  class.__index, class.super = class, self
  return setmetatable(class, self)
end
function Object:__call(...) local o = setmetatable({}, self); o:init(...); return o end
local Point = Object:extend()
function Point:init(x) self.x = x or 0 end
function Point:size() return 0 end
function Point:__tostring() return "at " .. self.x .. " size " .. self:size() end
local Box = Point:extend()
function Box:init(x, w) Box.super.init(self, x); self.w = w end
function Box:size() return self.w * self.w end
local Label = Point:extend()
function Label:init(text) self.x, self.w = "left", text end
function Label:size() return #self.w end
say(Point(), Point(1.0), Box(2, 3), Box(2, 3.0), Label("four"), Object.size)
local Account = { balance = 0 }
function Account:new(o) o = o or {}; self.__index = self; return setmetatable(o, self) end
function Account:deposit(v) self.balance = self.balance + v; return self.balance end
local Savings = Account:new({ rate = 0.5 })
function Savings:grow() return self:deposit(self.balance * self.rate) end
local mine = Savings:new({ balance = 4 })
local child = mine:new()
say(mine:grow(), child:deposit(1), mine.balance, Account:new():deposit(1), Savings.balance)
local function mixed(...)
  local parents = { ... }
  return setmetatable({}, { __index = function(_, k) for _, p in ipairs(parents) do if p[k] ~= nil then return p[k] end end end })
end
local both = mixed({ w = 2 }, Box, Account)
say(both:size(), both:deposit(2), both.none)
