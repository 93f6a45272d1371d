-- A local or a parameter called _ENV takes the free names in its scope.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
level = "outer"
do
  local _ENV = { level = "inner" }
  score = 5
  function bump() score = score + 1; return score end
  say(level, bump(), bump(), math, _ENV.score)
end
say(level, score, bump)
local function within(_ENV) hits = (hits or 0) + 1; return name end
local a, b = { name = "a" }, { name = "b", hits = 0.5 }
say(within(a), within(a), within(b), a.hits, b.hits, hits)
try(within)
local function sandbox()
  local _ENV = setmetatable({}, { __index = _G })
  level = string.upper(level)
  return _ENV
end
say(sandbox().level, level)
do
  local _ENV = { x = 1 }
  local function read() return x end
  say(read())
  _ENV = { x = 2.0 }
  say(read())
  try(function() return y.z end)
  try(function() missing() end)
end
for _, _ENV in ipairs({ { w = 2, h = 3 }, { w = 1.5, h = 2 } }) do say(w * h) end
say(_ENV == _G, _ENV.level, _ENV["lev" .. "el"])
