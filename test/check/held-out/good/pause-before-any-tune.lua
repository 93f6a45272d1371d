-- A logo, then a carousel with an organ. P pauses at any time.
local Organ = {}
local playing

local function new_tune(notes)
  local tune = { at = 0, running = true }
  function tune:halt() self.running = false end
  function tune:carry_on() self.running = true end
  function tune:tick()
    if not self.running or cnt() % 15 ~= 0 then return end
    self.at = self.at % #notes + 1
    play(notes:sub(self.at, self.at))
  end
  return tune
end

Organ.start = function(notes) playing = new_tune(notes) end
Organ.tick = function()
  if playing then playing:tick() end
end
Organ.hold = function(held)
  if not playing then return end
  if held then playing:halt() else playing:carry_on() end
end

local age, paused = 0, false

function update()
  if btnp(KEY_P) then
    paused = not paused
    Organ.hold(paused)
  end
  if not paused then
    age = age + 1
    if age == 120 then Organ.start("cegedfaf") end
  end
  Organ.tick()
  cls()
  if age < 120 then
    print("FAIRGROUND GAMES", 12, 14)
  else
    for i = 0, 5 do print("h", 20 + cos(age / 30 + i) * 10, 15 + sin(age / 30 + i) * 3) end
  end
  if paused then print("PAUSED", 17, 3) end
end
