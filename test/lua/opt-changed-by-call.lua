-- A call changes what has just been tested or assigned.
local state, target = "play", nil
local game = { isOn = true }

local function finish()
  state, target = "over", { x = 1 }
  game.isOn, game.items = false, { 7 }
end

local function afterTest()
  if state ~= "play" then return end
  finish()
  if state == "over" then io.write("over\n") end
end

local function afterAssignment()
  target = nil
  game.items = nil
  game.isOn = true
  finish()
  if target then io.write(target.x, " ", game.items[1], "\n") end
  if game.isOn == false then io.write("off\n") end
end

local function afterMissing()
  if not target then
    finish()
    io.write(target.x, "\n")
  end
end

afterTest()
afterAssignment()
target = nil
afterMissing()
