-- A key that is joined from a word and a part finds the same entry each time, however many parts there are.
local handlers = setmetatable({ on_hit = "hit", on_1 = "one", ["on_1.0"] = "float", hit_on = "turned" }, {
  __index = function(_, key) return #key end,
})
local seen = {}
for id = 1, 600 do seen["id" .. id] = id end

local function named(part) return handlers["on_" .. part] end
local function turned(part) return handlers[part .. "_on"] end
local function numbered(id) return seen["id" .. id] or 0 end

for _ = 1, 2 do
  local sum = 0
  for id = 1, 700 do sum = sum + numbered(id) + handlers["to_" .. id] end
  io.write(sum, " ", named("hit"), " ", turned("hit"), " ", named(1), " ", named(1.0), " ", named("miss"), "\n")
  handlers.on_miss = "late"
end
io.write(select(2, pcall(named)), "\n")
