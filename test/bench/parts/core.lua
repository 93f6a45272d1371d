-- The start of a generated cart. The other parts follow it many times, with a number in place of each NN.
WIDTH, HEIGHT = 40, 30
scenes, actors, score, current = {}, {}, 0, 1
player = { x = 20, y = 25, hp = 10, coins = 50 }

function clamp(value, low, high) return max(low, min(high, value)) end

function centred(text, row)
  print(text, (WIDTH - #text) // 2, row)
end

Actor = {}
Actor.__index = Actor

function Actor.new(class, x, y)
  local self = setmetatable({ x = x, y = y, age = 0, alive = true }, class)
  actors[#actors + 1] = self
  return self
end

function Actor:touches(other)
  return abs(self.x - other.x) < 1 and abs(self.y - other.y) < 1
end

function Actor:draw()
  ink(self.colour)
  print(self.glyph, flr(self.x), flr(self.y))
end

function init()
  mode(1)
  for _, scene in ipairs(scenes) do scene.start() end
end

function update()
  cls()
  if btn(KEY_LEFT) then player.x = clamp(player.x - 1, 0, WIDTH - 1) end
  if btn(KEY_RIGHT) then player.x = clamp(player.x + 1, 0, WIDTH - 1) end
  if cnt() % 60 == 59 then current = current % #scenes + 1 end
  scenes[current].update()
  for i = #actors, 1, -1 do
    local actor = actors[i]
    actor.age = actor.age + 1
    actor:update()
    if actor.alive then actor:draw() else table.remove(actors, i) end
  end
  centred("SCORE " .. score, 0)
end
