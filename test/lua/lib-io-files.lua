-- Files are written, read in every format, appended to and removed.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local NAME = "lib-io-files.tmp"
local file = assert(io.open(NAME, "w"))
say(io.type(file), io.type(NAME), file:write("first\n", 42, " ", 1.5, " 0x10\n") == file)
file:write("\n", "bytes \0\255\r\n"):write("last")
say(file:close(), io.type(file), tostring(file))
try(function() file:read() end)
file = assert(io.open(NAME))
say(file:read()); say(file:read("n", "n", "n")); say(#file:read("L"), file:read("l") == "")
say(file:read(5), file:read(0) == "", file:read(3):byte(1, -1))
say(file:seek(), #file:read("a"), file:read("a") == "", file:read(), file:read(0))
say(file:seek("set", 2), file:read(3), file:seek("cur", -1), file:seek("end"))
file:close()
do local appended <close> = io.open(NAME, "a"); appended:write(" line\n"); file = appended end
say(io.type(file))
for line in io.lines(NAME) do io.write(#line, " ") end
for a, b in io.lines(NAME, 1, "l") do say(a, b); break end
file = assert(io.open(NAME, "r+"))
file:write("FI"); file:seek("set")
for line in file:lines() do say(line); break end
file:close()
say(os.remove(NAME)); say(io.open(NAME)); say(os.remove(NAME))
try(function() io.lines(NAME) end)
try(function() io.open(NAME, "x") end)
io.write("chained "):write(1, "\n")
io.stdout:write("through stdout\n")
