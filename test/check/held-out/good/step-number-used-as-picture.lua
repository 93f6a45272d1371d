-- A shop window with two clockwork toys, each with its own order of pictures.
local SHEET = { "(o_o)", "(-_-)", "(o_-)", "(^_^)", "(>_<)" }

local function sequence(text)
  local seq = { pictures = {}, holds = {}, step = 1, waited = 0 }
  for picture, hold in text:gmatch("(%d+)x(%d+)") do
    table.insert(seq.pictures, tonumber(picture))
    table.insert(seq.holds, tonumber(hold))
  end
  return seq
end

local function wind(seq)
  seq.waited = seq.waited + 1
  if seq.waited >= seq.holds[seq.step] then
    seq.waited, seq.step = 0, seq.step % #seq.pictures + 1
  end
end

local toys = {
  { x = 8, motion = sequence("1x50 2x6") },
  { x = 18 },
  { x = 28, motion = sequence("4x30 5x10 4x30 3x15") },
}

function update()
  cls()
  for _, toy in ipairs(toys) do
    local picture, seq = 1, toy.motion
    if seq then
      if not btn(KEY_SPACE) then wind(seq) end
      picture = seq.pictures[seq.step]
    end
    print(SHEET[picture], toy.x, 14)
  end
end
