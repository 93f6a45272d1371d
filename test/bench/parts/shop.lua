
-- A shop with a menu, sorted by price.
shopNN = { cursor = 1, soldNN = {}, message = "WELCOME" }

function shopNN.start()
  shopNN.goods = {
    { name = "ROPE", price = 3 + NN % 7, use = function() score = score + 5 end },
    { name = "BREAD", price = 12, use = function() player.hp = min(player.hp + 2, 10) end },
    { name = "MAP NN", price = 25, use = function() current = 1 end },
  }
  table.sort(shopNN.goods, function(a, b) return a.price < b.price end)
end

function shopNN.buy(item)
  if player.coins < item.price then
    return false, "YOU NEED " .. item.price - player.coins .. " MORE"
  end
  player.coins = player.coins - item.price
  shopNN.soldNN[item.name] = (shopNN.soldNN[item.name] or 0) + 1
  item.use()
  return true, "ENJOY THE " .. item.name
end

function shopNN.update()
  local count = #shopNN.goods
  if btnp(KEY_DOWN) then shopNN.cursor = shopNN.cursor % count + 1 end
  if btnp(KEY_UP) then shopNN.cursor = (shopNN.cursor - 2) % count + 1 end
  if btnp(KEY_RETURN) then
    local bought, message = shopNN.buy(shopNN.goods[shopNN.cursor])
    shopNN.message = message
    play(bought and "o5l0ceg" or "o2l2c")
  end
  for i, item in ipairs(shopNN.goods) do
    color(i == shopNN.cursor and COLOR_YELLOW or COLOR_WHITE, COLOR_BLACK)
    print(("%-10s %3d x%d"):format(item.name, item.price, shopNN.soldNN[item.name] or 0), 10, 8 + i)
  end
  centred(shopNN.message:lower(), 15)
end

scenes[#scenes + 1] = shopNN
