-- What the gallery's player shows until a cart is dropped on it.

local function print_centered(text, y, text_color)
  ink(text_color)
  print(text, (40 - #text) // 2, y)
end

function update()
  color(COLOR_WHITE, COLOR_BLUE, COLOR_BLUE)
  cls()
  print_centered(chr(241), 8 + cnt() // 20 % 2, COLOR_YELLOW)
  print_centered("Drop a .lua file here", 12, COLOR_YELLOW)
  print_centered("Drop its modules along with it.", 16, COLOR_LIGHT_GRAY)
  print_centered("ESC opens the debug console.", 18, COLOR_LIGHT_GRAY)
end
