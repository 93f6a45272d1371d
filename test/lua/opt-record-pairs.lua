-- Trap: a record is also walked, copied, measured and indexed by a computed name.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function listed(t)
  local parts = {}
  for k, v in pairs(t) do parts[#parts + 1] = k .. "=" .. tostring(v) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end
local function unit(hp, target) return { hp = hp, speed = 1.0, target = target, asleep = false } end
local orc, elf = unit(3), unit(5, "orc")
say(listed(orc), listed(elf), #orc, orc[1])
orc.loot, elf.target = 7, nil
say(listed(orc), listed(elf), elf.loot)
local function merge(into, from) for k, v in pairs(from) do into[k] = v end return into end
local function hurt(u) u.hp = u.hp - 1; return u.hp end
say(hurt(orc), hurt(merge(orc, { hp = 9.0 })), hurt(merge({}, elf)), elf.hp)
for _, stat in ipairs({ "hp", "speed" }) do elf[stat] = elf[stat] * 2 end
say(elf.hp, elf.speed)
local function deep_copy(v)
  if type(v) ~= "table" then return v end
  local copy = {}
  for k, item in pairs(v) do copy[k] = deep_copy(item) end
  return copy
end
local save = { pos = { x = 1, y = 2.0 }, bag = { "key", "map" } }
local restored = deep_copy(save)
restored.pos.x = restored.pos.x + 1
say(listed(save.pos), listed(restored.pos), #restored.bag)
local pending = { job = 1 }
pending.job = nil
say(next(pending), listed(pending))
rawset(elf, "hp", "12")
say(hurt(elf), rawget(elf, "target"), rawlen(elf))
