-- Plan a robot's walk, then run it. Aborting a run costs a battery.
local runner = { phase = "idle", step = 0, x = 2, batteries = 5 }
local plan = { 1, 1, 1, -1, 1, 1 }

function runner.start()
  runner.phase, runner.step, runner.x = "walking", 0, 2
end

function runner.abort()
  runner.phase, runner.x = "idle", 2
  runner.batteries = max(0, runner.batteries - 1)
end

function runner.tick()
  if runner.phase ~= "walking" or cnt() % 15 ~= 0 then return end
  runner.step = runner.step + 1
  if runner.step > #plan then
    runner.phase = "idle"
  else
    runner.x = mid(0, runner.x + plan[runner.step], 39)
  end
end

local function keys()
  if btnp(KEY_BACKSPACE) and runner.phase ~= "idle" then
    runner.abort()
  end
  if runner.phase ~= "idle" then return end
  if btnp(KEY_RIGHT) and #plan < 30 then plan[#plan + 1] = 1 end
  if btnp(KEY_LEFT) and #plan < 30 then plan[#plan + 1] = -1 end
  if btnp(KEY_RETURN) and runner.batteries > 0 then runner.start() end
end

function update()
  keys()
  runner.tick()
  cls()
  print("BATTERIES " .. runner.batteries, 1, 1)
  for i, move in ipairs(plan) do print(move > 0 and ">" or "<", i, 4) end
  print("R", runner.x, 10)
end
