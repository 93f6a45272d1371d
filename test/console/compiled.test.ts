/** The console as compiled carts reach it. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { FONT_ADDRESS } from "../../runtime/console/memory.js";
import { ROOT, tempFolder } from "../support/folders.js";
import { runLua } from "../support/lua.js";
import { runProcess } from "../support/process.js";
import { describeWith, toolPath } from "../support/tools.js";
import { REFERENCE } from "./rig.js";

function withoutFont(dump: string): string {
  return readFileSync(dump)
    .fill(0, FONT_ADDRESS, FONT_ADDRESS + 2048)
    .toString("hex");
}

describeWith("lua5.4", "compiled carts against the reference", () => {
  for (const name of ["carts/ladrillos", "carts/swarm", "console/tour"]) {
    it.each([true, false])(`plays ${name} alike for 600 frames (inference: %s)`, async (infer) => {
      const [cart, folder] = [join(ROOT, "test", name), tempFolder()];
      const options = ["--frames", "600", "--seed", "1", "--input", `${cart}.input`, "--dump"];
      const [theirs, ours] = [join(folder, "theirs"), join(folder, "ours")];
      const expected = await runProcess(toolPath("lua5.4"), [REFERENCE, `${cart}.lua`, ...options, theirs]);
      expect(await runLua(`${cart}.lua`, { infer, args: ["--screen", "none", ...options, ours] })).toEqual(expected);
      expect(expected.status).toBe(0);
      expect(withoutFont(ours)).toBe(withoutFont(theirs));
    });
  }
});

it("reports a bad argument at the cart's line", async () => {
  const { status, stderr } = await runLua("local colors = {}\nfunction init()\n  ink(colors[1])\nend\n");
  expect(status).toBe(1);
  expect(stderr).toContain("game.lua:3: bad argument #1 to 'ink' (number expected, got nil)");
});

it("loads a cart that is named by a literal, in a fresh state", async () => {
  const first = 'score = 5 function update() load("two.lua") io.write("one ") end';
  const files = { "two.lua": 'function update() io.write(tostring(score), " ", cnt(), " ") end' };
  const { stdout } = await runLua(first, { files, args: ["--screen", "none", "--frames", "3"] });
  expect(stdout).toBe("one nil 0 nil 1 ");
});
