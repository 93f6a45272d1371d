-- Inspector: the console's glyphs, palette, keys, mouse and sound, a page for each.

local keys = require("lib.keys")
local ui = require("lib.ui")

local FONT = 0x0A00
local FULL, DOT = chr(143), chr(144)

local clicked, was_down = false, false -- the console has no btnp for mouse buttons

local function words(text)
  local list = {}
  for word in text:gmatch("%S+") do list[#list + 1] = word end
  return list
end

local function write(text, x, y, text_color)
  color(text_color, COLOR_BLACK)
  print(text, x, y)
end

local function write_choice(text, x, y, is_chosen)
  if is_chosen then color(COLOR_BLACK, COLOR_YELLOW) else color(COLOR_WHITE, COLOR_BLACK) end
  print(text, x, y)
end

local function mouse_in(x, y, width, height)
  return mousex() >= x and mousex() < x + width and mousey() >= y and mousey() < y + height
end

-- Glyphs

local glyph = 65

local function glyph_page()
  local dx, dy = keys.arrows(12, 3)
  glyph = (glyph + dx + 16 * dy - mousewheel()) % 256
  if mousebutton(1) and mouse_in(5, 4, 32, 16) then glyph = (mousey() - 4) * 16 + (mousex() - 5) // 2 end
  if btnp(KEY_C) then toclipboard("chr(" .. glyph .. ")") end

  for i = 0, 15 do
    write(("%X"):format(i), 5 + 2 * i, 2, COLOR_CYAN)
    write(("%3d"):format(16 * i), 1, 4 + i, COLOR_CYAN)
  end
  for code = 0, 255 do write_choice(chr(code), 5 + code % 16 * 2, 4 + code // 16, code == glyph) end
  for y = 0, 7 do
    local bits = peek(FONT + glyph * 8 + y)
    for x = 0, 7 do
      local is_lit = bits & 128 >> x ~= 0
      write(is_lit and FULL or DOT, 5 + x, 21 + y, is_lit and COLOR_WHITE or COLOR_DARK_GRAY)
    end
    write(("%02X"):format(bits), 14, 21 + y, COLOR_CYAN)
  end
  write(("Code %d, 0x%02X"):format(glyph, glyph), 19, 22, COLOR_YELLOW)
  write("Arrows, click: pick", 19, 25, COLOR_LIGHT_GRAY)
  write("C: copy chr(" .. glyph .. ")", 19, 27, COLOR_LIGHT_GRAY)
end

-- Palette

local COLOR_NAMES = words([[BLACK BLUE GREEN CYAN RED MAGENTA BROWN LIGHT_GRAY DARK_GRAY LIGHT_BLUE LIGHT_GREEN
  LIGHT_CYAN LIGHT_RED LIGHT_MAGENTA YELLOW WHITE]])

local function palette_page()
  write("COLOR_", 4, 4, COLOR_CYAN)
  write("on each paper", 23, 4, COLOR_CYAN)
  for i, name in ipairs(COLOR_NAMES) do
    local number, y = i - 1, 5 + i
    write(("%2d %s"):format(number, name), 1, y, COLOR_LIGHT_GRAY)
    write(FULL:rep(4), 18, y, number)
    for background = 0, 15 do
      color(number, background)
      print("a", 23 + background, y)
    end
  end
  write("An attribute is paper << 4 | ink.", 1, 24, COLOR_LIGHT_GRAY)
end

-- Keys

local KEY_NAMES = {}

local function name_keys(first, names)
  for i, name in ipairs(words(names)) do KEY_NAMES[first + i - 1] = "KEY_" .. name end
end

name_keys(KEY_A, [[A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 1 2 3 4 5 6 7 8 9 0 RETURN ESCAPE BACKSPACE TAB
  SPACE MINUS EQUALS LEFTBRACKET RIGHTBRACKET BACKSLASH NONUSHASH SEMICOLON APOSTROPHE GRAVE COMMA PERIOD SLASH CAPSLOCK
  F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PRINTSCREEN SCROLLLOCK PAUSE INSERT HOME PAGEUP DELETE END PAGEDOWN
  RIGHT LEFT DOWN UP NUMLOCKCLEAR KP_DIVIDE KP_MULTIPLY KP_MINUS KP_PLUS KP_ENTER
  KP_1 KP_2 KP_3 KP_4 KP_5 KP_6 KP_7 KP_8 KP_9 KP_0 KP_PERIOD NONUSBACKSLASH APPLICATION]])
name_keys(KEY_LCTRL, "LCTRL LSHIFT LALT LGUI RCTRL RSHIFT RALT RGUI")

local presses = ui.log(1, 13, 38, 15, "btnp: went down")

local function key_page()
  ink(COLOR_CYAN)
  ui.box(1, 3, 38, 9, "btn: down now")
  local held = 0
  for key = KEY_A, KEY_RGUI do
    if btn(key) then
      local line = ("%3d %s"):format(key, KEY_NAMES[key] or "")
      if held < 7 then write(line, 2, 4 + held, COLOR_YELLOW) end
      held = held + 1
      if btnp(key) then presses:add(("%-23s frame %d"):format(line, cnt()), COLOR_WHITE) end
    end
  end
  ink(COLOR_CYAN)
  presses:draw()
end

-- Mouse

local BUTTON_NAMES = { "1 left", "2 middle", "3 right" }
local wheel_total, canvas = 0, {}

local function mouse_page()
  wheel_total = wheel_total + mousewheel()
  local brush = (COLOR_YELLOW - 1 + wheel_total) % 15 + 1 -- any colour but black
  if mouse_in(2, 8, 36, 19) then
    local cell = mousey() * 40 + mousex()
    if mousebutton(1) then canvas[cell] = brush elseif mousebutton(3) then canvas[cell] = nil end
  end

  write(("x %2d   y %2d   wheel %d"):format(mousex(), mousey(), wheel_total), 1, 3, COLOR_WHITE)
  for button, name in ipairs(BUTTON_NAMES) do write_choice(name, 11 * button - 10, 5, mousebutton(button)) end
  color(COLOR_CYAN, COLOR_BLACK)
  ui.box(1, 7, 38, 21, "1 paints, 3 erases, wheel: ink")
  for cell = 0, 1199 do
    if canvas[cell] then write(FULL, cell % 40, cell // 40, canvas[cell]) end
  end
  if mousey() > 0 then write("+", mousex(), mousey(), brush) end
end

-- Sound

local TUNES = {
  { name = "Beep", mml = "o5l0c" },
  { name = "Fall", mml = "l0o3bagfedc" },
  { name = "Scale", mml = "o4l3cdefgab>c" },
  { name = "Sharps", mml = "o4l3cc#dd#ee-dd-c" },
  { name = "Lengths", mml = "o4c0rc1rc3rc5rc7" },
  { name = "Fade", mml = "o5l3v9cv6cv3cv1c" },
  { name = "Tempo", mml = "o4l3t1cegt9ceg" },
}
local MML_HELP = {
  "c d e f g a b  note; then # + or -", "r              rest", "0-9 after one  its length",
  "o0-o7 > <      octave", "l v t 0-9      length, volume, tempo",
}
local tune, playing = 1, ""

local function start(mml)
  playing = mml
  play("o4l5v4t4" .. mml) -- settings carry over from the last play, so begin with the defaults
end

local function sound_page()
  local _, dy = keys.arrows(12, 6)
  tune = (tune - 1 + dy) % #TUNES + 1
  for i, entry in ipairs(TUNES) do
    if clicked and mouse_in(1, 1 + 2 * i, 38, 1) then
      tune = i
      start(entry.mml)
    end
    write_choice(("%-8s %s"):format(entry.name, entry.mml), 1, 1 + 2 * i, i == tune)
  end
  if btnp(KEY_RETURN) or btnp(KEY_SPACE) then start(TUNES[tune].mml) end
  if btnp(KEY_V) then start(fromclipboard()) end
  if btnp(KEY_S) then
    playing = ""
    nosound()
  end
  if playing ~= "" then write(chr(237) .. " " .. playing, 1, 18, COLOR_LIGHT_GREEN) end
  for i, line in ipairs(MML_HELP) do write(line, 1, 19 + i, COLOR_CYAN) end
  write("RETURN: play  S: stop  V: clipboard", 1, 27, COLOR_LIGHT_GRAY)
end

-- The tabs

local TAB_WIDTH = 8
local PAGES = {
  { name = "Glyphs", run = glyph_page },
  { name = "Palette", run = palette_page },
  { name = "Keys", run = key_page },
  { name = "Mouse", run = mouse_page },
  { name = "MML", run = sound_page },
}
local page = 1

function update()
  clicked, was_down = mousebutton(1) and not was_down, mousebutton(1)
  if btnp(KEY_TAB) then page = page % #PAGES + 1 end
  if clicked and mousey() == 0 then page = mousex() // TAB_WIDTH + 1 end

  color(COLOR_WHITE, COLOR_BLACK)
  cls()
  for i, entry in ipairs(PAGES) do
    color(i == page and COLOR_BLACK or COLOR_WHITE, i == page and COLOR_LIGHT_CYAN or COLOR_BLUE)
    ui.fill((i - 1) * TAB_WIDTH, 0, TAB_WIDTH, 1)
    ui.center(entry.name, (i - 1) * TAB_WIDTH + TAB_WIDTH // 2, 0)
  end
  write("TAB: next page", 26, 29, COLOR_DARK_GRAY)
  PAGES[page].run()
end
