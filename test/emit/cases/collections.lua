local sparks = {}
local counts = {}
local grid = {}

for y = 0, 3 do
  grid[y] = {}
  for x = 0, 3 do grid[y][x] = x == y end
end

for word in ("the cat and the hat"):gmatch("%a+") do
  counts[word] = (counts[word] or 0) + 1
  table.insert(sparks, { word = word, heat = #word / 2 })
end

for _, spark in ipairs(sparks) do spark.heat = spark.heat * 0.5 end
for word, count in pairs(counts) do
  if count > 1 and grid[count][count] then io.write(("%s x%d\n"):format(word, count)) end
end
