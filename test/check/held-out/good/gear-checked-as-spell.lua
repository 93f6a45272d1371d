-- A duel with a hand of spells and gear.
local Card = {}
Card.__index = Card

local function card(spec) return setmetatable({ spec = spec }, Card) end
function Card:cost() return self.spec.cost end
function Card:is_spell() return self.spec.spell ~= nil end
function Card:reach() return self.spec.spell.reach end

local hand = {
  card({ name = "BOLT", cost = 1, spell = { reach = 9, harm = 2 } }),
  card({ name = "SCORCH", cost = 2, spell = { reach = 3, harm = 5 } }),
  card({ name = "BUCKLER", cost = 1, gear = { guard = 2 } }),
}
local duel = { mana = 6, guard = 0, foe = 12, gap = 6, pick = 1 }

local function playable(c)
  return duel.mana >= c:cost() and (not c:is_spell() or c:reach() >= duel.gap)
end

local function use(c)
  duel.mana = duel.mana - c:cost()
  if c:is_spell() then
    duel.foe = max(0, duel.foe - c.spec.spell.harm)
  else
    duel.guard = duel.guard + c.spec.gear.guard
  end
end

function update()
  if btnp(KEY_RIGHT) then duel.pick = duel.pick % #hand + 1 end
  if btnp(KEY_UP) then duel.gap = max(1, duel.gap - 1) end
  if btnp(KEY_SPACE) and playable(hand[duel.pick]) then use(hand[duel.pick]) end
  cls()
  print(("MANA %d  GUARD %d  FOE %d  GAP %d"):format(duel.mana, duel.guard, duel.foe, duel.gap), 1, 1)
  for i, c in ipairs(hand) do print(c.spec.name, i * 10 - 6, i == duel.pick and 22 or 23) end
end
