-- Only `value` is dynamic, and the record beside it keeps its types.
local ball = { x = 1.5, speed = 0.25 }

local function describe(value)
  return type(value) == "table" and #value or value
end

for _, value in ipairs({ 1, "two", { 3 }, true }) do log(describe(value)) end
ball.x = ball.x + ball.speed
