-- Glyphs drawn as text in the source.

local art = {}

local FONT = 0x0A00
local spares = {} -- for each redefined byte of the font, the value that is not in use

-- Redefines glyphs from a sheet of 8x8 pictures that stand side by side, one for each code.
-- A # is a lit pixel and a dot a dark one; spaces and line breaks go between the rows of eight.
function art.define(codes, sheet)
  local rows = {}
  for pixels in sheet:gmatch("%S+") do
    if #pixels ~= 8 then error("'" .. pixels .. "' is not 8 pixels wide", 2) end
    local bits = 0
    for i = 1, 8 do bits = bits << 1 | (pixels:sub(i, i) == "#" and 1 or 0) end
    rows[#rows + 1] = bits
  end
  if #rows ~= 8 * #codes then error("the sheet needs 8 rows for each code", 2) end

  for i, code in ipairs(codes) do
    for y = 0, 7 do
      local address = FONT + code * 8 + y
      spares[address] = spares[address] or peek(address)
      poke(address, rows[y * #codes + i])
    end
  end
end

-- Swaps between the pictures and the glyphs that they replaced.
-- A terminal shows a picture only as a block or a shade, so players there need the glyphs.
function art.toggle()
  for address, spare in pairs(spares) do
    spares[address] = peek(address)
    poke(address, spare)
  end
end

return art
