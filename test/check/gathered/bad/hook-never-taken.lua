-- Laying bricks with the mouse tells every listener.
local bricks, listeners, laid = {}, {}, 0

local function on_lay(listener) listeners[#listeners + 1] = listener end
on_lay(function() laid = laid + 1 end)
on_lay(function(x) sound(200 + x * 10, 20) end)

local function lay(x, y)
  bricks[y * 40 + x] = true
  local listener = nil
  for _, _ in ipairs(listeners) do -- BUG
    listener(x, y)
  end
end

function update()
  if mousebutton(1) and not bricks[mousey() * 40 + mousex()] then lay(mousex(), mousey()) end
  cls()
  for cell in pairs(bricks) do print("#", cell % 40, cell // 40) end
  print(laid, 0, 0)
end
