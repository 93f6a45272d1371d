-- Assigning the chunk's own _ENV moves every function of the chunk.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local real = _ENV
counter = 1
local function bump() counter = counter + 1; return counter end
say(bump())
_ENV = setmetatable({ counter = 100 }, { __index = real })
say(bump(), real.counter, _G.counter)
fresh = "only here"
say(fresh, real.fresh, rawget(_ENV, "fresh"))
local log = {}
_ENV = setmetatable({}, {
  __index = function(_, name) if name == "counter" then log[#log + 1] = "get" end return real[name] end,
  __newindex = function(_, name, value) log[#log + 1] = "set " .. name; real[name] = value end,
})
bump()
function declared() return "declared" end
_ENV = real
say(table.concat(log, ","), counter, declared(), fresh)
local protect = pcall
_ENV = nil
local ok, err = protect(bump)
_ENV = real
say(ok, err)
_G = nil
say(_G, counter, _ENV.counter)
