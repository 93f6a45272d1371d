local EFFECTS = { tick = "o5l0c", done = "o4l1ceg" }

function playEffect(name)
  play(EFFECTS[name])
end
