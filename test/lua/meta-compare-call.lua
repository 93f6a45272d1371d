-- __eq, __lt, __le, __call, __len, __concat and __tostring, with their conversions.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local Box = {}
local function box(v) return setmetatable({ v = v }, Box) end
local function value(x) return type(x) == "table" and x.v or x end
function Box.__eq(a, b) io.write("eq "); return a.v == b.v and 0 or nil end
function Box.__lt(a, b) io.write("lt", value(a), value(b), " "); return value(a) < value(b) and "yes" end
function Box.__le(a, b) io.write("le", value(a), value(b), " "); return value(a) <= value(b) end
function Box.__len(a) return a.v / 2, "dropped" end
function Box.__concat(a, b) return box("(" .. value(a) .. value(b) .. ")") end
function Box.__tostring(a) return "box " .. a.v end
function Box.__call(self, ...) return self.v, select("#", ...), ... end
local one, two = box(1), box(2)
say(one == one, one == box(1), one ~= two, one == 1, { v = 1 } == one, rawequal(one, box(1)))
say(one < two, one > two, one <= 5, 5 >= two, 0 < one, not (one >= two))
say(({ [one] = true })[box(1)], #two, rawlen(two))
say(one .. "a" .. "b", "a" .. "b" .. one, 1 .. one .. 2 .. two, (one .. 1) .. 2)
say(string.format("%s|%8s|%.3s", one, two, one))
say(one()); say(two(nil, nil)); try(one, "through pcall")
local chained = setmetatable({ v = "outer" }, { __call = one })
say(select("#", chained(5)), (select(4, chained(5))))
local holder = { method = two }
say((select(2, holder:method(1))))
local function tail(...) return one(...) end
say(tail("tail"))
Box.__eq, Box.__len = nil, nil
say(one == box(1), #one)
