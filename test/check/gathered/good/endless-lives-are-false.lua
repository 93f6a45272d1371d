-- Jump the barrels. TAB shows the details.
options = { endless = false }

function start_run()
  lives = 3
  if options.endless then lives = false end
  barrel, air, cleared = 39, 0, 0
  update = running
end

function title()
  if btnp(KEY_I) then options.endless = not options.endless end
  cls()
  print("I: ENDLESS LIVES " .. (options.endless and "ON" or "OFF"), 8, 12)
  if btnp(KEY_RETURN) then start_run() end
end

function details()
  print("BARREL AT " .. barrel, 1, 4)
  print(cleared .. " CLEARED", 1, 5)
  print(tostring(lives) .. " LEFT", 1, 6)
end

function running()
  if btnp(KEY_TAB) then show_details = not show_details end
  if air > 0 then air = air - 1 elseif btnp(KEY_SPACE) then air = 24 end
  if cnt() % 3 == 0 then
    barrel = (barrel - 1) % 40
    if barrel == 6 then
      if air > 0 then
        cleared = cleared + 1
      elseif lives then
        lives = lives - 1
        if lives == 0 then update = title end
      end
    end
  end
  cls()
  if lives then print(string.rep("+", lives), 1, 1) end
  print("O", barrel, 20)
  print("A", 6, air > 0 and 18 or 20)
  if show_details then details() end
end

update = title
