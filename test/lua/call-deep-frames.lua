-- 100,000 plain frames fit, and an overflow unwinds through <close> and pcall.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function depth(n) if n == 0 then return 0 end return 1 + depth(n - 1) end
say(depth(100000))
local list
for i = 1, 100000 do list = { value = i, rest = list } end
local function total(node) if not node then return 0 end return node.value + total(node.rest) end
say(total(list))
local Chain = {}
Chain.__index = Chain
function Chain:down(n) if n == 0 then return 0, 0.0 end local a, b = self:down(n - 1); return a + 1, b + 0.5 end
say(setmetatable({}, Chain):down(100000))
local function runaway() return 1 + runaway() end
local closed = false
local ok, err = pcall(function()
  local g <close> = setmetatable({}, { __close = function() closed = true end })
  runaway()
end)
say(ok, closed, err:match("stack overflow"))
local shown = setmetatable({}, { __tostring = function(self) return tostring(self) .. "!" end })
ok, err = pcall(tostring, shown)
say(ok, err:match("stack overflow"))
local function substitute() return (("a"):gsub(".", substitute)) end
ok, err = pcall(substitute)
say(ok, err:match("stack overflow"))
say(depth(100000))
