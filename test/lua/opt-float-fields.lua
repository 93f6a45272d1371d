-- Trap: a field that holds whole floats must still show and divide as a float wherever it travels.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local ball = { x = 10.0, y = 0, speed = 2, drag = 0.5 }
local function step() ball.x = ball.x + ball.speed; ball.y = ball.y + ball.speed * ball.drag end
say(ball.x, ball.y)
step(); step()
say(ball.x, ball.y, ball.x // 4, ball.y % 2, ball.x .. "", math.type(ball.y), ("%s %d"):format(ball.x, ball.x))
local function make(v) return { v = v } end
local whole, real = make(4), make(4.0)
say(whole.v, real.v, whole.v // 3, real.v // 3, whole.v == real.v, -whole.v, -real.v)
local copy = {}
for k, v in pairs(ball) do copy[k] = v end
say(copy.x, copy.y, copy.speed, rawget(ball, "x"), ball["x" .. ""])
local hero = { vy = 0, y = 20 }
for frame = 1, 6 do
  hero.vy = hero.vy + 0.5
  hero.y = hero.y + hero.vy
  if hero.y > 22 then hero.y, hero.vy = 22, 0 end
  say(frame, hero.y, hero.vy)
end
local floats = { 1.0, 2.0, 3.0 }
say(table.concat(floats, " "), table.unpack(floats)); say(table.remove(floats), next(floats))
local shadow = setmetatable({}, { __index = ball })
say(shadow.x, shadow.speed)
