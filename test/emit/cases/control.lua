local function gcd(a, b)
  if b == 0 then return a end
  return gcd(b, a % b)
end

local function wait(frames)
  for _ = 1, frames do coroutine.yield() end
end

local blink = coroutine.wrap(function()
  for i = 1, 10 do
    if gcd(i, 6) > 1 then goto continue end
    border(i)
    wait(30)
    ::continue::
  end
end)

function update() blink() end
