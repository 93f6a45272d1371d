-- Choose the keys for a lunar lander.
local ACTIONS = { "left", "right", "burn" }
local WORDS = { left = "TILT LEFT", right = "TILT RIGHT", burn = "FIRE ENGINE" }
local bound, step = {}, 1

local function listen()
  if step > #ACTIONS then
    if btnp(KEY_BACKSPACE) then bound, step = {}, 1 end
    return
  end
  for key = KEY_A, KEY_Z do
    if btnp(key) then
      bound[ACTIONS[step]] = key
      step = step + 1
      return
    end
  end
end

local function draw()
  for i, action in ipairs(ACTIONS) do
    print(WORDS[action], 6, 6 + i)
    if bound[action] then print(chr(65 + bound[action] - KEY_A), 22, 6 + i) end
  end
  local prompt = "PRESS A KEY TO " .. WORDS[ACTIONS[step]] -- BUG
  if step > #ACTIONS then
    print("ALL SET. BACKSPACE STARTS OVER", 2, 2)
    return
  end
  print(prompt, 2, 2)
end

function update()
  listen()
  cls()
  draw()
end
