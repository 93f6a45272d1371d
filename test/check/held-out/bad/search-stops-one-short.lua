-- A left-luggage office: fetch the bag that matches the ticket.
shelf = {
  { tag = 11, what = "HAT BOX" },
  { tag = 12, what = "TRUNK" },
  { tag = 13, what = "CELLO" },
}
ticket = 11
answer = ""
tips = 0

function fetch_bag(tag)
  local i = 1
  while i < #shelf do -- BUG
    if shelf[i].tag == tag then
      return table.remove(shelf, i)
    end
    i = i + 1
  end
end

function update()
  if btnp(KEY_RIGHT) then ticket = ticket + 1 end
  if btnp(KEY_LEFT) then ticket = ticket - 1 end
  if btnp(KEY_SPACE) then
    local bag = fetch_bag(ticket)
    answer = bag and "YOUR " .. bag.what or "NOT HERE, SORRY"
    if bag then tips = tips + 2 end
  end
  cls()
  print("TICKET " .. ticket .. "   TIPS " .. tips, 1, 1)
  for i, bag in ipairs(shelf) do print(bag.tag .. " " .. bag.what, 4, 4 + i) end
  print(answer, 4, 12)
end
