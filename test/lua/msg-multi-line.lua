-- An error in an expression over several lines has the line of its operation.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local box = { pos = {}, n = 1 }
function box:chain() return self end
try(function()
  return 1 +
    2 *
    box.none
end)
try(function()
  return box.none
    - 1
    - 2
end)
try(function()
  return box
    .pos
    .cell
    .x
end)
try(function()
  return box:chain()
    :chain()
    :missing()
end)
try(function()
  missing(1,
    2,
    3)
end)
try(function()
  say(1,
    box.none.x,
    3)
end)
try(function()
  return "a" ..
    box.none ..
    "c"
end)
try(function()
  return {
    a = 1,
    b = box.n + box.none,
    c = 3,
  }
end)
try(function()
  if box.n > 0 and
    box.none > 0 then return 1 end
end)
try(function()
  error(
    "spread"
  )
end)
