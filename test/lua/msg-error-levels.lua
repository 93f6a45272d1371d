-- error adds the position of the level asked for, and only to strings.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function raise(level) error("boom", level) end
local function middle(level) raise(level) end
local function outer(level)
  middle(level)
end
for level = 0, 4 do try(outer, level) end
try(outer)
try(outer, 50)
try(error, "direct")
try(error, "direct", 2)
try(error)
try(function() error(nil) end)
try(function() error(42) end)
try(function() error(false, 2) end)
say(select(2, pcall(function() error({ code = 7 }) end)).code)
local function tail() return raise(2) end
try(function()
  tail()
end)
try(function() return error("tail position") end)
local strict = setmetatable({}, {
  __index = function(_, key) error("no field " .. key, 2) end,
  __newindex = function(_, key) error("read only " .. key, 2) end,
  __add = function() error("no sum", 2) end,
  __call = function() error("no call", 2) end,
})
try(function() local v = strict.hp; return v end)
try(function() strict.hp = 1 end)
try(function() local v = strict + 1; return v end)
try(function() strict() end)
try(function() local _, e = pcall(raise, 1); error(e) end)
try(function() local _, e = pcall(raise, 1); error(e, 0) end)
try(function() assert(false) end)
try(function() assert(nil, "as it is") end)
try(function() assert(false, 1, 2) end)
try(function() assert() end)
try(function() return assert(1, "two", nil) end)
