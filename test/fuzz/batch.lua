-- Runs the programs on stdin, each after a line with its length, and writes their outputs in the same form.
local NAME = ...
for size in io.lines(nil, "n") do
  local source = io.read(1) and io.read(size)
  local globals = {}
  for name, value in pairs(_G) do globals[name] = value end
  local output <close> = io.tmpfile()
  globals._G = globals
  globals.io = { write = function(...) output:write(...) end }
  local chunk, problem = load(source, "@" .. NAME, "t", globals)
  local ok = chunk ~= nil
  if ok then ok, problem = pcall(chunk) end
  if not ok then output:write("\nuncaught: ", tostring(problem)) end
  output:seek("set")
  local text = output:read("a")
  io.write(#text, "\n", text)
end
