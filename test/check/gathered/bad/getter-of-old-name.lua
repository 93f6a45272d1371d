-- Buttons that say what was pressed.
local function Button(caption, action)
  local self = {}
  function self:press() action(self) end
  function self:draw(y) print("[" .. caption .. "]", 10, y) end
  function self:getCaption()
    return shownCaption -- BUG
  end
  return self
end

local status = "READY"
local function announce(button) status = "YOU CHOSE " .. button:getCaption() end
local buttons = { Button("EASY", announce), Button("HARD", announce) }
local at = 1

function update()
  if btnp(KEY_DOWN) or btnp(KEY_UP) then at = 3 - at end
  if btnp(KEY_RETURN) then buttons[at]:press() end
  cls()
  for i, button in ipairs(buttons) do button:draw(i * 2) end
  print(status, 0, 20)
end
