-- A ferry queue. One traveller in several is a noble and pays triple.
NOBLE_ODDS = 8
queue = {}
takings = 0
festival = false

function new_traveller()
  local odds = NOBLE_ODDS
  if festival then odds = NOBLE_ODDS // 2 end
  local noble = false
  if math.random(odds) >= 1 then -- BUG
    noble = true
  end
  table.insert(queue, { noble = noble, fare = noble and 6 or 2 })
end

function sail()
  for _ = 1, min(4, #queue) do
    takings = takings + table.remove(queue, 1).fare
  end
end

function update()
  if btnp(KEY_F) then festival = not festival end
  if btnp(KEY_SPACE) then sail() end
  if cnt() % 30 == 0 and #queue < 24 then new_traveller() end
  cls()
  ink(COLOR_WHITE)
  print("TAKINGS " .. takings, 1, 1)
  if festival then print("FESTIVAL", 28, 1) end
  for i, t in ipairs(queue) do
    ink(t.noble and COLOR_YELLOW or COLOR_LIGHT_GRAY)
    print(t.noble and "N" or "i", 6 + i, 14)
  end
  print("\\__/", 1, 15)
end
