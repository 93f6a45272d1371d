local twin = {}
runs = (runs or 0) + 1
local run = runs

function twin:relay(steps, other)
  if steps == 0 then return run end
  return other:relay(steps - 1, self)
end

return twin
