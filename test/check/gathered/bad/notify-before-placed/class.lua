local function class(name, parent)
  local c = { name = name, parent = parent }
  c.__index = c
  function c:new(...)
    local o = setmetatable({ class = self }, self)
    o:initialize(...)
    return o
  end
  function c:is(other)
    local at = self.class
    while at and at ~= other do at = at.parent end
    return at ~= nil
  end
  return setmetatable(c, { __index = parent })
end

return class
