-- Chat commands, which the radio can send too.
local crew = require("crew")
local SENDERS = { "ANA", "BO", "RADIO" }
local sender, reply = 1, ""

local function home_of(name)
  local member = crew.named(name)
  return member:bunk() -- BUG
end

function init()
  crew.add("ANA", 3)
  crew.add("BO", 8)
end

function update()
  if btnp(KEY_TAB) then sender = sender % #SENDERS + 1 end
  if btnp(KEY_H) then reply = home_of(SENDERS[sender]) or "NO HOME" end
  cls()
  print(SENDERS[sender] .. "> " .. reply, 0, 0)
end
