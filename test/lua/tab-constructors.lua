-- Constructors evaluate in order, and only the last item expands.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function three() return 1, 2, 3 end
local function none() end
local function show(t, n) say(table.unpack(t, 1, n or #t)) end
show({ three() }); show({ three(), three() }); show({ (three()) }); show({ three(), 9 })
show({ three(), x = 1 }); show({ x = 1, three() }); show({ none() }); show({ none(), 5 }, 2)
show({ 7, none() }); show({ three(); three(); }); show({ nil, nil, 3 }, 3)
show({ [1] = "keyed", "listed" }); show({ "listed", [1] = "keyed" }); show({ "a", [2] = "b", [3] = "c" })
show({ [3] = "c", [2] = "b", [1] = "a" }); show({ [2] = "keyed", three() })
say(({ x = 1, x = 2 }).x, ({ x = 1, ["x"] = nil }).x, next({ x = nil }))
local n = 0
local function tick() n = n + 1; return n end
local mixed = { tick(), b = tick(), [tick()] = tick(), a = tick(), tick() }
say(mixed[1], mixed[2], mixed[3], mixed.a, mixed.b)
local function gather(...) return { ... }, { ..., "end" }, { n = select("#", ...), 0, ... } end
local all, first, counted = gather("p", "q")
show(all); show(first); show(counted); say(counted.n)
all, first, counted = gather()
show(all); show(first, 2); say(counted.n, #counted)
local old = { v = 1 }
old = { v = old.v + 1, previous = old }
say(old.v, old.previous.v)
local function fresh() return { 0, { 0 } } end
local one, two = fresh(), fresh()
one[1], one[2][1] = 1, 1
say(two[1], two[2][1], one == two)
