-- Turning furniture.
local room = { { kind = "bench", turn = 0 }, { kind = "bench", turn = 0 }, { kind = "stove", turn = 0 } }
local cursor = 1

local function rotate(piece)
  if not piece or piece.kind ~= "bench" then return false end
  piece.turn = (piece.turn + 1) % 4
  return true
end

function update()
  if btnp(KEY_RIGHT) then cursor = cursor % 4 + 1 end
  if btnp(KEY_R) and rotate(room[cursor]) then sound(440, 20) end
  cls()
  for i, piece in ipairs(room) do print(piece.kind .. " " .. piece.turn, 2, i) end
  print(">", 0, cursor)
end
