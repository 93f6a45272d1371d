-- Lay word tiles to give the golem an order, such as WALK EAST TWICE.
local TILES = {
  { text = "WALK", verb = true },
  { text = "REST", verb = true },
  { text = "EAST", way = 1 },
  { text = "WEST", way = -1 },
  { text = "TWICE" },
}
local laid, golem, reply = {}, 20, ""

local function parse(words)
  if not (words[1] and words[1].verb) then return nil end
  local order = { verb = table.remove(words, 1).text, shift = 0 }
  while words[1] and words[1].way do
    local times = 1
    if words[2].text == "TWICE" then -- BUG
      times = 2
      table.remove(words, 2)
    end
    order.shift = order.shift + table.remove(words, 1).way * times
  end
  return #words == 0 and order or nil
end

function update()
  for i, tile in ipairs(TILES) do
    if btnp(KEY_1 + i - 1) and #laid < 6 then laid[#laid + 1] = tile end
  end
  if btnp(KEY_RETURN) then
    local order = parse(laid)
    laid = {}
    reply = order and "YES MASTER" or "HUH?"
    if order and order.verb == "WALK" then golem = mid(0, golem + order.shift, 39) end
  end
  cls()
  for i, tile in ipairs(TILES) do print(i .. " " .. tile.text, 1, i) end
  for i, tile in ipairs(laid) do print(tile.text, i * 6 - 5, 9) end
  print("G", golem, 16)
  print(reply, 15, 20)
end
