-- Trap: a list is read and written at 0, below 0, at floats and at strings.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local list = { 10, 20, 30 }
local function at(i) return list[i] end
say(at(0), at(-1), at(4), at(1.0), at(1.5), at("1"), at("length"), at(2 ^ 32 + 1), at(nil), at(true))
local row = { 1, 2, 3 }
for i = -1, 0 do row[i] = i * 100 end
local count = 0
for _ in pairs(row) do count = count + 1 end
say(#row, count, row[-1], row[0], table.concat(row, " "), table.concat(row, " ", -1, 1))
table.insert(row, 1, 7)
say(table.remove(row), row[0], row[1])
local halves = {}
for i = 1, 6 do halves[i / 2] = i end
say(#halves, halves[1], halves[1.5], halves[3], halves[0.5])
local zero_based = {}
for i = 0, 4 do zero_based[i] = i * 1.0 end
local visited = ""
for i, v in ipairs(zero_based) do visited = visited .. i .. "=" .. v .. " " end
table.sort(zero_based, function(a, b) return a > b end)
say(#zero_based, visited, zero_based[0], table.unpack(zero_based))
local only_zero = { [0] = "z" }
say(#only_zero, next(only_zero))
local tagged = { "a", "b", n = 2, length = 9 }
tagged[#tagged + 1] = "c"
say(#tagged, tagged.n, tagged.length)
local function store(i) list[i] = 1 end
try(store, nil); try(store, 0 / 0); try(store, 4.0)
say(#list)
