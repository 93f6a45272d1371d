-- Varargs keep their count, nils included, and are cut everywhere but at the end of a list.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function count(...) return select("#", ...) end
local function pass(...) return ... end
say(count(), count(nil), count(nil, nil), count(pass()), count((pass())), count(pass(), pass()), count(pass(1, 2), pass(1, 2)))
say(select(-1, 1, 2, 3), select(2, "a", "b", "c")); say(select(4, 1, 2, 3)); say(select(-3, 1, 2, 3)); say(select("2", "a", "b"))
local function split(first, second, ...) local third, fourth = ...; return first, second, third, fourth, count(...) end
say(split()); say(split(1, 2, 3)); say(split(pass(1, 2, 3, 4, 5)))
local function reverse(first, ...)
  if count(...) == 0 then return first end
  local rest = table.pack(reverse(...))
  rest[rest.n + 1] = first
  return table.unpack(rest, 1, rest.n + 1)
end
say(reverse(1, nil, 3.0, "four"))
local function map(f, ...) if count(...) > 0 then return f((...)), map(f, select(2, ...)) end end
say(map(math.type, 1, 1.0, "1"))
local function bind(f, ...)
  local bound = table.pack(...)
  return function(...) return f(table.unpack(bound, 1, bound.n), ...) end
end
say(bind(count, 1, 2, 3)(4, 5), bind(count)())
local function twice(...) local t = { ... }; t[1] = "changed"; return ..., ... end
say(twice("a", "b"))
local function operators(...) return ... + 1, -..., ... and "set", #{ ... }, (...) end
say(operators(4, 5))
local object = { name = "self" }
function object:method(...) return self.name, count(...) end
say(object:method(object:method())); say(object.method(pass(object, 1)))
local function surplus(a) return a end
say(surplus(1, io.write("evaluated ") and 2))
