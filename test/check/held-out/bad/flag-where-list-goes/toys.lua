return {
  {
    name = "BALL",
    parts = { "( )" },
  },
  {
    name = "BOAT",
    parts = { " |>", "\\_/" },
    takes_paint = { false, true },
  },
  {
    name = "SOLDIER",
    parts = { " o ", "/#\\", "/ \\" },
    takes_paint = { false, true, false },
  },
  {
    name = "KITE",
    parts = { "<+>" },
    takes_paint = true, -- BUG
  },
}
