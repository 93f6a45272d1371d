-- Hold your breath in a flooded cave. SPACE gulps from an air pocket.
local Panel = {}
Panel.__index = Panel

local current

function Panel.open()
  current = setmetatable({ alert = false }, Panel)
end
function Panel.close() current = nil end
function Panel.get() return current end
function Panel:is_alert() return self.alert end

local swimmer = { breath = 10, pockets = 3 }

local function draw_cave()
  local panel = Panel.get()
  local alert = panel and panel:is_alert()
  ink(alert and COLOR_RED or COLOR_CYAN)
  print(string.rep("~", 40), 0, 8)
  ink(COLOR_WHITE)
  print(swimmer.breath > 0 and "o-<" or "x-<", 18, 14)
  print(string.rep("o", swimmer.breath), 1, 1)
end

function init() Panel.open() end

function update()
  if swimmer.breath > 0 then
    if btnp(KEY_SPACE) and swimmer.pockets > 0 then
      swimmer.breath, swimmer.pockets = 10, swimmer.pockets - 1
    end
    if cnt() % 40 == 39 then swimmer.breath = swimmer.breath - 1 end
    Panel.get().alert = swimmer.breath < 4
    if swimmer.breath == 0 then Panel.close() end
  end
  cls()
  draw_cave()
end
