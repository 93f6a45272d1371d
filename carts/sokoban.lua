-- Sokoban in mode 2: push every crate onto a goal. Any number of moves can be undone.

local art = require("lib.art")
local keys = require("lib.keys")
local ui = require("lib.ui")
local LEVELS = require("sokoban.levels")

local COLUMNS, ROWS = 20, 15
local WALL, CRATE, GOAL, KEEPER, STAR = 207, 16, 230, 249, 42

-- A place is one number, y * COLUMNS + x, so a step is an addition and a set of places is a table.
local walls, goals, crates, keeper = {}, {}, {}, 0
local history = {} -- each move's { step, pushed }
local level, solved = 1, {}
local playing, celebrating

local function start_level(number)
  level = (number - 1) % #LEVELS + 1
  walls, goals, crates, history = {}, {}, {}, {}
  local rows = LEVELS[level]
  local corner = (ROWS - 1 - #rows) // 2 * COLUMNS + (COLUMNS - #rows[1]) // 2
  for y, row in ipairs(rows) do
    for x = 1, #row do
      local place, symbol = corner + (y - 1) * COLUMNS + x - 1, row:sub(x, x)
      walls[place] = symbol == "#"
      goals[place] = symbol == "." or symbol == "*" or symbol == "+"
      crates[place] = symbol == "$" or symbol == "*"
      if symbol == "@" or symbol == "+" then keeper = place end
    end
  end
  update = playing
end

local function is_solved()
  for place = 0, COLUMNS * ROWS - 1 do
    if crates[place] and not goals[place] then return false end
  end
  return true
end

local function move(step)
  local to, beyond = keeper + step, keeper + 2 * step
  local pushed = crates[to]
  if walls[to] or (pushed and (walls[beyond] or crates[beyond])) then return end
  if pushed then
    crates[to], crates[beyond] = false, true
    play(goals[beyond] and "o5l0eg" or "o2l0g")
  end
  keeper = to
  table.insert(history, { step = step, pushed = pushed })
end

local function undo()
  local last = table.remove(history)
  if not last then return end
  if last.pushed then crates[keeper + last.step], crates[keeper] = false, true end
  keeper = keeper - last.step
end

local function draw_place(place, glyph, glyph_ink, glyph_paper)
  color(glyph_ink, glyph_paper)
  print(chr(glyph), place % COLUMNS, place // COLUMNS)
end

local function draw()
  color(COLOR_WHITE, COLOR_BLACK, COLOR_BLACK)
  cls()
  print(("ROOM %d/%d%s"):format(level, #LEVELS, solved[level] and chr(STAR) or ""), 0, 0)
  print(("MOVES %3d"):format(#history), 11, 0)
  ink(COLOR_CYAN)
  print("Z undo     R restart", 0, 13)
  print("N next    P previous", 0, 14)
  for place = 0, COLUMNS * ROWS - 1 do
    if walls[place] then
      draw_place(place, WALL, COLOR_LIGHT_BLUE, COLOR_BLUE)
    elseif crates[place] and goals[place] then
      draw_place(place, CRATE, COLOR_LIGHT_GREEN, COLOR_GREEN)
    elseif crates[place] then
      draw_place(place, CRATE, COLOR_YELLOW, COLOR_BROWN)
    elseif goals[place] then
      draw_place(place, GOAL, COLOR_LIGHT_GREEN, COLOR_BLACK)
    end
  end
  draw_place(keeper, KEEPER, goals[keeper] and COLOR_LIGHT_GREEN or COLOR_WHITE, COLOR_BLACK)
end

function playing()
  local dx, dy = keys.arrows(14, 7)
  if dx ~= 0 or dy ~= 0 then move(dy * COLUMNS + dx) end
  if keys.repeating(KEY_Z, 14, 4) or btnp(KEY_U) or btnp(KEY_BACKSPACE) then undo() end
  if btnp(KEY_R) then start_level(level) end
  if btnp(KEY_N) then start_level(level + 1) end
  if btnp(KEY_P) then start_level(level - 1) end
  if is_solved() then
    solved[level] = true
    play("o4l1ceg>c3<g>c5")
    update = celebrating
  end
  draw()
end

local function is_all_solved()
  for number = 1, #LEVELS do
    if not solved[number] then return false end
  end
  return true
end

function celebrating()
  draw()
  color(COLOR_BLACK, COLOR_LIGHT_GREEN)
  ui.fill(0, 13, COLUMNS, 2)
  ui.center(is_all_solved() and "ALL ROOMS SOLVED!" or "SOLVED!", COLUMNS // 2, 13)
  ui.center("SPACE goes on", COLUMNS // 2, 14)
  if btnp(KEY_SPACE) or btnp(KEY_RETURN) or btnp(KEY_N) then start_level(level + 1) end
end

function init()
  mode(2)
  art.define({ WALL, CRATE, GOAL }, [[
    ###.#### ######## ........
    ###.#### ##....## ........
    ###.#### #.#..#.# ...##...
    ........ #..##..# ..#..#..
    #######. #..##..# ..#..#..
    #######. #.#..#.# ...##...
    #######. ##....## ........
    ........ ######## ........
  ]])
  start_level(1)
end
