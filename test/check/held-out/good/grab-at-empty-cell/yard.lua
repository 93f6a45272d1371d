local yard = { cells = {} }

yard.cells[1] = { look = "I" }
yard.cells[6] = { look = "#", liftable = true }
yard.cells[9] = { look = "#", liftable = true }
yard.cells[14] = { look = "I" }

function yard.ahead(who) return yard.cells[who.x + who.facing] end

function yard.take(x)
  local thing = yard.cells[x]
  yard.cells[x] = nil
  return thing
end

return yard
