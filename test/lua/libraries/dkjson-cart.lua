local json = require("dkjson")
local ORDER = { "name", "level", "speed", "tags", "pos", "x", "y", "empty", "none", "text" }
local function show(value, indent) io.write(json.encode(value, { keyorder = ORDER, indent = indent }), "\n") end
local save = {
  name = "Ana \"the\" \u{e9}lf\n", level = 7, speed = 2.0, tags = { "a", true, 1.5, -0.0, 1e100, math.maxinteger },
  pos = { x = -1, y = 0.1 }, empty = {}, none = json.null,
}
show(save)
show(save, true)
show(json.decode(json.encode(save), 1, json.null))
show({ [1] = 1, [3] = 3 })
show({ 0 / 0, 1 / 0, "\0\31\127\u{2028}" })
show(setmetatable({}, { __tojson = function() return '"custom"' end }))
for _, text in ipairs({
  '[1, 2.0, 1e2, -0, 12345678901234567890]', '{"text": "\\u00e9\\ud83d\\ude00\\t"}', ' /* note */ [[], {}] // end',
  '[1, 2', '{"x" 1}', '"open', 'nope', '',
}) do
  local value, position, problem = json.decode(text)
  io.write(tostring(position), " ", tostring(problem), " ")
  show(value)
end
local cycle = {}
cycle[1] = cycle
for _, bad in ipairs({ cycle, { show }, { [true] = 1 } }) do
  io.write(select(2, pcall(json.encode, bad)):match("[^/]*$"), "\n")
end
