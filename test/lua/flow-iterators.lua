-- The generic for calls any iterator with its state and control value.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function upto(limit, i) if i < limit then return i + 1, i * i end end
for i, square, none in upto, 3, 0 do say(i, square, none) end
local function falses()
  local n = 0
  return function() n = n + 1; if n <= 2 then return false, n end end
end
for flag, n in falses() do say(flag, n) end
local callable = setmetatable({}, { __call = function(_, state, i) if i < state then return i + 1 end end })
for i in callable, 2, 0 do say("callable", i) end
for k, v in next, { 10, 20 } do say(k, v) end
for k, v in next, { 10, 20, 30 }, 2 do say(k, v) end
local step, list, start = ipairs({ "a", "b" })
say(start, step(list, 0)); say(step(list, 1)); say(step(list, 2))
say(pairs(list) == next, select("#", pairs(list)), step == ipairs({}))
for i, v in ipairs({ 1, false, 3, nil, 5 }) do say(i, v) end
local growing = { 1 }
for i, v in ipairs(growing) do if i < 4 then growing[i + 1] = v * 2 end io.write(v, " ") end
local shrinking = { 1, 2, 3, 4, 5 }
for i, v in ipairs(shrinking) do if v % 2 == 0 then table.remove(shrinking, i) end io.write(v, " ") end
local swapped = { 1, 2, 3 }
for _, v in ipairs(swapped) do swapped = { 7 }; io.write(v, " ") end
for i, v in ipairs(setmetatable({ "own" }, { __index = function(_, i) if i < 4 then return i * 1.5 end end })) do say(i, v) end
for k, v in pairs(setmetatable({ 9 }, { __pairs = function() return upto, 2, 0 end })) do say(k, v) end
for a, b, c, d, e in function(_, done) if not done then return 1, 2, 3, 4, 5, 6 end end do say(a, b, c, d, e) end
