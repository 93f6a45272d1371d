-- A hopper sends parcels down a chute one at a time.
local hopper = { name = "NUT", count = 12 }
local chute, crate = {}, 0

local function send()
  local parcel = { name = hopper.name, x = 0 }
  parcel.count = "1" -- BUG
  hopper.count = hopper.count - 1
  chute[#chute + 1] = parcel
end

local function receive(parcel)
  if parcel.count > 0 then crate = crate + parcel.count end
end

function update()
  if btnp(KEY_SPACE) and hopper.count > 0 then send() end
  cls()
  for i = #chute, 1, -1 do
    local parcel = chute[i]
    parcel.x = parcel.x + 1
    print("o", parcel.x, 10)
    if parcel.x == 35 then receive(table.remove(chute, i)) end
  end
  print(crate, 36, 10)
end
