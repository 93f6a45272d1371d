-- Type to search a seed catalogue.
local SEEDS = { "bean [dwarf]", "bean [runner]", "beet", "carrot", "kale [curly]", "leek", "radish" }
local MARKS = { [KEY_LEFTBRACKET] = "[", [KEY_RIGHTBRACKET] = "]", [KEY_SPACE] = " " }
local query, hits = "", SEEDS

local function typed()
  for code = KEY_A, KEY_Z do
    if btnp(code) then return chr(97 + code - KEY_A) end
  end
  for code, mark in pairs(MARKS) do
    if btnp(code) then return mark end
  end
end

local function refresh()
  local wanted = query:gsub(" ", "")
  wanted = wanted:gsub("%p", "%%%0")
  hits = {}
  for _, name in ipairs(SEEDS) do
    if name:gsub(" ", ""):match(wanted) then
      hits[#hits + 1] = name
    end
  end
end

function update()
  local c = typed()
  if c and #query < 20 then
    query = query .. c
    refresh()
  elseif btnp(KEY_BACKSPACE) then
    query = query:sub(1, -2)
    refresh()
  end
  cls()
  print("FIND: " .. query .. "_", 1, 1)
  for i, name in ipairs(hits) do print(name, 3, 2 + i) end
end
