-- package.loaded and package.preload steer require.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local first = require("modules.counter")
say(package.loaded["modules.counter"] == first, package.loaded["modules.silent"])
first.add(5)
package.loaded["modules.counter"] = nil
local second = require("modules.counter")
say(first == second, first.count, second.add(1), first.add(1), counter_loads)
package.loaded["modules.silent"] = "stand-in"
say(require("modules.silent"), silent_loads)
package.preload["modules.several"] = function(...) say("preload", ...); return { from = "preload" } end
say(require("modules.several").from, require("modules.several").from, several_runs)
local function fetch(name) return require(name) end
package.preload.virtual = function() end
say(fetch("virtual")); say(fetch("virtual")); say(package.loaded.virtual)
package.preload.own = function(name) package.loaded[name] = "stored by the loader" end
say((fetch("own")))
package.preload.broken = function() error("no luck") end
try(fetch, "broken")
say(package.loaded.broken)
say(package.loaded.string == string, package.loaded._G == _G, package.loaded.package == package, type(package.path))
try(function() require() end)
try(function() require({}) end)
