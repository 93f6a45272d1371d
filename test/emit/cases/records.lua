-- A player who walks, and a score.
function init()
  player = { x = 20, y = 15 }
  score = 0
end

function update()
  -- input
  if btnp(KEY_LEFT) then player.x = player.x - 1 end
  if btnp(KEY_SPACE) then score = score + 10 end -- a bonus
  cls()
  print("SCORE: " .. tostr(score), 0, 0)
  print("@", player.x, player.y)
end
