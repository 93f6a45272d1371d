-- What the dungeon holds: its glyphs, its races of monster and its items.

local art = require("lib.art")

local things = {}

-- Each picture replaces a glyph whose own shape is a fair stand-in, for those who turn the pictures off.
local GLYPHS = {
  hero = 64, wall = 207, floor = 144, stairs = 245, mummy = 191, bat = 198,
  flask = 175, scroll = 166, sword = 204, shield = 202, gold = 227, fire = 238,
}
things.GLYPHS = GLYPHS

function things.define_glyphs()
  art.define({ GLYPHS.hero, GLYPHS.wall, GLYPHS.stairs, GLYPHS.mummy, GLYPHS.bat }, [[
    ..###..# ###.#### ##...... ..####.. ........
    ..#.#..# ###.#### ##...... ..#.#.#. #..#.#.#
    ..###..# ###.#### ##.##... ..####.. ##.###.#
    ######## ........ ##.##... .####### ########
    #####..# #######. ##.##.## ..##.... ########
    .####... #######. ##.##.## ..####.. #.####.#
    ..#.#... #######. ##.##.## ..#..#.. ...##...
    .##.##.. ........ ........ .##..##. ........
  ]])
  art.define({ GLYPHS.flask, GLYPHS.scroll, GLYPHS.sword, GLYPHS.shield, GLYPHS.gold, GLYPHS.fire }, [[
    ..####.. .######. ......## .######. ........ ...#....
    ...##... ##....#. .....### .##..##. ...###.. ...##.#.
    ...##... .#.##.#. ....###. .#....#. ...###.. .#.###..
    ..#..#.. .#....#. .#.###.. .##..##. ........ .######.
    .#....#. .#.##.#. ..###... .##..##. .###.### ###..###
    .######. .#....## ..##.... ..####.. .###.### ##....##
    ..####.. .######. .#..#... ...##... ........ .##..##.
    ........ ........ #....... ........ ........ ..####..
  ]])
end

-- Each number is { at depth 1, more for each level below }. `pace` is frames between moves,
-- and `flutter` the chance in 100 that a move is random.
local RACES = {
  {
    name = "bat", color = COLOR_LIGHT_MAGENTA, pace = 9, flutter = 40,
    health = { 3, 2 }, damage = { 1, 1 }, experience = { 2, 1 },
  },
  {
    name = "mummy", color = COLOR_WHITE, pace = 22, flutter = 0,
    health = { 9, 4 }, damage = { 4, 2 }, experience = { 5, 3 },
  },
}

function things.new_monster(x, y, depth)
  local race = RACES[rnd(#RACES) + 1]
  local function at_depth(stat) return stat[1] + stat[2] * (depth - 1) end
  return {
    race = race, x = x, y = y, wait = race.pace, flash = 0,
    health = at_depth(race.health), damage = at_depth(race.damage), experience = at_depth(race.experience),
  }
end

-- `chance` is the share, in 100, of all drops. `use` returns a message, and whether the item is spent.
things.ITEMS = {
  {
    name = "healing potion", glyph = GLYPHS.flask, color = COLOR_LIGHT_RED, chance = 28,
    use = function(hero)
      if hero.health == hero.max_health then return "You are not hurt.", false end
      hero.health = min(hero.health + hero.max_health * 2 // 3, hero.max_health)
      return "Your wounds close.", true
    end,
  },
  {
    name = "mana potion", glyph = GLYPHS.flask, color = COLOR_LIGHT_BLUE, chance = 18,
    use = function(hero)
      if hero.mana == hero.max_mana then return "Your mana is full.", false end
      hero.mana = hero.max_mana
      return "Your fingers tingle.", true
    end,
  },
  {
    name = "scroll of stairs", glyph = GLYPHS.scroll, color = COLOR_WHITE, chance = 12,
    use = function(hero)
      if hero.knows_stairs then return "The stairs are on your map already.", false end
      hero.knows_stairs = true
      return "The stairs appear on your map.", true
    end,
  },
  {
    name = "sharper sword", glyph = GLYPHS.sword, color = COLOR_LIGHT_CYAN, chance = 8,
    use = function(hero)
      hero.attack = hero.attack + 1
      return "Your attack is now " .. hero.attack .. ".", true
    end,
  },
  {
    name = "stouter shield", glyph = GLYPHS.shield, color = COLOR_LIGHT_GREEN, chance = 6,
    use = function(hero)
      hero.armor = hero.armor + 1
      return "Your armour is now " .. hero.armor .. ".", true
    end,
  },
}

-- Gold is the rest of the drops. It goes to the purse and not to the pack.
things.GOLD = { name = "gold", glyph = GLYPHS.gold, color = COLOR_YELLOW }

function things.random_item()
  local roll = rnd(100)
  for _, item in ipairs(things.ITEMS) do
    roll = roll - item.chance
    if roll < 0 then return item end
  end
  return things.GOLD
end

return things
