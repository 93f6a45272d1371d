-- Decks of a ferry remember where the sailor stood.
local function Class(members)
  for k, v in pairs(members.includes or {}) do
    if members[k] == nil then members[k] = v end
  end
  members.__index = members
  return setmetatable(members, {
    __call = function(c, ...)
      local o = setmetatable({}, c)
      o:init(...)
      return o
    end,
  })
end

local Deck = Class({})
function Deck:init(name) self.name = name end
function Deck:enter(sailor)
  if sailor.airborne > 0 then -- BUG
    sailor.x = self.footing.x
  end
end
function Deck:update(sailor)
  if sailor.airborne == 0 then self.footing = { x = sailor.x } end
end

local decks = { Deck("UPPER"), Deck("LOWER") }
local at, sailor = 1, { x = 5, airborne = 0 }

function update()
  sailor.airborne = max(0, sailor.airborne - 1)
  if btnp(KEY_SPACE) and sailor.airborne == 0 then sailor.airborne = 12 end
  if btn(KEY_RIGHT) then sailor.x = (sailor.x + 1) % 40 end
  if btnp(KEY_RETURN) then
    at = 3 - at
    decks[at]:enter(sailor)
  end
  decks[at]:update(sailor)
  cls()
  print(decks[at].name, 0, 0)
  print("@", sailor.x, sailor.airborne > 0 and 18 or 20)
end
