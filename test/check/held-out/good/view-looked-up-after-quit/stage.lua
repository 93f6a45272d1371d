local stage = {}
local entries = {}

function stage.add(id, actor) entries[#entries + 1] = { id = id, actor = actor } end

function stage.find(id)
  for _, entry in ipairs(entries) do
    if entry.id == id then return entry.actor end
  end
end

function stage.remove(id)
  for i = #entries, 1, -1 do
    if entries[i].id == id then table.remove(entries, i) end
  end
end

function stage.tick()
  for _, entry in ipairs(entries) do entry.actor:tick() end
end

return stage
