local argparse = require("argparse")
local function show(value)
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, item in pairs(value) do parts[#parts + 1] = key .. "=" .. show(item) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end
local parser = argparse("quest", "Plays a quest.", "See the manual.")
parser:flag("-v --verbose", "Says more."):count("0-3")
parser:option("-s --speed", "Steps a second.", "1.5"):convert(tonumber)
parser:option("-I --include", "More maps."):count("*")
parser:mutex(parser:flag("--easy"), parser:flag("--hard"))
parser:command_target("command")
local play = parser:command("play p", "Starts a game.")
play:argument("map", "Where to start."):args("?")
play:option("--size"):args(2):convert(tonumber)
parser:command("list", "Lists the maps."):argument("kind"):choices({ "town", "cave" })
io.write(parser:get_help(), "\n", play:get_usage(), "\n")
for _, line in ipairs({
  "play", "-vv --speed=2 -I a -Ib p forest --size 3 4.0", "--easy list cave", "play -- --odd",
  "", "--easy --hard play", "--sped 2 play", "-s fast play", "list sea", "play --size 1", "plai",
}) do
  local words = {}
  for word in line:gmatch("%S+") do words[#words + 1] = word end
  local ok, result = parser:pparse(words)
  io.write(tostring(ok), " ", show(result), "\n")
end
