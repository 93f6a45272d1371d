-- String building: stories from a grammar, wrapped, framed, tabulated, run-length coded and enciphered.
local seed = 8
local function pick(list)
  seed = (seed * 69069 + 1) % 4294967296
  return list[seed // 65536 % #list + 1]
end

local GRAMMAR = {
  story = { "{event}. {event}, and {event}.", "at {time}, {event}. later {event}!", "{event} while {event}." },
  event = { "{who} {did} {thing}", "{who} {did} {thing} near the {place}", "{who} and {who} left the {place}" },
  who = { "the {trait} miller", "a {trait} knight", "the mayor", "{count} geese" },
  did = { "found", "sold", "painted", "buried", "argued about" },
  thing = { "a {trait} lantern", "{count} barrels", "the map of the {place}" },
  trait = { "old", "nervous", "gilded", "very {trait}", "forgotten" },
  place = { "harbour", "north gate", "mill", "market square" },
  time = { "dawn", "noon", "{count} past nine" },
  count = { "3", "12", "40" },
}

local function expand(symbol) return (pick(GRAMMAR[symbol]):gsub("{(%a+)}", expand)) end

local function capitalise(text)
  return (text:gsub("^%l", string.upper):gsub("([.!] )(%l)", function(stop, first) return stop .. first:upper() end))
end

local function wrap(text, width)
  local lines, line = {}, ""
  for word in text:gmatch("%S+") do
    if line == "" then line = word
    elseif #line + 1 + #word <= width then line = line .. " " .. word
    else lines[#lines + 1], line = line, word end
  end
  lines[#lines + 1] = line
  return lines
end

local function frame(title, lines, width)
  local out = { "+" .. ("-"):rep(width + 2) .. "+", string.format("| %-32s |", title) }
  for _, line in ipairs(lines) do table.insert(out, "| " .. line .. string.rep(" ", width - #line) .. " |") end
  table.insert(out, out[1])
  return table.concat(out, "\n")
end

local function run_length(text)
  local out, i = "", 1
  while i <= #text do
    local c, j = text:sub(i, i), i
    while text:sub(j + 1, j + 1) == c do j = j + 1 end
    out = out .. (j - i > 2 and "~" .. j - i + 1 .. c or text:sub(i, j))
    i = j + 1
  end
  return out
end

local function encipher(text, shift)
  local out = {}
  for i = 1, #text do
    local byte = text:byte(i)
    out[i] = string.char(byte >= 97 and byte <= 122 and (byte - 97 + shift) % 26 + 97 or byte)
  end
  return table.concat(out)
end

local bytes, checksum = 0, 0
for edition = 1, 8000 do
  local story = capitalise(expand("story"))
  local title = string.format("No. %04d  %5.2f coins  %s", edition, #story / 40, story:match("%a+"):upper())
  local page = encipher(run_length(frame(title, wrap(story, 32), 32)), edition % 26)
  bytes = bytes + #page
  for i = 1, #page, 7 do checksum = (checksum * 33 + page:byte(i)) % 16777213 end
end
io.write("gazette ", bytes, " ", checksum, "\n")
