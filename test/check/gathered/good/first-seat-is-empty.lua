-- Up to three rowers join with 1, 2 and 3.
local SEATS = 3
local KEYS = { KEY_1, KEY_2, KEY_3 }
local rowers = {}
local river

local function rower_in(seat) return rowers[seat] end

local function survey()
  local probe = rower_in(1) or rower_in(2) or rower_in(3)
  local course = { finish = 38 - #probe.boat, banks = {} }
  for x = 0, 39 do course.banks[x] = 6 + flr(sin(x / 4) * 2) end
  return course
end

local function race()
  cls()
  for x = 0, 39 do print("^", x, river.banks[x]) end
  for seat = 1, SEATS do
    local r = rower_in(seat)
    if r then
      if btnp(KEYS[seat]) then r.x = min(r.x + 1, river.finish) end
      print(r.boat, r.x, 10 + seat * 3)
      if r.x == river.finish then print("HOME", 2, 10 + seat * 3) end
    end
  end
end

function update()
  cls()
  for seat = 1, SEATS do
    if btnp(KEYS[seat]) then
      if rowers[seat] then rowers[seat] = nil else rowers[seat] = { x = 0, boat = "<" .. seat .. ">" } end
    end
    print("SEAT " .. seat .. (rowers[seat] and " TAKEN" or " FREE"), 12, 10 + seat)
  end
  if btnp(KEY_RETURN) and next(rowers) then
    river = survey()
    update = race
  end
end
