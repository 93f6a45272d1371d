-- __index and __newindex run only for absent keys, and chain through tables.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local base = { colour = "red", [1] = "first", off = true }
local middle = setmetatable({ size = 2 }, { __index = base })
local top = setmetatable({ off = false }, { __index = middle })
say(top.colour, top.size, top[1], top.off, top.none, rawget(top, "size"), #top, (next(top)))
top.colour = "blue"
say(top.colour, base.colour)
top.colour, top.off, base.colour = nil, nil, "green"
say(top.colour, top.off)
local watched = setmetatable({ known = 1, "one" }, {
  __index = function(_, k) say("get", k); return 0, "dropped" end,
  __newindex = function(t, k, v) say("set", k, v); rawset(t, k, v) end,
})
watched.known, watched[1] = 2, "uno"
watched.fresh = watched.fresh + 1
watched.fresh = watched.fresh + 1
watched.known = nil
watched.known = 3
watched[2] = nil
watched[2.0] = watched[nil]
say(watched[1.5], watched[3])
local sink = {}
local front = setmetatable({}, { __newindex = setmetatable({ kept = 0 }, { __newindex = sink }) })
front.a, front.kept = 1, 2
say(front.a, sink.a, sink.kept)
local inner = setmetatable({}, { __index = function(t) return t end })
say(setmetatable({}, { __index = inner }).any == inner)
local function tree() return setmetatable({}, { __index = function(t, k) t[k] = tree(); return t[k] end }) end
local root = tree()
root.a.b[3].c = "deep"
say(root.a.b[3].c, setmetatable({}, { __index = "text" }).len == string.len)
local inherited = setmetatable({}, setmetatable({}, { __index = { __index = base } }))
say(inherited.colour)
