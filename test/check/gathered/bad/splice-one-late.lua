-- An innkeeper talks. A "^" in the script stands for a stock phrase.
local SCRIPT = {
  "COLD NIGHT, ^SIT BY THE FIRE.",
  "THE SOUP IS HOT, ^EAT UP.",
}
local PHRASE = "FRIEND. "

local function expand(text)
  local shown, at = {}, 1
  while at <= #text do
    local c = text:sub(at, at)
    at = at + 1
    if c == "^" then
      text = text:sub(1, at) .. PHRASE .. text:sub(at + 1) -- BUG
    else
      shown[#shown + 1] = c
    end
  end
  return table.concat(shown)
end

local line, typed = 1, 0
local speech = expand(SCRIPT[line])

function update()
  if btnp(KEY_SPACE) then
    line, typed = line % #SCRIPT + 1, 0
    speech = expand(SCRIPT[line])
  end
  if typed < #speech and cnt() % 2 == 0 then typed = typed + 1 end
  cls()
  print("(o_o)", 17, 10)
  print(speech:sub(1, typed), 1, 20)
end
