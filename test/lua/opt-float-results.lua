-- Trap: subtypes survive results, varargs, yields and errors.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function average(list)
  if #list == 0 then return 0 end
  local sum = 0
  for _, v in ipairs(list) do sum = sum + v end
  return sum / #list
end
say(average({}), average({ 2, 4 }))
local function both() return 1, 1.0 end
local function swapped() local a, b = both(); return b, a end
local function forwarded() return swapped() end
say(both()); say(forwarded()); say((forwarded()), select(2, forwarded())); say(table.concat({ both() }, " "))
local function total(...) local sum = 0; for _, v in ipairs({ ... }) do sum = sum + v end return sum end
say(total(), total(1, 2), total(1, 2.0), total(both()))
local function first(...) local v = ...; return v end
local width = 8 / 2
say(first(width), first(4), table.pack(width)[1], (select(-1, 1, width)), assert(width))
say(pcall(function() return width end)); say(pcall(error, width))
local co = coroutine.wrap(function(x) local y = coroutine.yield(x * 2.0); return y + 1 end)
say(co(1), co(width))
local function sign(x) return x > 0 and 1 or x < 0 and -1.0 or 0 end
say(sign(2), sign(-2), sign(0))
local function maybe(flag) if flag then return 2.0 end end
say(maybe(true), maybe(false), maybe(true) or 2, maybe(false) or 2)
local half = setmetatable({}, { __len = function() return 2.0 end, __index = function() return 3.0 end, __call = function() return width end })
say(#half, half.x, half())
