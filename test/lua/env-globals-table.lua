-- _G is the table that holds the globals.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
lives = 3
local function lose() lives = lives - 1; return lives end
say(lose(), _G.lives, _G["lives"], _G._G == _G, _VERSION)
_G.lives = 10.0
say(lose())
for i = 1, 3 do _G["slot" .. i] = i * i end
say(slot1, slot2, slot3, slot4)
function state_title() return "title" end
function state_play() return "play" end
for _, name in ipairs({ "title", "play", "over" }) do say((_G["state_" .. name] or lose)()) end
local found = {}
for name, value in pairs(_G) do
  if name:find("^slot") then found[#found + 1] = name .. "=" .. value end
end
table.sort(found)
say(table.concat(found, " "))
rawset(_G, "lives", nil)
try(lose)
say(_G["str" .. "ing"]["up" .. "per"]("computed"), _G.math.pi == math.pi)
setmetatable(_G, {
  __index = function(_, name) error("undeclared " .. name, 2) end,
  __newindex = function(t, name, value) say("declaring", name); rawset(t, name, value) end,
})
try(function() return typo end)
later = 1
later = later + 1
say(later, rawget(_G, "typo"))
setmetatable(_G, nil)
say(typo)
