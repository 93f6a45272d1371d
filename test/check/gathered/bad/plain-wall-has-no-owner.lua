-- Walk a crypt and press SPACE beside things.
solids = {}
hero = { x = 5, y = 5, coins = 0 }

function addSolid(x, y, look)
  local s = { x = x, y = y, look = look }
  table.insert(solids, s)
  return s
end

function addUrn(x, y)
  local urn = { full = true }
  urn.body = addSolid(x, y, "U")
  urn.body.owner = urn
  function urn:use()
    if self.full then hero.coins = hero.coins + 5 end
    self.full = false
    self.body.look = "u"
  end
end

function solidsNear(x, y, reach)
  local found = {}
  for _, s in ipairs(solids) do
    if abs(s.x - x) + abs(s.y - y) <= reach then table.insert(found, s) end
  end
  return found
end

function hero:walk(dx)
  if #solidsNear(self.x + dx, self.y, 0) == 0 then self.x = self.x + dx end
end

function hero:use()
  for _, s in ipairs(solidsNear(self.x, self.y, 1)) do
    s.owner:use() -- BUG
  end
end

function init()
  for y = 3, 7 do
    addSolid(2, y, "#")
    addSolid(14, y, "#")
  end
  addUrn(7, 4)
  addUrn(10, 6)
end

function update()
  if btnp(KEY_LEFT) then hero:walk(-1) end
  if btnp(KEY_RIGHT) then hero:walk(1) end
  if btnp(KEY_SPACE) then hero:use() end
  cls()
  for _, s in ipairs(solids) do print(s.look, s.x, s.y) end
  print("@", hero.x, hero.y)
  print("COINS " .. hero.coins, 1, 1)
end
