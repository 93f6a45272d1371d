-- A dialog holds the keyboard while it is open.
local Dialog = require("dialog")
local dialog

function update()
  if btnp(KEY_O) and not dialog then dialog = Dialog.open("SURE?") end
  if btnp(KEY_C) and dialog then
    dialog:close()
    dialog = nil
  end
  cls()
  if dialog then print(dialog.text, 15, 14) end
end
