-- Which table and key a store uses, when a call in the same statement assigns the variable that holds them.
local function show(label, old, new)
  io.write(label, ": ", tostring(old.x), " ", tostring(old[1]), " ", tostring(old[2]))
  io.write(" / ", tostring(new.x), " ", tostring(new[1]), " ", tostring(new[2]), "\n")
end

local up, key, other = {}, 1, nil
local function swap(result)
  up, key = {}, 2
  return result
end
local function try(label, store)
  up, key = {}, 1
  local old = up
  store()
  show(label, old, up)
end
try("field, second", function() other, up.x = swap(), 1 end)
try("field, first", function() up.x, other = 1, swap() end)
try("field, surplus value", function() up.x = 1, swap() end)
try("field, later target calls", function() up.x, swap({}).y = 1, 2 end)
try("item", function() up[1], other = 1, swap() end)
try("item by upvalue", function() up[key], other = 1, swap() end)
try("key calls", function() up[swap(1)] = 1 end)
try("key calls, two targets", function() up[swap(1)], other = 1, 2 end)
try("key and value call", function() up[swap(1)] = swap(1) end)
try("assigned on the right", function() up.x, up = swap(1), { 5 } end)
local between
try("assigned on the left", function()
  up, up.x = { 5 }, (function() swap(); between = up; return 1 end)()
end)
io.write(tostring(between.x), "\n")

local function own_locals()
  local t, i = {}, 1
  local first, second = t, {}
  local function change() t, i = second, 2; return "v" end
  i, t[i] = 9, change()
  show("own, assigned on the left", first, second)
  t, i, second = first, 1, {}
  t[i], i = change(), 9
  show("own, assigned on the right", first, second)
  t, i, second = first, 1, {}
  t[change() and 1] = "k"
  show("own, key calls", first, second)
end
own_locals()

local gone = { x = 0 }
local function drop() gone = nil end
io.write(tostring(pcall(function() other, gone.x = drop(), 1 end)), "\n")
