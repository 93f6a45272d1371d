-- Classes that must stay tables, beside one that need not: only `Sound` becomes a `class`.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end

local Sound = {}
Sound.__index = Sound
function Sound.new() return setmetatable({ size = 1 }, Sound) end
function Sound:name() return "sound" end

local Listed = {}
Listed.__index = Listed
function Listed.new() return setmetatable({}, Listed) end
function Listed:name() return "listed" end
local count = 0
for _ in pairs(Listed) do count = count + 1 end
for _, each in ipairs({ Sound.new(), Listed.new() }) do say(each:name(), each.size) end
say(count, Listed.new() ~= nil)

local Named = {}
Named.__index = Named
function Named:up() return "up" end
local named = setmetatable({}, Named)
say(named[("UP"):lower()](named))

local Shown = {}
Shown.__index = Shown
say(setmetatable({}, Shown) ~= nil, tostring(Shown):sub(1, 5), pcall(function() return Shown + 1 end))
