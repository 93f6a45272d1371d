-- Tail calls use no stack through methods, tables, varargs and callable tables.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local DEPTH = 400000
local machine = { steps = 0 }
function machine:red(n) self.steps = self.steps + 1; if n == 0 then return "red", n end return self:green(n - 1) end
function machine:green(n) if n == 0 then return "green" end return self:red(n - 1) end
say(machine:red(DEPTH)); say(machine:red(DEPTH + 1)); say(machine.steps)
local states = {}
for i = 1, 3 do states[i] = function(n) if n == 0 then return i end return states[i % 3 + 1](n - 1) end end
say(states[1](DEPTH))
local function rotate(n, ...) if n == 0 then return ... end local a, b, c = ...; return rotate(n - 1, b, c, a) end
say(rotate(DEPTH, 1, nil, 3.0))
local callable = setmetatable({}, { __call = function(self, n) if n == 0 then return "called" end return self(n - 1) end })
say(callable(DEPTH))
local function sum(n, k) if n == 0 then return k(0) end return sum(n - 1, function(v) return k(v + n) end) end
say(sum(DEPTH, function(v) return v end))
local function swap(n, a, b) if n == 0 then return a, b end return swap(n - 1, b, a) end
say(swap(DEPTH + 1, 1, 2.0))
local function drops(n, extra) if n == 0 then return extra end return drops(n - 1) end
say(drops(0, "kept"), drops(3, "kept"))
local made = {}
local function capture(n) if n == 0 then return end made[n] = function() return n end return capture(n - 1) end
capture(3)
say(made[1](), made[2](), made[3]())
function countdown(n) if n == 2 then countdown = function() return "replaced" end end return countdown(n - 1) end
say(countdown(5))
local function inside(n) for _ = 1, 2 do while true do if n == 0 then return "loops" end return inside(n - 1) end end end
say(inside(DEPTH))
local function failing(n) if n == 0 then return missing(n) end return failing(n - 1) end
try(failing, DEPTH)
