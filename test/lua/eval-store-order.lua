-- A store reads a local key last, and finds a nil table only after its key and value have run.
local function say(...) io.write(table.concat({ ... }, " "), "\n") end
do
  local name = "x"
  local function rename() name = "y"; return 1 end
  local map = { [name] = rename() }
  for key in pairs(map) do say("map", key) end
  name = "x"
  local object = { [name] = rename(), z = 2 }
  say("object", tostring(object.x), tostring(object.y))
end
do
  local at = 1
  local function step() at = at + 1; return "v" end
  local list = { [at] = step(), [at] = step() }
  for i = 1, 3 do say("list", i, tostring(list[i])) end
end
do
  local seen
  if #tostring(1) > 5 then seen = {} end
  local function key() say("key"); return "k" .. tostring(1) end
  local function value() say("value"); return 1 end
  say(select(2, pcall(function() seen[key()] = value() end)))
end
do
  local stack = { 1, 2, 3 }
  local function pop() return table.remove(stack) end
  stack[#stack + 1] = pop() + pop()
  say(tostring(stack[2]), tostring(stack[3]), tostring(stack[4]))
  local sum = 0
  for _, item in ipairs(stack) do sum = sum + item end
  say(sum, select(2, pcall(function() for i = 1, 4 do sum = sum + stack[i] end end)))
  stack[2], stack[3] = 7, 8
  say(#stack, table.concat(stack, ","))
end
do
  local stack = { 1, 2, 3 }
  local function pop() local top = stack[#stack]; stack[#stack] = nil; return top end
  stack[#stack + 1] = pop() + pop()
  local count = 0
  for _ in ipairs(stack) do count = count + 1 end
  for _ in pairs(stack) do count = count + 10 end
  say(count, tostring(stack[2]), stack[4])
end
