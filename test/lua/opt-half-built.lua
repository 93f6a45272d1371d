-- An error leaves a table with only its first fields.
local function configure(source)
  settings = {}
  settings.version = 1
  settings.level = source.level + 1
  settings.volume = 2.5
end

configure({ level = 1 })
io.write(tostring(pcall(configure, nil)), "\n")
io.write(settings.version, " ", tostring(settings.level), " ", tostring(settings.volume), "\n")

-- Keys that are spelled like their values.
local literals = { ["true"] = true, ["false"] = false, undefined = nil }
io.write(tostring(literals["true"]), " ", tostring(literals["false"]), "\n")
