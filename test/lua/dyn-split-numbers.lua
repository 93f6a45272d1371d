-- Arithmetic whose results go into more arithmetic keeps each subtype, sign, error and order of metamethods.
local log = {}
local Loud = {}
for _, event in ipairs({ "add", "sub", "mul", "div", "unm", "pow" }) do
  Loud["__" .. event] = function(a, b)
    log[#log + 1] = event
    local gives = rawget(type(a) == "table" and a or b, "gives")
    if gives == "itself" then return type(a) == "table" and a or b end
    return gives
  end
end
Loud.__lt = function() return true end

local values = {
  0, 1, -1, 3, 0.0, -0.0, 2.0, 0.5, -1.5, 1 << 31, 1 << 52, (1 << 53) - 1, 1 << 53, math.maxinteger, math.mininteger,
  2.0 ^ 53, 1e308, math.huge, 0 / 0, "4", "2.0", "x", true, false,
  setmetatable({ gives = "itself" }, Loud), setmetatable({ gives = true }, Loud), setmetatable({ gives = false }, Loud),
  setmetatable({}, Loud), setmetatable({ gives = 2.0 }, Loud),
}

local function shown(value)
  if type(value) == "table" then return "table" end
  if value ~= value then return "nan" end
  return math.type(value) == "float" and string.format("%a", value) or tostring(value)
end

local cases = {
  function(a, b) return (a - b) * b + a end,
  function(a, b) return (a * b) * 1.5 end,
  function(a, b) return -(a * b) / 2 end,
  function(a, b) return (a + b) ^ 2 - a end,
  function(a, b) return a * b < a + b, a - b >= 0.5 end,
  function(a, b)
    local d = a - b
    local e = d * d
    if e > 100 then return e end
    return d * 0, -d, d
  end,
  function(a, b)
    local sum = a
    for _ = 1, 3 do sum = sum * b + sum end
    return sum
  end,
  function(a, b)
    local kept
    if a ~= b then kept = a * b end
    local copy = kept
    copy = copy - b
    return copy + kept, kept * 2
  end,
  function(a, b)
    local product = a * b
    if product then return product * product end
    return product
  end,
  function(a, b)
    local x = a + b
    do
      local x = x * b
      b = x - a
    end
    local function later() return x end
    x = x * b
    return later()
  end,
}

for number, case in ipairs(cases) do
  local hash, failures = 0, 0
  for i, a in ipairs(values) do
    local row = {}
    for _, b in ipairs(values) do
      log = {}
      local results = table.pack(pcall(case, a, b))
      if not results[1] then failures = failures + 1 end
      for at = 2, results.n do row[#row + 1] = shown(results[at]) end
      row[#row + 1] = table.concat(log, ">")
    end
    local text = table.concat(row, " ")
    for at = 1, #text do hash = (hash * 31 + text:byte(at)) % 1000000007 end
    if i == 3 then io.write(text:sub(1, 150), "\n") end
  end
  io.write(number, " ", hash, " ", failures, "\n")
end
