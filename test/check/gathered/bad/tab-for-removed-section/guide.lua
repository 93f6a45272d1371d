local sections = {
  birds = { entries = { { name = "WREN" }, { name = "JAY" }, { name = "HERON" } } },
  trees = { entries = { { name = "ALDER" }, { name = "YEW" } } },
  fungi = { entries = { { name = "MOREL" }, { name = "INKCAP" } } },
}

local guide = {}

function guide.entries(section)
  return sections[section].entries
end

return guide
