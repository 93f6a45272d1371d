-- Trap: computed keys meet fields that hold both integers and floats, some of which nothing can tell apart.
local function show(...) io.write(table.concat({ ... }, " "), "\n") end

-- Options are stored by key. Nothing sees the subtype of `x`, while `hp` is shown.
local actors = {}
local function spawn(options)
  local actor = { x = 32, hp = 5, lives = 3 }
  for key, value in pairs(options) do actor[key] = value end
  actors[#actors + 1] = actor
end
spawn { x = 2.0, hp = 4.0 }
spawn { x = -0.0, lives = 1 }
spawn { hp = 7 }
for _, actor in ipairs(actors) do
  show(1 / actor.x, math.floor(actor.x + 0.5), actor.hp, actor.lives)
  actor.x = actor.x + 0.5
  show(tostring(actor.x == 2.5), tostring(actor.x < 1))
end

-- A tween reads and stores by key, and only compares what comes of it.
local box = { x = 0, y = 10, alpha = 1 }
local function ease(subject, goals, share)
  for key, goal in pairs(goals) do subject[key] = subject[key] + (goal - subject[key]) * share end
end
ease(box, { x = 8, y = 10 }, 0.5)
ease(box, { alpha = 0 }, 1)
show(tostring(box.x == 4), math.floor(box.y), box.alpha)

-- A read by key shows the subtype, so the field must keep it.
local stats = { speed = 2, range = 3 }
stats.speed, stats.range = stats.speed * 1.5, math.min(stats.range, 4.5)
for _, key in ipairs { "speed", "range" } do show(key, stats[key], math.type(stats[key])) end

-- A value goes by key from one table to another, and is shown there.
local from, to = { a = 1, b = 1 }, { a = 0, b = 0.5 }
from.b = from.b / 1
from.a = from.a + (#actors > 5 and 0.5 or 1)
for _, key in ipairs { "a", "b" } do to[key] = from[key] end
show(to.a, to.b)

-- Classes of one family hold the same key in different ways.
local Sprite = {}
Sprite.__index = Sprite
function Sprite.new(options)
  local self = setmetatable({ x = 0, size = 1 }, Sprite)
  for key, value in pairs(options) do self[key] = value end
  return self
end
local Label = setmetatable({ size = 2 }, Sprite)
Label.__index = Label
function Label.new(x) return setmetatable({ x = x }, Label) end
local sprite, label, other = Sprite.new { x = 3.0, size = 2.0 }, Label.new(4), Label.new(5.0)
for _, key in ipairs { "x", "size" } do show(tostring(sprite[key] > 2), label[key], other[key]) end
