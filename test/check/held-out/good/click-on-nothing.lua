-- A witch's desk: click on the things that lie there.
local desk = { spots = {}, lamp = false, page = 1 }

function desk:add(name, x, y, action)
  table.insert(self.spots, { name = name, x = x, y = y, action = action })
end

function desk:spot_at(x, y)
  for _, spot in ipairs(self.spots) do
    if y == spot.y and x >= spot.x and x < spot.x + #spot.name then return spot end
  end
  return nil
end

function desk:click(x, y)
  local spot = self:spot_at(x, y)
  if spot and spot.action then
    play("o5l0c")
    spot.action()
  end
  if spot and spot.name == "LAMP" then
    self.lamp = not self.lamp
  end
end

function init()
  desk:add("BOOK", 4, 5, function() desk.page = desk.page + 1 end)
  desk:add("BROOM", 20, 9, function() desk.page = 1 end)
  desk:add("LAMP", 10, 16)
end

local was_down = false

function update()
  local down = mousebutton(1)
  if down and not was_down then desk:click(mousex(), mousey()) end
  was_down = down
  ink(desk.lamp and COLOR_YELLOW or COLOR_LIGHT_GRAY)
  cls()
  for _, spot in ipairs(desk.spots) do print(spot.name, spot.x, spot.y) end
  print("PAGE " .. desk.page, 1, 28)
end
