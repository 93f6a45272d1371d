-- Loading one of the drawings kept so far.
local function Menu()
  local self, entries, cursor = {}, {}, 1
  function self.add(text) entries[#entries + 1] = { text = text, lit = false } end
  function self.focus() entries[cursor].lit = true end
  function self.draw()
    for i, e in ipairs(entries) do print((e.lit and ">" or " ") .. e.text, 2, i) end
  end
  return self
end

local kept, menu = {}, nil

local function open_loader()
  menu = Menu()
  for _, name in ipairs(kept) do menu.add(name) end
  menu.add("BACK")
  menu.focus()
end

function update()
  if btnp(KEY_S) then kept[#kept + 1] = "DRAWING " .. #kept end
  if btnp(KEY_L) then open_loader() end
  if btnp(KEY_BACKSPACE) then menu = nil end
  cls()
  if menu then menu.draw() end
end
