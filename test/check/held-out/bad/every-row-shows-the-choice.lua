-- Pick one of the parcels that the postman has left.
local PARCELS = {
  books = { label = "BOOKS", tint = 6 },
  cheese = { label = "CHEESE", tint = 14 },
  socks = { label = "SOCKS", tint = 11 },
}

local Shelf = {}
Shelf.__index = Shelf

function Shelf.new(ids) return setmetatable({ ids = ids, choice = 1, opened = {} }, Shelf) end

function Shelf:update()
  if #self.ids == 0 then return end
  if btnp(KEY_RIGHT) then self.choice = self.choice % #self.ids + 1 end
  if btnp(KEY_RETURN) then
    table.insert(self.opened, PARCELS[table.remove(self.ids, self.choice)].label)
    self.choice = 1
  end
end

function Shelf:draw()
  local choice = self.choice
  for i = 1, #self.ids do
    local parcel = PARCELS[self.ids[choice]] -- BUG
    ink(parcel.tint)
    print("[" .. parcel.label .. "]", i * 11 - 8, i == choice and 11 or 12)
  end
  ink(COLOR_WHITE)
  print("OPENED: " .. table.concat(self.opened, " "), 1, 26)
end

local shelf = Shelf.new({ "books", "cheese", "socks" })

function update()
  shelf:update()
  cls()
  shelf:draw()
end
