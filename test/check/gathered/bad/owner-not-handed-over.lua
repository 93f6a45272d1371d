-- A director holds a stack of scenes.
local function class(parent)
  local c = {}
  c.__index = c
  return setmetatable(c, {
    __index = parent,
    __call = function(_, ...)
      local o = setmetatable({}, c)
      if o.init then o:init(...) end
      return o
    end,
  })
end

local Director = class()
function Director:init() self.stack = {} end
function Director:push(scene)
  scene.director = self
  self.stack[#self.stack + 1] = scene
end
function Director:pop() self.stack[#self.stack] = nil end
function Director:replace(scene)
  self.stack[#self.stack] = scene -- BUG
end

local Pause = class()
function Pause:update()
  print("PAUSED", 0, 0)
  if btnp(KEY_P) then self.director:pop() end
end

local Play = class()
function Play:update()
  print("PLAYING", 0, 0)
  if btnp(KEY_P) then self.director:push(Pause()) end
end

local Title = class()
function Title:update()
  print("PRESS RETURN", 0, 0)
  if btnp(KEY_RETURN) then self.director:replace(Play()) end
end

local director = Director()
director:push(Title())

function update()
  cls()
  director.stack[#director.stack]:update()
end
