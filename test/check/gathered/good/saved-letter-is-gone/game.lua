-- A lighthouse keeper's post box, with a saved game to go back to.
local post = require("post")

local saved = { day = 4, letters = "welcome:1 gulls:1 oil:0" }
local day = 1

local function restore(save)
  post.clear()
  day = save.day
  for id, flag in save.letters:gmatch("(%a+):(%d)") do
    local letter = post.deliver(id)
    if letter then
      letter.opened = flag == "1"
      letter.day = day
    end
  end
end

function init() post.deliver("welcome") end

function update()
  if btnp(KEY_L) then restore(saved) end
  if btnp(KEY_SPACE) then post.open_next() end
  cls()
  print("DAY " .. day .. "   L LOADS", 1, 1)
  for i, letter in ipairs(post.box) do
    print((letter.opened and "  " or "* ") .. letter.subject .. " (DAY " .. letter.day .. ")", 2, 2 + i)
  end
end
