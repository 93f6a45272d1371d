-- require runs a module once and remembers its first result.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
say(counter_loads)
local counter = require("modules.counter")
local again = require "modules.counter"
say(counter == again, counter.name, counter_loads, counter.add(2), again.add(0.5))
say(select("#", require("modules.silent")), select("#", require("modules.silent")), require("modules.silent"), silent_loads)
say((require("modules.several")), (require("modules.several")), several_runs)
say((require("modules.declines")), (require("modules.declines")), declines_loads)
for _ = 1, 4 do
  local ok, result = pcall(function() return (require("modules.failing")) end)
  say(ok, result)
end
local Square = require("modules.shapes.square")
say(Square.new(3):describe(), Square.new(1.5):describe(), getmetatable(Square) == require("modules.shapes"))
say(require("modules.even").test(10), require("modules.odd").test(300001))
local private = require("modules.private")
say(private.reveal(), hidden, reveal)
private.hidden = 1.0
say(private.reveal())
local ok, err = pcall(require, "modules.absent")
say(ok, err:match("^[^\n]*"))
ok, err = pcall(function() local absent = require("modules.absent"); return absent end)
say(ok, err:match("^[^\n]*"))
say(require("string") == string, require("math").pi, require("table").concat({ 1, 2 }))
