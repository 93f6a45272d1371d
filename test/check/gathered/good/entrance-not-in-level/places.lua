return {
  lane = { title = "THE LANE", doors = { main = { x = 3 } }, exit = { to = "mill", door = "main" } },
  mill = { title = "THE MILL", doors = { main = { x = 1 }, back = { x = 30 } }, exit = { to = "loft", door = "main" } },
  loft = { title = "THE LOFT", doors = { ladder = { x = 12 } }, exit = { to = "lane", door = "main" } },
}
