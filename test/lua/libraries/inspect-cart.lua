local inspect = require("inspect")
local function show(...) io.write(inspect(...), "\n") end
for _, value in ipairs({ 1, 2.0, -1e100, true, "plain", 'both "\' quotes', "\0\1\n\0012", show }) do show(value) end
local shared = { 1, 2, 3 }
local world = {
  "first", shared, again = shared, ["two words"] = false, [10] = 1.5, [2.5] = "half", [true] = {},
  nested = { deeper = { deepest = { coroutine.create(show) } } },
}
world.self = world
show(world)
show(world, { depth = 2 })
show(world.nested, { newline = "|", indent = "." })
local Class = { kind = "class" }
Class.__index = Class
show(setmetatable({ hp = 3 }, Class))
show({ user = "ana", secret = "x", list = { 1, 2 } }, {
  process = function(item, path)
    if path[#path] == "secret" then return nil end
    return type(item) == "number" and path[#path] ~= inspect.KEY and item * 10 or item
  end,
})
