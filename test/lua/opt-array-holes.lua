-- Trap: a list gets holes, grows out of order and shrinks.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function keys(t)
  local found = {}
  for k in pairs(t) do found[#found + 1] = k end
  table.sort(found)
  return table.concat(found, ",")
end
local list = { 1, 2, 3, 4, 5 }
list[3] = nil
local seen = 0
for _ in ipairs(list) do seen = seen + 1 end
say(seen, list[3], list[4], keys(list))
try(function() local sum = 0; for i = 1, 5 do sum = sum + list[i] end return sum end)
list[3] = 30
say(#list, table.concat(list, " "))
list[#list] = nil; list[#list] = nil
list[#list + 1] = nil
say(#list, list[4], keys(list))
local backwards = {}
for i = 6, 1, -1 do backwards[i] = i * i end
say(#backwards, table.concat(backwards, " "))
for i = 1, 6 do backwards[i] = nil end
say(#backwards, next(backwards))
local sparse = {}
sparse[1000000], sparse[2], sparse[4000000000] = 1, 2, 3
say(keys(sparse), sparse[1], sparse[999999])
local kept, items = 0, { 5, 6, 7, 8, 9, 10 }
for i = 1, #items do
  local v = items[i]
  items[i] = nil
  if v % 2 == 0 then kept = kept + 1; items[kept] = v end
end
table.insert(items, 12)
say(#items, table.concat(items, " "))
local flags = { true, false, true, false }
say(#flags, flags[4], flags[5], keys(flags))
