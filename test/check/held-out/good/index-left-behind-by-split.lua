-- A ghost tells its tale letter by letter. <red> and <wait> are directions.
local TALE = {
  "I WAS <red>COLD<white> THAT NIGHT.",
  "AND THEN<wait> THE DOOR OPENED.",
}
local letters, lead_in, clock, page

local function direct(tag, style)
  if tag == "red" then
    style.tint = COLOR_LIGHT_RED
  elseif tag == "white" then
    style.tint = COLOR_WHITE
  elseif tag == "wait" then
    if #letters == 0 then
      lead_in = lead_in + 40
    else
      letters[#letters].lasts = letters[#letters].lasts + 40
    end
  end
end

local function turn_to(n)
  page, letters, lead_in, clock = n, {}, 0, 0
  local text, style, i = TALE[n], { tint = COLOR_WHITE }, 1
  while i <= #text do
    local tag = text:match("^<(%a+)>", i)
    if tag then
      direct(tag, style)
      i = i + #tag + 2
    else
      letters[#letters + 1] = { c = text:sub(i, i), tint = style.tint, lasts = 3 }
      i = i + 1
    end
  end
end

function init() turn_to(1) end

function update()
  if btnp(KEY_RETURN) then turn_to(page % #TALE + 1) end
  clock = clock + 1
  cls()
  local due = lead_in
  for x, letter in ipairs(letters) do
    if due > clock then break end
    ink(letter.tint)
    print(letter.c, x + 3, 20)
    due = due + letter.lasts
  end
end
