-- Trap: a method is replaced on the class, on one object, or by a change of class.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local Door = {}
Door.__index = Door
function Door:state() return "closed" end
local function new() return setmetatable({ uses = 0 }, Door) end
local function poll(door) door.uses = door.uses + 1; return door:state() end
local front, back = new(), new()
for _ = 1, 100 do poll(front) end
function back:state() return self.uses end
say(poll(front), poll(back))
function Door:state() return "locked", 2 end
back.state = nil
say(poll(front), poll(back))
local Open = { __index = { state = function() return 1.0 end } }
say(setmetatable(front, Open) == front, poll(front), poll(back))
Door.__index = function(_, key) return function() return "asked for " .. key end end
say(poll(back))
Door.__index = nil
try(poll, back)
setmetatable(front, nil)
try(poll, front)
say(front.uses, getmetatable(front))
local Late = {}
local early = setmetatable({}, Late)
say(early.kind)
Late.kind = "late"
say(early.kind)
Late.__index = Late
say(early.kind)
try(function() return early:wave() end)
function Late:wave() return self.kind end
say(early:wave(), Late:wave(), early.wave({ kind = "borrowed" }))
Late.__newindex = function() say("refused") end
early.kind = "own"
say(early.kind)
