-- Values whose range is easy to misjudge.
local function show(...)
  io.write(table.concat({ ... }, " "), "\n")
end

local divisor = math.maxinteger // (1 << 32)
show(divisor, 4294967299 % divisor)

local pair = { "first", 2.0 }
local beyondDoubles = 9007199254740993 - 9007199254740992
local pastCounters = ((1 << 48) + 1) - (1 << 48)
show(pair[beyondDoubles + 1], pair[pastCounters + 1])

local three = ((1 << 60) + 3) - (1 << 60)
local four = three + 1
show(10 % four)

-- The rows of a long table differ in length.
local rows = {
  { 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 },
  { 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 },
  {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {},
}
for row = 1, 2 do
  local last = 0
  for key in pairs(rows[row]) do last = key * 100000000 | 0 end
  show(last)
end

-- A loop's limit and step are evaluated once.
local count, stride = 4, 1
for i = 1, math.floor(count), math.ceil(stride) do
  count, stride = count - 1, 2
  show(i)
end
