-- String-keyed sets: word ladders through a made-up dictionary, anagram groups and set algebra.
local seed = 31
local function random(n)
  seed = (seed * 214013 + 2531011) & 0x7fffffff
  return (seed >> 12) % n + 1
end

local CONSONANTS, VOWELS = "bcdfglmnprst", "aeiou"
local function letter(from)
  local at = random(#from)
  return from:sub(at, at)
end

local words, known = {}, {}
while #words < 9000 do
  local word = letter(CONSONANTS) .. letter(VOWELS) .. letter(CONSONANTS) .. letter(VOWELS) .. letter(CONSONANTS)
  if not known[word] then known[word], words[#words + 1] = true, word end
end

local function blanked(word, at) return word:sub(1, at - 1) .. "_" .. word:sub(at + 1) end
local buckets = {}
for _, word in ipairs(words) do
  for at = 1, #word do
    local key = blanked(word, at)
    buckets[key] = buckets[key] or {}
    buckets[key][word] = true
  end
end

local function within(start, steps)
  local seen, frontier = { [start] = true }, { [start] = true }
  for _ = 1, steps do
    local found = {}
    for word in pairs(frontier) do
      for at = 1, #word do
        for other in pairs(buckets[blanked(word, at)]) do
          if not seen[other] then seen[other], found[other] = true, true end
        end
      end
    end
    frontier = found
  end
  return seen
end

local function size(set)
  local count = 0
  for _ in pairs(set) do count = count + 1 end
  return count
end
local function intersection(a, b)
  local both = {}
  for word in pairs(a) do both[word] = b[word] end
  return both
end
local function subtract(a, b)
  for word in pairs(b) do a[word] = nil end
  return a
end

local function signature(word)
  local letters = {}
  for c in word:gmatch(".") do letters[#letters + 1] = c end
  table.sort(letters)
  return table.concat(letters)
end

local shared, apart, groups = 0, 0, {}
for _ = 1, 220 do
  local a, b = within(words[random(#words)], 4), within(words[random(#words)], 4)
  local both = intersection(a, b)
  shared, apart = shared + size(both), apart + size(subtract(a, b))
  for word in pairs(both) do
    local key = signature(word)
    groups[key] = (groups[key] or 0) + 1
  end
end
local best, most = "", 0
for key, count in pairs(groups) do
  if count > most or count == most and key < best then best, most = key, count end
end
io.write("ladders ", shared, " ", apart, " ", size(groups), " ", best, " ", most, "\n")
