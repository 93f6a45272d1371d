-- Metamethods and iterators may yield.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local yield = coroutine.yield
local mt = {}
for event in ("add sub mul div mod pow idiv band bor bxor shl shr unm bnot concat len lt le eq index call"):gmatch("%a+") do
  mt["__" .. event] = function() return (yield(event)) end
end
function mt.__newindex(t, k, v) rawset(t, k, v + yield("newindex")) end
local a, b = setmetatable({}, mt), setmetatable({}, mt)
local function drive(body)
  local co, turn = coroutine.create(body), 0
  local result = table.pack(coroutine.resume(co))
  while coroutine.status(co) == "suspended" do
    io.write(result[2], " ")
    turn = turn + 1
    result = table.pack(coroutine.resume(co, turn))
  end
  say(table.unpack(result, 1, result.n))
end
drive(function() return a + 1, 1 - a, a * a, a / 2, a % 2, a ^ 2, a // 2 end)
drive(function() return a & 1, a | 1, a ~ 1, a << 1, a >> 1, -a, ~a, #a end)
drive(function() return "x" .. "y" .. a .. "z" .. b end)
drive(function() return a < b, a >= b, a == b, a ~= b end)
drive(function() if a > 1 and a.x == 2 then return a[1] + a(), "then" end end)
drive(function() a.hp = 10; a[1] = a.mp; return a.hp, a[1] end)
drive(function()
  local sum = 0
  for i, v in function(_, i) if i < 3 then return i + 1, yield("step") end end, nil, 0 do sum = sum + i * v end
  return sum
end)
drive(function()
  for k, v in pairs(setmetatable({}, { __pairs = function() return next, { yield("pairs") } end })) do return k, v end
end)
drive(function() return setmetatable({}, { __index = b }).inherited end)
