-- The lobby of a foot race: pick a runner and watch it warm up.
local RUNNERS = {
  { name = "HARE", tint = 14, jog = { "/o", "|o", "\\o" } },
  { name = "STOAT", tint = 6, jog = { "~s", "-s", "_s" } },
  { name = "SNAIL", tint = 10, jog = { "@_", "@-" } },
}
local STRIDE = 3
local choice, stride, ready = 1, 1, false

local function card(runner, x, y)
  ink(COLOR_WHITE)
  print("+----------+", x, y)
  print("+----------+", x, y + 4)
  print(runner.name, x + 2, y + 1)
  ink(runner.tint)
  print(runner.jog[min(stride, #runner.jog)], x + 5, y + 3)
end

function update()
  if not ready then
    if btnp(KEY_RIGHT) then choice = choice % #RUNNERS + 1 end
    if btnp(KEY_LEFT) then choice = (choice - 2) % #RUNNERS + 1 end
  end
  if btnp(KEY_RETURN) then ready = not ready end
  if cnt() % 8 == 0 then
    stride = stride + 1
    if stride > STRIDE then stride = 1 end
  end
  cls()
  card(RUNNERS[choice], 4, 8)
  card(RUNNERS[1], 24, 8)
  ink(COLOR_WHITE)
  print(ready and "READY" or "CHOOSE", 7, 14)
end
