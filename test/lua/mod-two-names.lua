-- A file that is required under two names runs twice.
local first = require("modules.twin")
local second = require("modules/twin")
io.write(tostring(first == second), " ", first:relay(3, second), " ", first:relay(4, second), "\n")
