-- Many values at once, spread over typed parameters and `...`.
local function head(first, ...)
  io.write(first + 0.5, " ", tostring(first * 2), " ", select("#", ...), "\n")
end

local function ten() return 1.0, 2, 3, 4, 5, 6, 7, 8, 9, 10 end
local function relay(...) head(...) end

head(ten())
relay(2.0, 2, 3, 4, 5, 6, 7, 8, 9, 10)
