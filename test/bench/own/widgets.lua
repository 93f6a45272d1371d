-- A user-interface toolkit: seven levels of classes, calls to the parent class, layout, events and drawing.
local function class(parent)
  local new = {}
  new.__index = new
  return setmetatable(new, parent)
end

local Object = class()
function Object.new(kind, ...)
  local self = setmetatable({}, kind)
  self:init(...)
  return self
end

local Widget = class(Object)
Widget.padding = 0
function Widget:init() self.x, self.y, self.w, self.h, self.hits = 0, 0, 1, 1, 0 end
function Widget:measure() return 1 + self.padding, 1 end
function Widget:place(x, y) self.x, self.y = x, y; self.w, self.h = self:measure() end
function Widget:contains(x, y) return x >= self.x and x < self.x + self.w and y >= self.y and y < self.y + self.h end
function Widget:click() self.hits = self.hits + 1; return false end
function Widget:colour() return 7 end
function Widget:draw(canvas) canvas:fill(self.x, self.y, self.w, self:colour()) end

local Label = class(Widget)
function Label:init(text) Widget.init(self); self.text = text end
function Label:measure() return #self.text + self.padding, 1 end

local Button = class(Label)
Button.padding = 2
function Button:click(x, y) Label.click(self, x, y); self:activate(); return true end
function Button:activate() end
function Button:colour() return 8 + self.hits % 4 end

local Toggle = class(Button)
function Toggle:init(text) Button.init(self, text); self.on = false end
function Toggle:activate() self.on = not self.on end
function Toggle:colour() return self.on and 14 or Button.colour(self) end

local Stepper = class(Toggle)
function Stepper:init(text, limit) Toggle.init(self, text); self.value, self.limit = 0, limit end
function Stepper:activate() Toggle.activate(self); self.value = (self.value + 1) % self.limit end
function Stepper:measure() local w, h = Toggle.measure(self); return w + self.value, h end

local Slider = class(Stepper)
Slider.padding = 1
function Slider:colour() return (Stepper.colour(self) + self.value) % 16 end

local Box = class(Widget)
function Box:init() Widget.init(self); self.children = {} end
function Box:add(child) self.children[#self.children + 1] = child end
function Box:click(x, y)
  for _, child in ipairs(self.children) do
    if child:contains(x, y) and child:click(x, y) then return true end
  end
  return Widget.click(self, x, y)
end
function Box:draw(canvas)
  Widget.draw(self, canvas)
  for _, child in ipairs(self.children) do child:draw(canvas) end
end
function Box:place(x, y)
  self.x, self.y, self.w, self.h = x, y, 0, 0
  for _, child in ipairs(self.children) do self:append(child) end
end

local Row = class(Box)
function Row:append(child)
  child:place(self.x + self.w, self.y)
  self.w, self.h = self.w + child.w + self.padding, math.max(self.h, child.h)
end

local Column = class(Box)
function Column:append(child)
  child:place(self.x, self.y + self.h)
  self.w, self.h = math.max(self.w, child.w), self.h + child.h + self.padding
end

local Toolbar = class(Row)
Toolbar.padding = 1
function Toolbar:colour() return 1 end

local Canvas = class(Object)
function Canvas:init() self.sum = 0 end
function Canvas:fill(x, y, w, colour) self.sum = (self.sum * 3 + x + y * 80 + w * colour) % 1000003 end

local seed = 5
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local LEAVES, WORDS = { Label, Button, Toggle, Stepper, Slider }, { "ok", "cancel", "volume", "go", "options" }
local function build(depth)
  if depth == 0 then return LEAVES[random(#LEAVES)]:new(WORDS[random(#WORDS)], 2 + random(5)) end
  local box = (depth % 2 == 0 and Column or random(2) == 1 and Row or Toolbar):new()
  for _ = 1, 2 + random(3) do box:add(build(depth - 1)) end
  return box
end

local canvas, handled = Canvas:new(), 0
for _ = 1, 30 do
  local root = build(4)
  for _ = 1, 130 do
    root:place(0, 0)
    for _ = 1, 20 do
      if root:click(random(root.w) - 1, random(root.h) - 1) then handled = handled + 1 end
    end
    root:draw(canvas)
  end
end
io.write("widgets ", handled, " ", canvas.sum, "\n")
