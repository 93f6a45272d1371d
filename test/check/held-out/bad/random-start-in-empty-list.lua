-- Owls hunt mice, each starting its search at a different mouse.
local mice = { { x = 8 }, { x = 19 }, { x = 30 } }
local owls = { { x = 2, fed = 0 }, { x = 37, fed = 0 } }

local function from_anywhere(list)
  local count, done = #list, 0
  local start = math.random(1, count) -- BUG
  return function()
    done = done + 1
    if done <= count then return list[(start + done) % count + 1] end
  end
end

local function hunt(owl)
  local prey
  for mouse in from_anywhere(mice) do
    if not prey or abs(mouse.x - owl.x) < abs(prey.x - owl.x) then prey = mouse end
  end
  if not prey then return end
  owl.x = owl.x + sgn(prey.x - owl.x)
  if owl.x == prey.x then prey.caught, owl.fed = true, owl.fed + 1 end
end

function update()
  if btnp(KEY_SPACE) then mice[#mice + 1] = { x = rnd(40) } end
  if cnt() % 10 == 0 then
    for _, owl in ipairs(owls) do
      hunt(owl)
      for i = #mice, 1, -1 do
        if mice[i].caught then table.remove(mice, i) end
      end
    end
  end
  cls()
  for _, mouse in ipairs(mice) do print("m", mouse.x, 20) end
  for i, owl in ipairs(owls) do
    print("V", owl.x, 18)
    print("FED " .. owl.fed, i * 20 - 18, 1)
  end
end
