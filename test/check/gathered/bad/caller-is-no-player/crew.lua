local Member = {}
Member.__index = Member
function Member:bunk() return "BUNK " .. self.number end

local M, aboard = {}, {}

function M.add(name, number)
  table.insert(aboard, setmetatable({ name = name, number = number }, Member))
end

function M.named(name)
  for _, member in ipairs(aboard) do
    if member.name == name then return member end
  end
end

return M
