-- Data chunks, whose text the build cannot know.
local function hidden(text) return os.time() > 0 and text:reverse():rep(os.time() > 0 and 1 or 2):reverse() end
local function show(value, seen)
  if math.type(value) == "float" then return value ~= value and "nan" or ("%a"):format(value) end
  if type(value) ~= "table" then return ("%q"):format(value) end
  if seen[value] then return "@" .. seen[value] end
  seen.count = seen.count + 1
  seen[value] = seen.count
  local keys = {}
  for key in pairs(value) do keys[#keys + 1] = key end
  local function rank(key) return type(key) == "table" and "table" or type(key) .. tostring(key) end
  table.sort(keys, function(a, b) return rank(a) < rank(b) end)
  for i, key in ipairs(keys) do keys[i] = show(key, seen) .. "=" .. show(value[key], seen) end
  return "{" .. table.concat(keys, ",") .. "}"
end
local function try(text, ...)
  local chunk, problem = load(hidden(text), ...)
  if not chunk then return io.write("nil ", problem, "\n") end
  local results = table.pack(pcall(chunk))
  if not results[1] then return io.write("raises ", results[2]:match "%a[^:]*$", "\n") end
  for i = 2, results.n do io.write(show(results[i], { count = 0 }), " ") end
  io.write("(", results.n - 1, ")\n")
end

try ""
try "return"
try "return nil, true, false;"
try "return 1, -2, 3.0, -0.0, .5, 1e3, 0x10, 0xA.8p-1, 0xe, - -1, 9007199254740993, 0x8000000000000000, 1e9999"
try "return 1/0, -1/0, 0/0, (0/0), -(1/0), math.huge, -math.huge, math.mininteger, 4/2"
try [==[return "a\tb\65\x41\u{48}\u{F1}\u{20AC}\u{7FFFFFFF}\z
    c\
d\0", 'it\'s', "", '"', [[
long]], [=[]]]=]]==]
local bytes = {}
for code = 0, 255 do bytes[#bytes + 1] = string.char(code) end
io.write(tostring(load(hidden(("return %q"):format(table.concat(bytes))))() == table.concat(bytes)), "\n")
try "-- a save\nreturn { --[[ first ]] 1, 2; n = 3, ['a b'] = {}, [2.0] = 0, [true] = 1.5, [ [[k]] ] = 1, } --[==[ end ]==] --"
try "return { 1, nil, 3, __proto__ = 1, constructor = 2, ['$meta'] = 3, ['0'] = 4, math = 5 }"
try "do local _ = { a = {}, b = nil }; local __ = {}; _.b = _.a; _.a[1] = _; __[1] = {}; _[__[1]] = 7; return _; end"
try "local _={}\n_[1]={x=1}\n_[0]={_[1],_[1]}\n_[1].up=_[0]\nreturn _[0]"
try "local a, b, c = 1, 2 local d a, b = b, a do local a = 5 end return a, b, c, d"
try "return { [nil] = 1 }"

-- What is not Lua gives nil and a message.
for _, text in ipairs { "return {", "return { 1 2 }", "{ 1 }", "return do local _ = 1 end", "return 1 2", "x y", "return 1\n,," } do
  try(text)
end
for _, text in ipairs { "return { a = 1, nam", "return { 'cut", "return '\\q'", "return 3y", "--[[ open", "garbage", "\0\1\2" } do
  io.write(tostring(load(hidden(text))), " ")
end
io.write(tostring(load(hidden("return " .. ("{"):rep(300) .. ("}"):rep(300)))), "\n")
try("x y", "=save")
try("x y", "@" .. ("long/"):rep(20))
try(("x"):rep(100) .. " y")
try("return 1", "save", "b")
try("\27Lua", "save", "t")
try("return 1", "save", "t", {})

-- Each call makes new tables, and they are tables like any other.
local chunk = load(hidden "return { hp = 2.0, bag = { 'key' } }")
local one, two = chunk(), chunk()
one.hp = one.hp * 2
table.insert(one.bag, "lamp")
local state = setmetatable(two, { __index = { level = 1 } })
io.write(one.hp, " ", #one.bag, " ", state.hp, " ", #state.bag, " ", state.level, "\n")
local scores = load(hidden "return { 1.0, 2 }")() or { 0.5 }
scores[#scores + 1] = 3.0
for _, score in ipairs(scores) do io.write(score, " ") end

local pieces = { hidden "return {", "1, ", 2, "}" }
io.write(#load(function() return table.remove(pieces, 1) end)(), "\n")
io.write(select("#", load(function() return {} end)), " ", tostring(load(error)), "\n")

local name = "load-data.tmp"
for level = 1, 2 do
  local file = assert(io.open(name, "w"))
  file:write("#!save\nreturn { level = ", level, " }, 'more'")
  file:close()
  local save, more = dofile(name)
  io.write(save.level, " ", more, " ", loadfile(name, "t", {})().level, "\n")
end
io.open(name, "w"):write("return {"):close()
io.write(select(2, pcall(dofile, name)), "\n")
os.remove(name)
io.write(select(2, loadfile(name)), "\n")

-- Short fields are read in one step, and must agree with the longer ways to write them.
for _, text in ipairs({
  '{a=1,b=-0,c=-0.0,d=2.0,e="x y",f=true,g=false,7,-1.25,"",true }',
  '{ a = 1 , b =2,\n c= 123456789012345, d=1234567890123456789012, e=1e2, f="a\\"b"; 0x10,}',
  '{["a"]=1,[0]="z",[2] = 2.0,["end"]=true,["a b"]=4,[-1]=5,9}', "{[1]=1,x=math.pi", "{nil=1}", "{a=1 b=2}", "{1,,2}", "{a=1,a=2,[1]=5,6}", "{a=1.}", "{a=1", "{1/2, a=3/4}",
}) do
  local chunk = load("return " .. text, "=save", "t", {})
  local parts = {}
  for key, value in pairs(chunk and chunk() or {}) do parts[#parts + 1] = key .. "=" .. tostring(value) end
  table.sort(parts)
  io.write(table.concat(parts, " "), "\n")
end
