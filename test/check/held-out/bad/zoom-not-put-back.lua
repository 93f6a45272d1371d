-- A pond seen from above. Z switches the close-up on and off.
settings = { close_up = false }
SPREAD_X, SPREAD_Y = 1, 1
lilies = { { -5, -3 }, { 2, -4 }, { 6, 1 }, { -2, 4 } }
frog = 1

function apply_view()
  if settings.close_up then
    SPREAD_X, SPREAD_Y = 3, 2
    border(COLOR_GREEN)
  else
    border(COLOR_BLACK) -- BUG
  end
end

function plot(look, spot)
  print(look, 20 + spot[1] * SPREAD_X, 15 + spot[2] * SPREAD_Y)
end

function init() apply_view() end

function update()
  if btnp(KEY_Z) then
    settings.close_up = not settings.close_up
    apply_view()
  end
  if btnp(KEY_SPACE) then frog = frog % #lilies + 1 end
  cls()
  print(settings.close_up and "CLOSE-UP" or "WHOLE POND", 1, 1)
  for i, lily in ipairs(lilies) do plot(i == frog and "F" or "o", lily) end
end
