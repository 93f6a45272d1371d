-- A field guide with one tab for each kind of find.
local guide = require("guide")

local TABS = {
  "birds", "trees",
  "fungi",
}
local tab, line = 1, 1

local function draw_tabs()
  local x = 1
  for i, name in ipairs(TABS) do
    ink(i == tab and COLOR_YELLOW or COLOR_DARK_GRAY)
    print(name:upper(), x, 1)
    x = x + #name + 2
  end
  ink(COLOR_WHITE)
end

function update()
  if btnp(KEY_RIGHT) then tab, line = tab % #TABS + 1, 1 end
  local entries = guide.entries(TABS[tab])
  if btnp(KEY_DOWN) then line = line % #entries + 1 end
  if btnp(KEY_SPACE) then entries[line].seen = true end
  cls()
  draw_tabs()
  for i, entry in ipairs(entries) do
    print((i == line and ">" or " ") .. (entry.seen and "[x] " or "[ ] ") .. entry.name, 2, 3 + i)
  end
end
