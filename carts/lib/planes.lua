-- Two screens in one, after the Amstrad CPC's "mode 3" extension (no relation to the console's mode(3)).
-- There is a Front and a Back plane of 20x15 cells and four colours each, and one of them is visible.
-- A pen is 0-15: its low two bits are the Front colour and its high two the Back colour.

local planes = {}

local WIDTH, HEIGHT = 20, 15
local CELLS = WIDTH * HEIGHT
local SPACE = 32
local PALETTE = { [0] = COLOR_BLUE, COLOR_YELLOW, COLOR_LIGHT_CYAN, COLOR_WHITE } -- 0 is the background

-- plane[cell] is a stack of marks, { glyph, color }, of which the top one shows. A cell can show
-- only one glyph, so this is how XOR printing gives back what it covered.
local front, back = {}, {}
local visible = nil

local function show_cell(cell)
  local marks = visible[cell]
  local top = marks[#marks]
  poke(cell, top and top.glyph or SPACE)
  poke(CELLS + cell, PALETTE[0] << 4 | PALETTE[top and top.color or 0])
end

local function show(plane)
  visible = plane
  for cell = 0, CELLS - 1 do show_cell(cell) end
end

local function clear(plane)
  for cell = 0, CELLS - 1 do plane[cell] = {} end
end

local function xor_mark(marks, glyph, mark_color)
  if glyph == SPACE then return end -- it has no pixels to flip
  local i = 1
  while marks[i] and marks[i].glyph ~= glyph do i = i + 1 end
  marks[i] = { glyph = glyph, color = (marks[i] and marks[i].color or 0) ~ mark_color }
  while #marks > 0 and marks[#marks].color == 0 do marks[#marks] = nil end
end

-- Level 3 blames the cart's line, two calls up.
local function check_mode()
  if not visible then error("call planes.mode() first", 3) end
end

local function check_arguments(text, pen)
  if text == nil or text == "" then error("the text is empty", 3) end
  if type(pen) ~= "number" or pen < 0 or pen > 15 or pen % 1 ~= 0 then error("the pen must be 0 to 15", 3) end
end

local function write(text, x, y, pen, replace)
  x, y = flr(x), flr(y)
  if y < 0 or y >= HEIGHT then return end
  for column = max(x, 0), min(x + strlen(text), WIDTH) - 1 do
    local cell, glyph = y * WIDTH + column, ascii(text, column - x)
    if replace then front[cell], back[cell] = {}, {} end
    xor_mark(front[cell], glyph, pen & 3)
    xor_mark(back[cell], glyph, pen >> 2)
    show_cell(cell)
  end
end

-- Enters the 20-column screen, clears both planes and shows Front.
function planes.mode()
  mode(2)
  border(PALETTE[0])
  clear(front)
  clear(back)
  show(front)
end

function planes.front()
  check_mode()
  show(front)
end

function planes.back()
  check_mode()
  show(back)
end

-- Clears the visible plane, whichever it is.
function planes.clrfront()
  check_mode()
  clear(visible)
  show(visible)
end

-- Clears the hidden plane, whichever it is.
function planes.clrback()
  check_mode()
  clear(visible == front and back or front)
end

-- Replaces the cells of both planes: pen 1 writes on Front and blanks the same cells of Back.
function planes.print(text, x, y, pen)
  check_mode()
  check_arguments(text, pen)
  write(text, x, y, pen, true)
end

-- Flips colour bits: pen 1 leaves Back as it is, and the same call again erases the text.
function planes.xor(text, x, y, pen)
  check_mode()
  check_arguments(text, pen)
  write(text, x, y, pen, false)
end

return planes
