-- Draw a maze, then keep it in a slot.
require("audio")
require("slots")

walls = {}
penX = 10

function editScreen()
  if btnp(KEY_LEFT) then penX = max(0, penX - 1) end
  if btnp(KEY_RIGHT) then penX = min(39, penX + 1) end
  if btnp(KEY_SPACE) then
    walls[penX] = not walls[penX]
    playEffect("tick")
  end
  if btnp(KEY_S) then update = slotScreen end
  cls()
  for x = 0, 39 do print(walls[x] and "#" or ".", x, 12) end
  print("^", penX, 13)
end

update = editScreen
