-- A giant toad leaps at the knight, unless he has dived under water.
toad = {}
toad.__index = toad

function toad.new(x)
  local self = setmetatable({}, toad)
  self.x, self.y = x, 20
  self.state, self.timer = "sit", 0
  return self
end

function toad:take_off()
  self.state, self.timer = "leap", 0
  self.from = { self.x, self.y }
  if knight.hidden then
    self.height = 10 -- BUG
  else
    self.height = 6
    self.goal = { knight.x, 20 }
  end
end

function toad:update()
  self.timer = self.timer + 1
  if self.state == "sit" then
    if self.timer == 90 then self:take_off() end
  else
    local t = self.timer / 40
    self.x = self.from[1] + (self.goal[1] - self.from[1]) * t
    self.y = self.from[2] - sin(t * math.pi) * self.height
    if self.timer == 40 then self.state, self.timer, self.y = "sit", 0, 20 end
  end
end

function init()
  knight = { x = 6, hidden = false }
  boss = toad.new(30)
end

function update()
  if btnp(KEY_DOWN) then knight.hidden = true end
  if btnp(KEY_UP) then knight.hidden = false end
  if btn(KEY_LEFT) then knight.x = max(0, knight.x - 0.25) end
  if btn(KEY_RIGHT) then knight.x = min(39, knight.x + 0.25) end
  boss:update()
  cls()
  print(knight.hidden and "~" or "K", knight.x, 20)
  print("(oo)", boss.x, boss.y)
end
