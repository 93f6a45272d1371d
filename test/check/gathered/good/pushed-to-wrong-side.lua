-- Geese waddle at the gardener, who holds them off with a rake.
gardener = { x = 18, w = 3, pecks = 0 }
geese = {
  { x = 2, w = 2, dir = 1 },
  { x = 36, w = 2, dir = -1 },
}

function overlaps(a, b)
  return a.x < b.x + b.w and b.x < a.x + a.w
end

function hold_off(goose)
  if not overlaps(goose, gardener) then return end
  if goose.x < gardener.x then
    goose.x = gardener.x - goose.w
  else
    goose.x = gardener.x + gardener.w
  end
  gardener.pecks = gardener.pecks + 1
end

function update()
  if btnp(KEY_LEFT) then gardener.x = max(4, gardener.x - 1) end
  if btnp(KEY_RIGHT) then gardener.x = min(33, gardener.x + 1) end
  cls()
  for _, goose in ipairs(geese) do
    if cnt() % 10 == 0 then
      goose.dir = goose.x < gardener.x and 1 or -1
      goose.x = goose.x + goose.dir
    end
    hold_off(goose)
    print(goose.dir > 0 and "S>" or "<S", goose.x, 15)
  end
  print("-T-", gardener.x, 15)
  print("PECKS " .. gardener.pecks, 1, 1)
end
