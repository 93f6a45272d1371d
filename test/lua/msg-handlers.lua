-- xpcall hands the error to its handler before the stack unwinds.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function tag(err) return "<" .. tostring(err) .. ">" end
say(xpcall(function(a, b) return a + b, nil end, tag, 1, 2))
say(xpcall(function(a, b) return a + b end, tag, 1))
say(xpcall(error, tag))
say(xpcall(error, function() end, "dropped"))
say(xpcall(error, function(err) return err, "extra" end, "one result"))
say(xpcall(nil, tag))
say(xpcall(function() return pcall(error, "inner") end, tag))
say(xpcall(function() local _, e = xpcall(error, string.upper, "deep"); error(e, 0) end, tag))
say(xpcall(function()
  local guard <close> = setmetatable({}, { __close = function(_, err) say("closing", err) end })
  error("first", 0)
end, function(err) say("handling", err); return err .. "!" end))
local calls = 0
say(xpcall(error, function(err)
  calls = calls + 1
  if calls == 1 then error("from the handler", 0) end
  return err
end, "original"))
local fault = setmetatable({ code = 3 }, { __tostring = function(e) return "fault " .. e.code end })
say(xpcall(error, tag, fault))
say(select(2, pcall(error, fault)) == fault)
say(xpcall(function() return coroutine.resume(coroutine.create(error), "not handled") end, tag))
say(pcall(pcall, pcall, error, "nested"))
say(select("#", pcall(function() end)), select("#", pcall(error)))
