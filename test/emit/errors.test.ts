import { describe, expect, it } from "vitest";
import { runLua } from "../support/lua.js";

const GAME = `local util = require "util"
local hero = {}
function hero:move()
  util.step(self)
end
local walker = coroutine.wrap(function()
  coroutine.yield()
  hero:move()
end)
function update()
  walker()
end
`;
const UTIL = "local util = {}\nfunction util.step(body)\n  body.pos.x = 1\nend\nreturn util\n";

describe.for([true, false])("with inference %s", (infer) => {
  it("a minified build names the line and the field, and traces back through a coroutine", async () => {
    const { status, stderr } = await runLua(GAME, {
      infer,
      files: { "util.lua": UTIL },
      args: ["--frames", "2", "--screen", "none"],
    });
    expect(status).toBe(1);
    expect(stderr).toContain("util.lua:3: attempt to index a nil value (field 'pos')");
    expect(stderr.match(/^\t\S+\.lua.*$/gm)).toEqual([
      "\tutil.lua:3: in function 'util.step'",
      "\tgame.lua:4: in function 'hero:move'",
      "\tgame.lua:8: in function <game.lua:6>",
      "\tgame.lua:11: in function 'update'",
    ]);
    expect(stderr).not.toMatch(/\.mjs|\bat /);
  });

  it("100,000 frames fit on the stack", async () => {
    const source = "local function d(n) if n == 0 then return 0 end return 1 + d(n - 1) end\nio.write(d(100000))\n";
    expect(await runLua(source, { infer })).toEqual({ status: 0, stdout: "100000", stderr: "" });
  });
});
