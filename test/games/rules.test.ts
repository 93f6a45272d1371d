import { describe, expect, it } from "vitest";
import { modulesOf, outputOf } from "./support.js";

describe("runner's rules", () => {
  /** Plays a key for each step, in a level that is the given rows above stone, and gives the events. */
  async function events(rows: string[], keys: string) {
    const level = [...rows.map((row) => row.padEnd(32, "=")), ...Array(20 - rows.length).fill("=".repeat(32))];
    const source = `
      local World = require("runner.world")
      local world = World.new([[${level.map((row) => `|${row}|`).join("\n")}]])
      local DX, DY, DIG = { ["<"] = -1, [">"] = 1 }, { ["^"] = -1, v = 1 }, { z = -1, x = 1 }
      for key in ("${keys}"):gmatch(".") do
        for _, event in ipairs(World.step(world, { dx = DX[key] or 0, dy = DY[key] or 0, dig = DIG[key] or 0 })) do
          io.write(event, " ")
          if event == "caught" then return end
        end
      end`;
    return (await outputOf(source, modulesOf("runner")))[0];
  }

  it("sends a guard up a ladder and along a rope to the runner", async () => {
    expect(await events(["$=", "=R---H", "==   H", "==G  H"], ".".repeat(30))).toBe("caught");
  });

  it("traps a guard in a hole, where the runner walks over it", async () => {
    expect(await events(["=", "R  G $", "######"], "x.....>>>>>")).toBe("dig gold open");
  });

  it("buries a guard who is in a hole when it closes", async () => {
    expect(await events(["$=", `=R${" ".repeat(16)}G`, "#".repeat(19)], `x${".".repeat(55)}`)).toBe("dig bury");
  });

  it("buries the runner too, and digs no stone", async () => {
    expect(await events(["$=", "= R ", "===#"], `zx>${".".repeat(55)}`)).toBe("dig caught");
  });

  it("brings the way out only with the last gold", async () => {
    expect(await events(["E=", "ER$", "==="], "<^^>><<^")).toBe("gold open escaped");
  });
});

describe("dungeon's rules", () => {
  const inGame = (code: string) =>
    outputOf(
      `local Game, things = require("dungeon.game"), require("dungeon.things")
      local game = Game.new(require("lib.ui").log(0, 0, 40, 5))
      local hero = game.hero
      ${code}`,
      modulesOf("dungeon"),
    );

  it("starts each level with the hero and the stairs apart, on floor", async () => {
    const lines = await inGame(`
      for _ = 1, 100 do
        assert(game.level:is_floor(hero.x, hero.y) and game.level:is_floor(game.stairs.x, game.stairs.y))
        game:descend() -- not on the stairs, so it does nothing
        hero.x, hero.y = game.stairs.x, game.stairs.y
        game:descend()
      end
      io.write(game.depth)`);
    expect(lines).toEqual(["101"]);
  });

  it("gives monsters their health, damage and experience by race and depth", async () => {
    const lines = await inGame(`
      for i = 1, 40 do
        local depth = i % 2 * 4 + 1
        local monster = things.new_monster(0, 0, depth)
        io.write(table.concat({ monster.race.name, depth, monster.health, monster.damage, monster.experience }, " "), "\\n")
      end`);
    expect([...new Set(lines)].sort()).toEqual(["bat 1 3 1 2", "bat 5 11 5 6", "mummy 1 9 4 5", "mummy 5 25 12 17"]);
  });

  it("brings monsters only as the hero walks, and lets them hunt a hero who stands still", async () => {
    const lines = await inGame(`
      for _ = 1, 600 do game:tick() end
      io.write(#game.monsters, " ", hero.health, "\\n")
      while #game.monsters < 3 do
        if rnd(2) == 0 then game:walk(rnd(2) * 2 - 1, 0) else game:walk(0, rnd(2) * 2 - 1) end
      end
      for _ = 1, 3000 do game:tick() end
      io.write(hero.health)`);
    expect(lines).toEqual(["0 24", "0"]);
  });
});
