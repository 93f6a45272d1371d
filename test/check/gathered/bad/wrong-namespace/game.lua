-- A bout takes turns in the order that its plan gives, or in a ring.
require("engine")

local bout = engine.Bout({ order = engine.orders.Ring(2) })

function update()
  if btnp(KEY_N) then bout = engine.Bout({}) end
  if btnp(KEY_SPACE) then bout.order:advance() end
  cls()
  print("TURN OF " .. bout.order.turn, 1, 1)
end
