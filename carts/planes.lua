-- Shows lib/planes: a day on the Front plane and a night on the Back plane, in the same cells.

local planes = require("lib.planes")

-- A pen's low two bits are its Front colour, and its high two its Back colour.
local DAY_YELLOW, DAY_CYAN, DAY_WHITE = 1, 2, 3
local NIGHT_YELLOW, NIGHT_CYAN, NIGHT_WHITE = 4, 8, 12
local BOTH = 15

local DAY = {
  { text = "FRONT", x = 1, y = 0, pen = DAY_YELLOW },
  { text = "\205\149\204", x = 15, y = 1, pen = DAY_YELLOW },
  { text = "\154\231\154", x = 15, y = 2, pen = DAY_YELLOW },
  { text = "\204\149\205", x = 15, y = 3, pen = DAY_YELLOW },
  { text = "\136\142\143\141\132", x = 2, y = 2, pen = DAY_WHITE },
  { text = "\140\143\141", x = 9, y = 3, pen = DAY_WHITE },
  { text = "\226 \226\226       \226  \226\226", x = 1, y = 7, pen = DAY_CYAN },
}
local NIGHT = {
  { text = "BACK", x = 1, y = 0, pen = NIGHT_CYAN },
  { text = "\142\129", x = 15, y = 1, pen = NIGHT_YELLOW },
  { text = "\139\132", x = 15, y = 2, pen = NIGHT_YELLOW },
  { text = "*   .   +", x = 2, y = 2, pen = NIGHT_WHITE },
  { text = ".   *    .    +", x = 4, y = 4, pen = NIGHT_WHITE },
  { text = "z Z", x = 8, y = 4, pen = NIGHT_CYAN },
}
local HELP = {
  "F B show Front, Back", "C   clear visible", "H   clear hidden", "X P XOR, print text", "R   start again",
}

local walker_x = 0

local function xor_all(scene)
  for _, part in ipairs(scene) do planes.xor(part.text, part.x, part.y, part.pen) end
end

-- One call draws the walker and the next erases it, leaving whatever it walked over.
local function toggle_walker()
  planes.xor(chr(250 + walker_x % 2), walker_x, 7, DAY_WHITE + NIGHT_YELLOW)
end

function init()
  planes.mode()
  planes.print("\214\143\215", 6, 6, BOTH)
  planes.print("\143\232\143", 6, 7, BOTH)
  planes.print(chr(207):rep(20), 0, 8, DAY_YELLOW + NIGHT_CYAN)
  for i, line in ipairs(HELP) do planes.print(line, 0, 9 + i, BOTH) end
  xor_all(DAY)
  xor_all(NIGHT) -- planes.print here would blank the day's cells
  toggle_walker()
end

function update()
  toggle_walker()
  if btnp(KEY_F) then planes.front() end
  if btnp(KEY_B) then planes.back() end
  if btnp(KEY_C) then planes.clrfront() end
  if btnp(KEY_H) then planes.clrback() end
  if btnp(KEY_X) then planes.xor("XOR, pen 1", 3, 4, DAY_YELLOW) end
  if btnp(KEY_P) then planes.print("print, pen 2", 3, 4, DAY_CYAN) end
  walker_x = cnt() // 15 % 20
  toggle_walker()
  if btnp(KEY_R) then init() end
end
