-- pairs and ipairs take the first result of a call, however many it gives, and complain of none.
local function weights() return { 1.0, 2.5 }, "extra" end
local function named() return { a = 1 }, 2, 3 end
local function maybe(count)
  if count == 1 then return { "x", "y" } end
  if count == 2 then return { "z" }, true end
  if count == 3 then return nil end
end

for index, weight in ipairs(weights()) do io.write(index, "=", tostring(weight), " ") end
for key, value in pairs(named()) do io.write(key, "=", value, "\n") end

local function walk(...)
  for _, item in pairs(...) do io.write(item) end
end
for count = 0, 3 do
  io.write(tostring(select(2, pcall(function()
    for _, item in pairs(maybe(count)) do io.write(item) end
    return ""
  end))), "\n")
  io.write(tostring(select(2, pcall(function()
    for _, item in ipairs(maybe(count % 3)) do io.write(item) end
    walk(maybe(count % 3))
    return ""
  end))), "\n")
end
