-- Name your ship and her captain.
local Box = {}
Box.__index = Box

function Box.create(label, y)
  return setmetatable({ label = label, y = y, text = "", focused = false }, Box)
end

function Box:erase()
  if not self.focused then return end
  self.text = self.text:sub(1, -2)
end

function Box:letter(c)
  if not self.focused then return end
  if #self.text < 12 then self.text = self.text .. c end
end

function Box:draw()
  ink(self.focused and COLOR_YELLOW or COLOR_LIGHT_GRAY)
  print(self.label, 4, self.y)
  print("[" .. self.text .. string.rep(" ", 12 - #self.text) .. "]", 14, self.y)
end

local boxes = { Box.create("SHIP", 10), Box.create("CAPTAIN", 13) }

function init() boxes[1].focused = true end

function update()
  cls()
  for _, box in ipairs(boxes) do
    if btnp(KEY_TAB) then box.focused = not box.focused end
    if btnp(KEY_BACKSPACE) then box:erase() end
    for key = KEY_A, KEY_Z do
      if btnp(key) then box:letter(chr(65 + key - KEY_A)) end
    end
    box:draw()
  end
end
