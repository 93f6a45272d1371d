-- After each market day, the traders see what they won or lost.
local traders = {
  { name = "SPICES", purse = 40, luck = 6 },
  { name = "CLOTH", purse = 40, luck = -9 },
  { name = "FISH", purse = 40, luck = 0 },
}
local changes = {}
local since = 0

local function close_market()
  for i, trader in ipairs(traders) do
    changes[i] = trader.luck + rnd(7) - 3
    trader.purse = trader.purse + changes[i]
  end
  since = 0
end

local function draw_change(change, y)
  ink(change >= 0 and COLOR_LIGHT_GREEN or COLOR_LIGHT_RED)
  print(change >= 0 and "+" or "-", 24, y)
  print(abs(change), 25, y)
end

function update()
  if btnp(KEY_SPACE) then close_market() end
  since = since + 1
  cls()
  for i, trader in ipairs(traders) do
    ink(COLOR_WHITE)
    print(trader.name, 4, 6 + i * 2)
    print(trader.purse, 16, 6 + i * 2)
    if changes[i] and since > i * 12 then draw_change(changes[i], 6 + i * 2) end
  end
end
