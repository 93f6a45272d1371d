-- goto forwards, backwards, out of nested loops and between crossing labels.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function collatz(n)
  local steps = 0
  ::again::
  if n == 1 then goto done end
  steps = steps + 1
  if n % 2 == 0 then n = n // 2; goto again end
  n = 3 * n + 1
  goto again
  ::done::
  return steps
end
say(collatz(1), collatz(27))
for y = 1, 3 do
  for x = 1, 3 do
    if x > y then goto next_row end
    if x * y == 6 then goto out end
    io.write(y, x, " ")
  end
  io.write("full ")
  ::next_row::
end
::out::
local function tangle(entry)
  local n, trail = 0, ""
  if entry == 1 then goto a elseif entry == 2 then goto b end
  goto c
  ::a:: trail, n = trail .. "a", n + 1
  if n % 3 == 0 then goto c end
  ::b:: trail, n = trail .. "b", n + 1
  if n < 5 then goto a end
  ::c:: trail, n = trail .. "c", n + 1
  if n < 8 then goto b end
  return trail
end
say(tangle(1), tangle(2), tangle(3))
for i = 1, 4 do
  local tries = 0
  ::redo::
  tries = tries + 1
  if i == 3 then break end
  if tries < i then goto redo end
  say(i, tries)
end
do goto same; say("skipped"); ::same:: end
do goto same; say("skipped"); ::same:: say("second label of that name") end
do goto last; local unseen = 1; say(unseen); ::last:: ::also:: ; end
