-- A jump backwards makes new locals; continue works in every kind of loop.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local getters = {}
do
  local i = 1
  ::top::
  local own, blank = i * 10, nil
  local unset
  say(blank, unset)
  blank, unset = i, i
  getters[i] = function() own = own + 1; return own, i end
  i = i + 1
  if i <= 3 then goto top end
end
say(getters[1]()); say(getters[1]()); say(getters[3]())
local n = 0
repeat
  n = n + 1
  local stop = n >= 5
  do
    if n % 2 == 0 then goto continue end
    io.write(n, " ")
  end
  ::continue::
until stop
while n > 0 do
  n = n - 1
  if n == 3 then goto continue end
  if n == 1 then break end
  io.write(n, " ")
  ::continue::
end
for _, word in ipairs({ "a", "skip", "b" }) do
  for _ = 1, 2 do
    if word == "skip" then goto continue end
  end
  io.write(word, " ")
  ::continue::
end
local kind = 1
::change::
say(kind, math.type(kind))
if kind == 1 then kind = 2.0; goto change elseif kind == 2 then kind = "three"; goto change end
