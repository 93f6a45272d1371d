-- Type the size of a pond.
local field, size = "4", 4

local function apply(text)
  local wanted = tonumber(text) or 0
  size = math.min(math.max(wanted, 2), 8)
end

function update()
  for digit = 1, 9 do
    if btnp(KEY_1 + digit - 1) and #field < 2 then field = field .. digit end
  end
  if btnp(KEY_BACKSPACE) then field = field:sub(1, -2) end
  if btnp(KEY_RETURN) then apply(field) end
  cls()
  print("SIZE: " .. field .. "_", 0, 0)
  for y = 1, size do print(("~"):rep(size), 4, 2 + y) end
end
