-- math.random gives the numbers of Lua 5.4 for the same seed.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
for _, seed in ipairs({ 0, 1, 42, -1, 1 << 40, math.mininteger }) do
  math.randomseed(seed)
  say(math.random(100), math.random(-5, 5), math.random(), math.random(0), math.random(1))
end
math.randomseed(7, 9)
say(math.random(1 << 31), math.random(1 << 32), math.random(1 << 53), math.random(math.maxinteger))
say(math.random(math.mininteger, math.maxinteger), math.random(math.mininteger, 0), math.random(3, 3), math.random(6.0), math.random("6"))
math.randomseed(2024)
local deck = {}
for i = 1, 20 do deck[i] = i end
for i = #deck, 2, -1 do
  local j = math.random(i)
  deck[i], deck[j] = deck[j], deck[i]
end
say(table.concat(deck, " "))
local faces, sum = { 0, 0, 0, 0, 0, 0 }, 0
for _ = 1, 6000 do
  local roll = math.random(1, 6)
  faces[roll], sum = faces[roll] + 1, sum + math.random()
end
say(table.concat(faces, " "), sum)
math.randomseed(5.0)
say(math.random(1000))
try(function() math.random(-1) end)
try(function() math.random(1, 0.5) end)
