-- Glyphs drawn as text in the source.

local art = {}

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

  local FONT = 0x0A00
  for i, code in ipairs(codes) do
    for y = 0, 7 do poke(FONT + code * 8 + y, rows[y * #codes + i]) end
  end
end

return art
