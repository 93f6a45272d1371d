-- Bake for the village show and hear the verdict.
local data = require("data")

local minutes = 0
local verdict

local function judge()
  if minutes < data.IDEAL - 5 then return data.VERDICTS[1] end
  if minutes > data.IDEAL + 5 then return data.VERDICTS[3] end
  return data.VERDICTS[2]
end

function update()
  if btnp(KEY_SPACE) then minutes, verdict = minutes + 5, nil end
  if btnp(KEY_RETURN) then verdict, minutes = judge(), 0 end
  cls()
  print("IN THE OVEN: " .. minutes .. " MIN", 2, 2)
  for i, j in ipairs(data.JUDGES) do
    print(j.name .. " LIKES " .. j.likes, 2, 5 + i)
  end
  if verdict then print(verdict, 2, 12) end
end
