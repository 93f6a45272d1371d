-- Spells are lists of steps; the book works out what each would do.
local SUMS = {
  wisdom = function(mage) return mage.wisdom end,
  dice = function(mage) return mage.level * 2 end,
}
local SPELLS = {
  { name = "SPARK", steps = { { kind = "sum", sum = "dice", into = "harm" } } },
  { name = "SURGE", steps = {
    { kind = "asked", into = "mana" },
    { kind = "sum", sum = "wisdom", into = "harm" },
  } },
}
local mage = { wisdom = 7, level = 3 }
local answers = { mana = 2 }
local page = 1

local function forecast(spell)
  local lines = {}
  for _, step in ipairs(spell.steps) do
    local source
    if step.kind == "asked" then
      source = answers[step.into] -- BUG
    else
      source = SUMS[step.sum]
    end
    if source then
      lines[#lines + 1] = step.into:upper() .. " " .. source(mage)
    end
  end
  return table.concat(lines, ", ")
end

function update()
  if btnp(KEY_DOWN) then page = page % #SPELLS + 1 end
  if btnp(KEY_RIGHT) then answers.mana = answers.mana % 5 + 1 end
  cls()
  for i, spell in ipairs(SPELLS) do
    print((i == page and "> " or "  ") .. spell.name, 2, 2 + i)
  end
  print(forecast(SPELLS[page]), 2, 10)
end
