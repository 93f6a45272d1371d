-- A potter's shelf. TAB opens the glaze picker.
local Picker = require("picker")

local pots = { 7, 7, 7, 7 }
local at = 1
local picker

function update()
  if picker then
    local glaze = picker:update()
    if glaze then pots[at], picker = glaze, nil end
  elseif btnp(KEY_TAB) then
    picker = Picker.new({ 1, 2, 4, 6 })
  elseif btnp(KEY_RIGHT) then
    at = at % #pots + 1
  end
  cls()
  for i, glaze in ipairs(pots) do
    ink(glaze)
    print(i == at and "[U]" or " U ", i * 6, 8)
  end
  if picker then picker:draw() end
end
