-- A golf tour. Each hole's header names its colour theme.
local THEMES = {
  plain = { grass = 2, flag = 12, sky = 0 },
  dunes = { grass = 14, flag = 4, sky = 1 },
  frost = { grass = 15, flag = 9, sky = 8 },
}
local HOLES = {
  "theme=plain;length=20",
  "theme=dunes;length=31",
  "theme=marsh;length=26",
  "theme=frost;length=35",
}
local hole, theme_name, length, ball = 0, "plain", 0, 0

local function shade(part)
  local theme = THEMES[theme_name] -- BUG
  return theme[part]
end

local function next_hole()
  hole = hole % #HOLES + 1
  theme_name = HOLES[hole]:match("theme=(%a+)") or "plain"
  length = tonumber(HOLES[hole]:match("length=(%d+)")) or 20
  ball = 1
end

function init() next_hole() end

function update()
  if btnp(KEY_SPACE) then ball = min(length, ball + 3 + rnd(6)) end
  if btnp(KEY_N) or ball == length then next_hole() end
  color(shade("grass"), shade("sky"))
  cls()
  print(string.rep("=", 40), 0, 20)
  print("o", ball, 19)
  ink(shade("flag"))
  print("P", length, 19)
end
