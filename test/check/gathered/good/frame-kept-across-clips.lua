-- A puppet theatre: RIGHT changes the dance.
local DANCES = {
  { name = "REEL", { "\\o/", 8 }, { "-o-", 8 }, { "/o\\", 8 }, { "-o/", 8 }, { "\\o-", 8 } },
  { name = "BOW", { " o ", 20 }, { " _o", 30 } },
  { name = "WAVE", { " o/", 6 }, { " o-", 6 }, { " o|", 6 } },
}

local function new_puppet(x)
  local self = {}
  local dance, pose, held = 1, 1, 0

  function self.next_dance()
    dance = dance % #DANCES + 1
    pose = 1
    held = 0
  end

  function self.step()
    local poses = DANCES[dance]
    held = held + 1
    if held >= poses[pose][2] then
      held = 0
      pose = pose % #poses + 1
    end
  end

  function self.draw()
    print(DANCES[dance][pose][1], x, 14)
    print("/ \\", x, 15)
    print(DANCES[dance].name, x, 18)
  end

  return self
end

local left, right = new_puppet(10), new_puppet(26)

function update()
  if btnp(KEY_LEFT) then left.next_dance() end
  if btnp(KEY_RIGHT) then right.next_dance() end
  left.step()
  right.step()
  cls()
  left.draw()
  right.draw()
end
