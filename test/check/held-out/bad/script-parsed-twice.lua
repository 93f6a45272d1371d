-- The attract mode goes back and forth between a title and a short film.
local REEL = {
  { caption = "ONE NIGHT...", moon = "( C O" },
  { caption = "SOMETHING STIRRED", moon = "O o . o" },
  { caption = "THE END?" },
}

local function frames_of(text)
  local frames = {}
  for look in text:gmatch("%S+") do frames[#frames + 1] = look end
  return frames
end

local Film = {}
Film.__index = Film

function Film.new(shots)
  for _, shot in ipairs(shots) do
    if shot.moon then
      shot.moon = frames_of(shot.moon) -- BUG
    end
  end
  return setmetatable({ shots = shots, age = 0 }, Film)
end

function Film:show()
  local shot = self.shots[self.age // 80 + 1]
  if not shot then return false end
  self.age = self.age + 1
  print(shot.caption, 10, 20)
  if shot.moon then print(shot.moon[self.age // 10 % #shot.moon + 1], 28, 6) end
  return true
end

local film
local idle = 0

function update()
  cls()
  if film then
    if not film:show() or btnp(KEY_SPACE) then film, idle = nil, 0 end
  else
    print("MOTH MANOR", 15, 12)
    idle = idle + 1
    if idle == 150 then film = Film.new(REEL) end
  end
end
