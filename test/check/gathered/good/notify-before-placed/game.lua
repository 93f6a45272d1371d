-- Curtains tell their stage when they move.
local class = require("class")

local Stage = class("Stage")
function Stage:initialize() self.props, self.changes = {}, 0 end
function Stage:add(prop)
  prop.stage = self
  table.insert(self.props, prop)
end
function Stage:changed() self.changes = self.changes + 1 end

local Curtain = class("Curtain")
function Curtain:initialize(x) self.x, self.drawn = x, false end
function Curtain:setDrawn(drawn)
  self.drawn = drawn
  if self.stage then self.stage:changed() end
end

local stage = Stage:new()
stage:add(Curtain:new(4))

local function restore(saved)
  stage = Stage:new()
  for _, entry in ipairs(saved) do
    local curtain = Curtain:new(entry.x)
    curtain:setDrawn(entry.drawn)
    stage:add(curtain)
  end
end

function update()
  if btnp(KEY_SPACE) then stage.props[1]:setDrawn(not stage.props[1].drawn) end
  if btnp(KEY_L) then restore({ { x = 4, drawn = true }, { x = 9, drawn = false } }) end
  cls()
  for _, curtain in ipairs(stage.props) do print(curtain.drawn and "###" or "| |", curtain.x, 5) end
end
