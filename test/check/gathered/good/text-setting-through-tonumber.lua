-- A darts club whose house rules come from a settings text.
local SETTINGS = [[
start: 301
darts: 3
club: THE BENT FLIGHT
]]

local function setting(name)
  for key, value in SETTINGS:gmatch("(%a+): ([^\n]*)") do
    if key == name then return value end
  end
end

function read_settings()
  START = tonumber(setting("start")) or 501
  DARTS = tonumber(setting("darts")) or 3
  CLUB = setting("club") or "DARTS CLUB"
end

function init()
  read_settings()
  left, thrown = START, 0
end

function update()
  local aim = cnt() // 3 % 20 + 1
  if btnp(KEY_SPACE) and aim <= left then
    left, thrown = left - aim, thrown + 1
  end
  cls()
  print("WELCOME TO " .. CLUB, 2, 2)
  print("AIM " .. aim, 2, 6)
  print("LEFT " .. left .. "  ROUND " .. thrown // DARTS + 1, 2, 8)
end
