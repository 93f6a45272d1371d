-- Trap: a map from strings meets JavaScript's names, numbers that look like strings, and nil.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local counts = {}
for word in ("constructor toString __proto__ size get constructor length valueOf __proto__ 1 01"):gmatch("%S+") do
  counts[word] = (counts[word] or 0) + 1
end
local words = {}
for word, n in pairs(counts) do words[#words + 1] = word .. "=" .. n .. type(word):sub(1, 1) end
table.sort(words)
say(table.concat(words, " "))
say(counts.constructor, counts.hasOwnProperty, counts.size, counts[1], counts["1"], #counts)
counts.size = counts.size + 10
say(counts["si" .. "ze"])
local set = {}
for i = 1, 5 do set["k" .. i] = i % 2 == 0 end
set.k1 = nil
local members = 0
for _ in pairs(set) do members = members + 1 end
say(members, set.k1, set.k2, set.k3)
local by_id = {}
for _, id in ipairs({ 300, 2, 1, -5, 1 << 60 }) do by_id[id] = id end
say(by_id[300.0], by_id[2 ^ 60], by_id[(1 << 59) * 2], by_id["2"], by_id[-5])
by_id[300], by_id[-5], by_id[1 << 60] = nil, nil, nil
say(#by_id, table.concat(by_id, " "))
local by_position = {}
for x = 0, 2, 0.5 do by_position[x] = x end
local kinds = { integer = 0, float = 0 }
for k, v in pairs(by_position) do kinds[math.type(k)] = kinds[math.type(k)] + 1; assert(math.type(v) == "float") end
say(kinds.integer, kinds.float)
local function put(key) counts[key] = 1 end
local function get(key) return counts[key] end
try(put); try(get); put("undefined"); try(get); put("nil"); try(get)
