-- Fields may be cleared or changed while a table is being traversed.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function filled()
  local t = { 1, 2, 3, 4, 5, alpha = 6, beta = 7, gamma = 8, [0] = 9, [-1] = 10, [2.5] = 11, [true] = 12, [say] = 13 }
  for i = 14, 40 do t["key" .. i] = i end
  return t
end
local function totals(t)
  local count, sum = 0, 0
  for _, v in pairs(t) do count, sum = count + 1, sum + v end
  return count, sum
end
local t, seen = filled(), 0
for k in pairs(t) do t[k] = nil; seen = seen + 1 end
say(seen, next(t), #t)
t = filled()
for k, v in pairs(t) do t[k] = v % 2 == 0 and v * 10 or nil end
say(totals(t))
t, seen = filled(), 0
local key = next(t)
while key ~= nil do t[key] = nil; seen = seen + 1; key = next(t, key) end
say(seen, totals(t))
t, seen = filled(), 0
while next(t) ~= nil do t[next(t)] = nil; seen = seen + 1 end
say(seen)
t, seen = filled(), 0
for k in pairs(t) do
  seen = seen + 1
  for other in pairs(t) do if other ~= k then t[other] = nil end end
end
say(seen, (totals(t)))
t, seen = filled(), 0
for a in next, t do for b in next, t do if a == b then seen = seen + 1 end end end
say(seen)
local record = { x = 1, y = 2, z = 3 }
for k in pairs(record) do record[k] = nil end
record.y = 5
say(next(record)); say(next(record, "y"))
try(next, record, "never")
