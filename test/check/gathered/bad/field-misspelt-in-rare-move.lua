-- Dominoes: a double may start a second line.
local scene = {}

function scene:enter()
  self.lines, self.activeLine, self.drawn = { {} }, 1, 0
end

function scene:draw_tile()
  self.drawn = self.drawn + 1
  table.insert(self.lines[self.activeLine], { self.drawn % 7, self.drawn * 8 % 3 + self.drawn % 4 })
end

function scene:can_split()
  local line = self.lines[self.activeLine]
  return #line > 0 and line[#line][1] == line[#line][2]
end

function scene:split()
  table.insert(self.lines, {})
  self.activeLine = self.activeeLine + 1 -- BUG
  self:draw_tile()
end

function init() scene:enter() end

function update()
  if btnp(KEY_D) then scene:draw_tile() end
  if btnp(KEY_S) and scene:can_split() then scene:split() end
  if btnp(KEY_R) then scene:enter() end
  cls()
  for y, line in ipairs(scene.lines) do
    for x, tile in ipairs(line) do print(tile[1] .. ":" .. tile[2], x * 4, y) end
  end
end
