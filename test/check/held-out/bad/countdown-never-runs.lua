-- A castaway's beacon sends a flare every two seconds while it is on.
local beacon = { on = false, wait = 0, sent = 0 }
local FLARE_GAP = 120
local flares = {}

function beacon:toggle()
  self.on = not self.on
  self.wait = 0
end

function beacon:fire()
  self.sent = self.sent + 1
  flares[#flares + 1] = { x = 18 + rnd(5), y = 24 }
end

function beacon:update()
  if self.on then
    if self.wait <= 0 then -- BUG
      self:fire()
      self.wait = FLARE_GAP
    end
  end
end

function update()
  if btnp(KEY_B) then beacon:toggle() end
  beacon:update()
  cls()
  for i = #flares, 1, -1 do
    flares[i].y = flares[i].y - 0.3
    print("*", flares[i].x, flares[i].y)
    if flares[i].y < 0 then table.remove(flares, i) end
  end
  print("__A__", 18, 25)
  print(beacon.sent >= 5 and "A SHIP TURNS YOUR WAY" or "FLARES " .. beacon.sent, 1, 1)
end
