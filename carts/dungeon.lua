-- Dungeon: go down as far as you can. The monsters move in real time, and stop only while a window is open.
-- This file is the keys and the states; see dungeon/ for the rules, the things and the drawing.

local art = require("lib.art")
local keys = require("lib.keys")
local ui = require("lib.ui")
local Game = require("dungeon.game")
local things = require("dungeon.things")
local view = require("dungeon.view")

local game
local chosen = 1 -- the inventory's line
local exploring, in_inventory, on_map, dead

local function confirmed()
  return btnp(KEY_RETURN) or btnp(KEY_SPACE)
end

local function new_game()
  game = Game.new(ui.log(0, 23, 40, 7, "Messages"))
  update = exploring
end

function exploring()
  local dx, dy = keys.arrows(9, 7)
  if dx ~= 0 or dy ~= 0 then game:walk(dx, dy) end
  if confirmed() then game:descend() end
  if btnp(KEY_F) then game:cast_fire() end
  if btnp(KEY_H) then game:cast_heal() end
  if btnp(KEY_G) then art.toggle() end
  if btnp(KEY_I) then update = in_inventory end
  if btnp(KEY_M) then update = on_map end
  game:tick()
  if game.hero.health == 0 then
    game.hero.flash = 0
    play("o3l3gec<g7")
    update = dead
  end
  view.game(game)
end

function in_inventory()
  local _, dy = keys.arrows(14, 8)
  chosen = (chosen - 1 + dy) % #things.ITEMS + 1
  if confirmed() then game:use(things.ITEMS[chosen]) end
  if btnp(KEY_I) then update = exploring end
  view.game(game)
  view.inventory(game, chosen)
end

function on_map()
  if btnp(KEY_M) then update = exploring end
  view.map(game)
end

function dead()
  view.game(game)
  color(COLOR_WHITE, COLOR_RED)
  ui.dialog(14, 11, { "You died at depth " .. game.depth, "with " .. game.hero.gold .. " gold.", "RETURN tries again" })
  if btnp(KEY_RETURN) then new_game() end
end

function init()
  things.define_glyphs()
  new_game()
end
