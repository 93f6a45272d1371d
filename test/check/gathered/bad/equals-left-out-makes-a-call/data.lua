local data = {}

data.IDEAL = 25

data.JUDGES = {
  { name = "THE VICAR", likes = "SPONGE" },
  { name = "MRS OAKES", likes = "SCONES" },
}

data.VERDICTS{ -- BUG
  "SOGGY",
  "FIRST PRIZE",
  "BURNT",
}

return data
