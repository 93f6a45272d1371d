-- An archer holds a corridor. The log tells only what she can see.
local Floor = { places = {} }

function Floor:put(unit, x, y) self.places[unit] = { x, y } end
function Floor:take(unit) self.places[unit] = nil end
function Floor:where(unit)
  local place = self.places[unit]
  if place then return place[1], place[2] end
end

local Unit = {}
Unit.__index = Unit

function Unit.new(name, hp, x, y)
  local unit = setmetatable({ name = name, hp = hp }, Unit)
  Floor:put(unit, x, y)
  return unit
end

function Unit:position() return Floor:where(self) end

function Unit:notices(other)
  local x, y = other:position()
  if not x or not y then return false end
  return abs(x - 4) + abs(y - 10) <= 14
end

local archer = Unit.new("ARCHER", 9, 4, 10)
local foes = { Unit.new("GHOUL", 2, 12, 10), Unit.new("WIGHT", 3, 26, 10) }
local events, message = {}, ""

local function shoot()
  local foe = foes[1]
  if not foe then return end
  foe.hp = foe.hp - 1
  events[#events + 1] = { who = foe, what = " IS HIT" }
  if foe.hp == 0 then Floor:take(table.remove(foes, 1)) end
end

function update()
  if btnp(KEY_SPACE) then shoot() end
  for _, event in ipairs(events) do
    message = archer:notices(event.who) and event.who.name .. event.what or "YOU HEAR A THUD"
  end
  events = {}
  cls()
  for unit, place in pairs(Floor.places) do print(unit.name:sub(1, 1), place[1], place[2]) end
  print(message, 1, 27)
end
