-- Stack plates, and keep the record on disk.
local SCRATCH = 0x1200
local disk = {}

function disk.write(name, bytes)
  if #bytes > 64 then return false, "too long" end
  for i = 1, #bytes do poke(SCRATCH + i - 1, bytes:byte(i)) end
  if not fileout(name, SCRATCH, #bytes) then return false, "disk refused" end
  return true
end

local function keep(name, bytes)
  local ok, why = disk.write(name, bytes)
  assert(ok, "cannot keep " .. name .. ": " .. why) -- BUG
end

local plates, record, note = 0, 0, ""

function update()
  if btnp(KEY_SPACE) then
    plates = plates + 1
    if rnd(25) < plates - 4 then plates = 0 end
    record, note = max(record, plates), ""
  end
  if btnp(KEY_S) then
    keep("plates.sav", tostring(record))
    note = "KEPT"
  end
  cls()
  print("RECORD " .. record .. " " .. note, 1, 1)
  for i = 1, plates do print("\\___/", 17, 29 - i) end
end
