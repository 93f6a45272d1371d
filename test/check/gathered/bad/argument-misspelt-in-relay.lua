-- A boxer's moves are lists of poses. A pose's action runs on each of its frames,
-- and is told whether the pose was already being held.
local bag = { hits = 0 }

local punch = function(boxer, held)
  if not held then bag.hits = bag.hits + boxer.power end
end

local punch_and_shout = function(boxer, held)
  boxer.shout = 20
  punch(boxer, hold) -- BUG
end

local MOVES = {
  jab = { { look = "o-", frames = 4 }, { look = "o--", frames = 5, action = punch } },
  hook = { { look = "o)", frames = 8 }, { look = "o-,", frames = 9, action = punch_and_shout } },
}
local boxer = { power = 1, shout = 0, pose = 1, frame = 0 }

local function animate()
  local pose = boxer.move[boxer.pose]
  if pose.action then pose.action(boxer, boxer.frame > 0) end
  print(pose.look, 16, 14)
  boxer.frame = boxer.frame + 1
  if boxer.frame == pose.frames then
    boxer.frame, boxer.pose = 0, boxer.pose + 1
    if boxer.pose > #boxer.move then boxer.move, boxer.pose = nil, 1 end
  end
end

function update()
  cls()
  if boxer.move then
    animate()
  else
    print("o", 16, 14)
    if btnp(KEY_Z) then boxer.move = MOVES.jab end
    if btnp(KEY_X) then boxer.move = MOVES.hook end
  end
  if boxer.shout > 0 then
    boxer.shout = boxer.shout - 1
    print("HA!", 14, 12)
  end
  print("8", 19, 14)
  print("HITS " .. bag.hits, 1, 1)
end
