-- Every way out of a block closes its variables, last first.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function guard(tag, action)
  return setmetatable({}, { __close = function(_, err) say("close", tag, err); if action then action() end end })
end
local n = 0
::again::
do
  local g <close> = guard("goto" .. n)
  n = n + 1
  if n < 2 then goto again end
end
repeat local g <close> = guard("repeat" .. n); n = n + 1 until (function() say("test"); return n > 3 end)()
local function search()
  for i in function(_, i) return i + 1 end, nil, 0, guard("loop") do
    local g <close> = guard("round" .. i)
    if i == 2 then return i, nil, "found" end
  end
end
say(search())
for _ in next, {}, nil, guard("empty loop") do end
try(function() for _ in next, { 1 }, nil, guard("failing loop") do error("in body") end end)
try(function() local g <close> = guard("fault"); local t; return t.x end)
try(function()
  local a <close> = guard("a")
  local b <close> = guard("b", function() error("while closing", 0) end)
  return "lost"
end)
do
  local mt = { __close = function() say("old") end }
  local swapped <close> = setmetatable({}, mt)
  mt.__close = function() say("new") end
end
do local first, g <close>, last = 1, guard("middle"), 3; say(first, last) end
local function nested(depth) local g <close> = guard(depth); if depth > 0 then return nested(depth - 1) end return "bottom" end
say(nested(2))
local final <close> = guard("end of chunk")
