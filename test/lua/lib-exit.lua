-- os.exit ends the program at once, through pcall, xpcall and coroutines.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function leave()
  local guard <close> = setmetatable({}, { __close = function() say("not closed") end })
  io.write("leaving without a newline")
  os.exit(true)
  say("not after exit")
end
local function protected()
  say("protected")
  say(xpcall(leave, function(err) say("not handled", err) end))
end
local co = coroutine.create(function()
  coroutine.yield("paused")
  say(pcall(protected))
end)
say(coroutine.resume(co))
for round = 1, 3 do
  say("round", round)
  if round == 2 then say(coroutine.resume(co)) end
end
say("not at the end")
