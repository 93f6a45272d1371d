/** Libraries that were not written for this compiler. They come from Debian's lua-* packages. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempFolder } from "../support/folders.js";
import { runLua } from "../support/lua.js";
import { runProcess } from "../support/process.js";
import { describeWith, toolPath } from "../support/tools.js";
import { FOLDER } from "./programs.js";

describeWith("lua5.4", "a cart that requires a library matches lua5.4", () => {
  for (const name of ["dkjson", "inspect", "argparse"]) {
    // Debian installs inspect only for versions up to 5.3.
    const installed = ["5.4", "5.3"].map((version) => `/usr/share/lua/${version}/${name}.lua`).find(existsSync);
    const isSkipped = installed === undefined && !process.env.ASCIIC_REQUIRE_TOOLS;

    it.skipIf(isSkipped).each([true, false])(`${name}, inference %s (needs lua-${name})`, async (infer) => {
      if (installed === undefined) throw new Error(`lua-${name} is not installed`);
      const folder = tempFolder({
        "game.lua": readFileSync(join(FOLDER, `libraries/${name}-cart.lua`)),
        [`${name}.lua`]: readFileSync(installed),
      });
      const theirs = await runProcess(toolPath("lua5.4"), ["game.lua"], { cwd: folder, env: { LUA_PATH: "./?.lua" } });
      expect(theirs).toMatchObject({ status: 0, stderr: "" });
      expect(await runLua(join(folder, "game.lua"), { infer })).toEqual(theirs);
    });
  }
});
