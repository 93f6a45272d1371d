-- Picking berries into a basket.
local Basket = { piles = {} }

function Basket:merge(name)
  for _, pile in ipairs(self.piles) do
    if pile.name == name then
      pile.count = pile.count + 1
      return true
    end
  end
  return false
end

function Basket:add(name)
  if self:merge(name) then return true end
  if #self.piles == 4 then return false end
  table.insert(self.piles, { name = name, count = 1 })
  return true
end

local bush = { "SLOE", "HIP", "HIP" }

function update()
  if btnp(KEY_G) and #bush > 0 and Basket:add(bush[#bush]) then table.remove(bush) end
  cls()
  print(("o"):rep(#bush), 0, 0)
  for i, pile in ipairs(Basket.piles) do print(pile.count .. " " .. pile.name, 0, i + 1) end
end
