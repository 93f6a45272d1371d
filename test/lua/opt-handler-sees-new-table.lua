-- A metamethod that runs while a global table is being filled sees the later fields as nil.
local function peek_at_hero()
  io.write(tostring(hero.x), " ", tostring(hero.y), " ", tostring(hero.speed), "\n")
  return 7
end
local spy = setmetatable({}, { __index = peek_at_hero, __add = peek_at_hero, __unm = peek_at_hero })

for round = 1, 2 do
  hero = {}
  hero.x = spy.start
  hero.y = spy + round
  hero.speed = 0.5 * -spy
  io.write(hero.x + hero.y + hero.speed, "\n")
end
