-- Integers that may pass 2^53 are checked; floats, counters and 32-bit hashes are not.
local function hash(text)
  local h = 0x811C9DC5
  for i = 1, #text do
    h = (h ~ text:byte(i)) * 0x01000193 & 0xFFFFFFFF
  end
  return h
end

local function factorial(n)
  local product = 1
  for i = 2, n do product = product * i end
  return product
end

local function length(x, y)
  return math.sqrt(x * x + y * y)
end

io.write(hash("asciic"), " ", factorial(25), " ", length(1.5, 2.0), "\n")
