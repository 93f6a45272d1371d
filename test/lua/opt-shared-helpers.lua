-- Trap: tables of different forms meet in one helper, one variable or one list.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function size(t) local n = 0; for _ in pairs(t) do n = n + 1 end return n end
local function get(t, k) return t[k] end
local function set(t, k, v) t[k] = v; return t end
local list, record, map, empty = { 1.0, 2.0 }, { x = 1, y = 2 }, {}, {}
for i = 1, 3 do map["k" .. i] = i end
say(size(list), size(record), size(map), size(empty), get(list, 2), get(record, "x"), get(map, "k3"), get(empty, 1))
set(list, 3, 3); set(record, "x", 1.0); set(map, 1, "one"); set(list, "name", "list")
say(list[3], list[1], record.x, #map, list.name, #list)
local function x_of(t) return t.x end
say(x_of(record), x_of({ y = 1, x = "s" }), x_of(list), x_of("text"), x_of(setmetatable({}, { __index = record })))
local current = list
for round = 1, 3 do
  say(#current, current[1], current.y, type(current), current == list)
  current = round == 1 and record or map
end
local function map_list(items, f) local out = {}; for i, v in ipairs(items) do out[i] = f(v) end return out end
local halves = map_list({ 2, 4 }, function(v) return v / 2 end)
local wholes = map_list(halves, math.floor)
local boxes = map_list(wholes, function(v) return { v = v } end)
say(halves[2], wholes[2], boxes[2].v, #map_list({ 1 }, function() end))
local pool = {}
local function take() return table.remove(pool) or {} end
local first = take()
first.life, first[1] = 3, "stale"
pool[#pool + 1] = first
local second = take()
say(second == first, second.life, #second, take().life)
local cycle = {}
cycle[1], cycle.self, cycle[cycle] = cycle, cycle, cycle
say(cycle[1].self[cycle] == cycle, size(cycle))
