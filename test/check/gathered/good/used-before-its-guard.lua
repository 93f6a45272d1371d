-- Each round, one singer of the band is inspired.
local band = { { name = "DRUM" }, { name = "ALTO", sings = true }, { name = "BASS", sings = true, shy = true } }
local star = ""

local function pick(list)
  if #list > 0 then return list[rnd(#list) + 1] end
end

local function start_round()
  local singers = {}
  for _, member in ipairs(band) do
    if member.sings then singers[#singers + 1] = member end
  end
  local singer, tries = pick(singers), 0
  while singer and singer.shy and tries < 10 do
    singer, tries = pick(singers), tries + 1
  end
  if singer then star = singer.name end
end

function update()
  if btnp(KEY_X) and #band > 1 then table.remove(band) end
  if btnp(KEY_RETURN) then start_round() end
  cls()
  for i, member in ipairs(band) do print(member.name .. (member.name == star and " *" or ""), 2, i) end
end
