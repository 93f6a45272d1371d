-- A splash screen, then a jukebox list that scrolls while DOWN is held.
local Scene = {}
Scene.__index = Scene
function Scene:extend() return setmetatable({}, self) end
function Scene:enter()
  self.__index = self
  scene = setmetatable({}, self)
  scene:new()
end

local Jukebox = Scene:extend()
local SONGS = { "TIN WALTZ", "SLOW TRAIN", "MOTH DANCE", "LAST ORDERS" }

function Jukebox:new()
  self.line = 1
  self.held_for = 0
end

function Jukebox:update()
  if btn(KEY_DOWN) then
    self.held_for = self.held_for + 1
  else
    self.held_for = 0
  end
  if self.held_for % 12 == 1 then self.line = self.line % #SONGS + 1 end
  for i, song in ipairs(SONGS) do
    print((i == self.line and "> " or "  ") .. song, 12, 10 + i)
  end
end

local Splash = Scene:extend()

function Splash:new() self.left = 45 end

function Splash:update()
  print("NICKEL SOFT", 14, 14)
  self.left = self.left - 1
  if self.left == 0 then Jukebox:enter() end
end

function init() Splash:enter() end

function update()
  cls()
  scene:update()
end
