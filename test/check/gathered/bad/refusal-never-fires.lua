-- The menu opens from the title and from the field. "CALL DOG" is greyed on the title.
local title, field, menu = {}, {}, {}
local scene = title
local pasture

local ITEMS = { "BACK", "CALL DOG" }

function menu.open(from)
  menu.from, menu.line = from, 1
  scene = menu
end

function menu.confirm()
  if menu.line == 2 then
    if not menu.from == field then -- BUG
      play("o2l0c")
      return
    end
    table.insert(pasture.dogs, { x = rnd(40), y = 20 })
  end
  scene = menu.from
end

function menu.run()
  for i, item in ipairs(ITEMS) do
    ink(i == 2 and menu.from ~= field and COLOR_DARK_GRAY or COLOR_WHITE)
    print((i == menu.line and ">" or " ") .. item, 14, 10 + i)
  end
  ink(COLOR_WHITE)
  if btnp(KEY_DOWN) then menu.line = menu.line % #ITEMS + 1 end
  if btnp(KEY_RETURN) then menu.confirm() end
end

function title.run()
  print("SHEEPFOLD", 15, 12)
  if btnp(KEY_SPACE) then
    pasture = { sheep = 5, dogs = {} }
    scene = field
  elseif btnp(KEY_M) then
    menu.open(title)
  end
end

function field.run()
  for i = 1, pasture.sheep do print("@", i * 6, 10) end
  for _, dog in ipairs(pasture.dogs) do print("d", dog.x, dog.y) end
  if btnp(KEY_M) then menu.open(field) end
end

function update()
  cls()
  scene.run()
end
