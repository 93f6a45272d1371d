-- Three doors. Three knocks on a door before you enter reveal its cellar.
local Street = {}
Street.__index = Street

local DOORS = { "BAKER", "COOPER", "TAILOR" }

function Street.new()
  return setmetatable({ door = 1, knocks = {}, inside = nil }, Street)
end

function Street:walk(step)
  self.door = (self.door - 1 + step) % #DOORS + 1
  self.knocks = {}
end

function Street:enter()
  self.inside = DOORS[self.door] .. (#self.knocks >= 3 and "'S CELLAR" or "'S SHOP")
  self.knocks = {}
end

function Street:update()
  if self.inside then
    print("THE " .. self.inside, 8, 14)
    if btnp(KEY_BACKSPACE) then self.inside = nil end
    return
  end
  if btnp(KEY_LEFT) then self:walk(-1) end
  if btnp(KEY_RIGHT) then self:walk(1) end
  if btnp(KEY_K) then table.insert(self.knocks, cnt()) end
  if btnp(KEY_RETURN) then self:enter() end
  for i, name in ipairs(DOORS) do print(name, i * 11 - 6, 12) end
  print("@", self.door * 11 - 4, 14)
end

local street = Street.new()

function update()
  cls()
  street:update()
end
