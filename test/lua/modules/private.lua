local _ENV = setmetatable({}, { __index = _ENV })
hidden = 41
function reveal() return math.tointeger(hidden + 1) end
return _ENV
