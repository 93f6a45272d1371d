-- Generic code may ask a list for a field, and store into it, while the list stays an array.
local function shown(value)
  if type(value) == "table" then return "table" end
  if value ~= value then return "nan" end
  return math.type(value) == "float" and string.format("%a", value) or tostring(value)
end

local function describe(value)
  if type(value) ~= "table" then return shown(value) end
  if value.label then return value.label end
  local parts, at = {}, 1
  while rawget(value, at) ~= nil do
    parts[at] = describe(value[at])
    at = at + 1
  end
  return "[" .. table.concat(parts, ",") .. "]" .. tostring(value.size)
end
local heights = { 1.0, 2.5, -0.0 }
local function double(from, key)
  if type(from) == "table" and from[key] then from[key] = from[key] * 2 end
end
for _, target in ipairs({ heights, { label = "x", 4 }, "text" }) do
  for key = 0, 4 do double(target, key) end
  io.write(describe(target), " ")
end
io.write(describe({ heights, { 7 } }), " ", shown(heights[1] + heights[2]), "\n")
