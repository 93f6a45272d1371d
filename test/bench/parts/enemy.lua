
-- A wave of enemies that chase the player.
EnemyNN = setmetatable({ glyph = chr(65 + NN % 26), colour = 1 + NN % 15 }, Actor)
EnemyNN.__index = EnemyNN

function spawn_enemyNN(column)
  local enemy = EnemyNN:new(column + 0.5, 1.0)
  enemy.speed = 0.1 + rnd(10) / 50
  enemy.chargeNN = 0
  return enemy
end

function EnemyNN:aim()
  local dx, dy = player.x - self.x, player.y - self.y
  local length = sqrt(dx * dx + dy * dy) + 0.001
  return dx / length, dy / length
end

function EnemyNN:update()
  local dx, dy = self:aim()
  self.chargeNN = (self.chargeNN + 1) % 40
  if self.chargeNN > 30 then
    dx, dy = dx * 2, dy * 2
  end
  self.x = self.x + dx * self.speed + sin(self.age / 8) * 0.1
  self.y = self.y + dy * self.speed
  if self:touches(player) then
    player.hp = player.hp - 1
    self.alive = false
    play("o2l0cc")
  elseif self.age > 200 then
    self.alive = false
    score = score + NN
  end
end

scenes[#scenes + 1] = {
  start = function() waveNN = 0 end,
  update = function()
    waveNN = waveNN + 1
    if waveNN % 12 == 0 then spawn_enemyNN(rnd(WIDTH)) end
  end,
}
