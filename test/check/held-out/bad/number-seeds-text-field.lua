-- Set up an egg-and-spoon race: a title and a time limit.
local race = { title = "HEAT 1", limit = 90 }

local function new_field(y, value, on_change)
  local field = { y = y, value = value }
  function field:add(c)
    if #self.value >= 8 then return end
    self.value = self.value .. c
    on_change(self.value)
  end
  function field:rub_out()
    self.value = string.sub(self.value, 1, -2)
    on_change(self.value)
  end
  function field:draw(active)
    print((active and ">" or " ") .. self.value, 12, self.y)
  end
  return field
end

local fields, active = {}, 1

function init()
  fields[1] = new_field(8, race.title, function(text) race.title = text end)
  fields[2] = new_field(10, race.limit, function(text) -- BUG
    race.limit = tonumber(text) or 0
  end)
end

function update()
  if btnp(KEY_TAB) then active = active % #fields + 1 end
  if btnp(KEY_BACKSPACE) then fields[active]:rub_out() end
  for digit = 1, 9 do
    if btnp(KEY_1 + digit - 1) then fields[active]:add(tostring(digit)) end
  end
  cls()
  print("TITLE", 4, 8)
  print("LIMIT", 4, 10)
  for i, field in ipairs(fields) do field:draw(i == active) end
  print(race.title .. " LASTS " .. race.limit // 60 .. " MIN", 4, 16)
end
