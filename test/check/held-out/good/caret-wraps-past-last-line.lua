-- A proof-reading game: run the marker along the verse and strike out letters.
local Sheet = {}
Sheet.__index = Sheet

function Sheet.new(lines)
  return setmetatable({ lines = lines, mark = { row = 1, col = 1 }, struck = 0 }, Sheet)
end

function Sheet:advance()
  local m = self.mark
  m.col = m.col + 1
  if m.col > #self.lines[m.row] then
    m.col = 1
    m.row = m.row + 1
    if m.row > #self.lines then
      m.row = #self.lines
      m.col = #self.lines[m.row]
    end
  end
end

function Sheet:strike()
  local row, col = self.mark.row, self.mark.col
  local line = self.lines[row]
  self.lines[row] = line:sub(1, col - 1) .. "/" .. line:sub(col + 1)
  self.struck = self.struck + 1
end

function Sheet:draw()
  for i, line in ipairs(self.lines) do print(line, 4, 6 + i * 2) end
  print("^", 3 + self.mark.col, 7 + self.mark.row * 2)
  print("STRUCK " .. self.struck, 1, 1)
end

local sheet = Sheet.new({ "THE TIDDE CAME IN", "THE GULLS WENT OUTT", "AND THAT WAS ALL" })

function update()
  if btn(KEY_RIGHT) and cnt() % 5 == 0 then sheet:advance() end
  if btnp(KEY_SPACE) then sheet:strike() end
  cls()
  sheet:draw()
end
