import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadProgram } from "../../compiler/analysis/modules/index.js";
import { memoryFolder } from "../../compiler/analysis/modules/memory-folder.js";
import { compileCart } from "../../compiler/script.js";
import { withPlainClasses } from "../../compiler/specialise/classes/index.js";
import { Lessons } from "../../compiler/specialise/classes/model.js";
import { emittedFiles, typeErrorsIn } from "../emit/emitted.js";
import { runCompiled } from "../fuzz/compiled.js";
import { runNative } from "../fuzz/native.js";
import { CART_NAME, filesOf } from "../fuzz/programs.js";
import { ROOT, tempFolder } from "../support/folders.js";
import { runCli } from "../support/process.js";
import { describeWith } from "../support/tools.js";
import { CASES, type ClassCase } from "./class-cases.js";

const SAY = `local function say(...) for i = 1, select("#", ...) do io.write(tostring((select(i, ...))), " ") end end\n`;

function sourceOf({ helper, code }: ClassCase): string {
  return `${SAY}${helper ? readFileSync(join(ROOT, `test/fuzz/objects/helpers/${helper}.lua`), "latin1") : ""}${code}\n`;
}

function rewrite(source: string) {
  const lessons = new Lessons();
  const [cart] = loadProgram(memoryFolder(new Map(Object.entries(filesOf(source)))), CART_NAME, []).carts;
  const isRewritten = withPlainClasses(cart, lessons) !== undefined;
  return { isRewritten, refusals: [...lessons.families.values()].flatMap(({ refusal }) => refusal ?? []), lessons };
}

describeWith("lua5.4", "a helper's classes", () => {
  it.each(Object.entries(CASES))("%s", (_, each) => {
    const source = sourceOf(each);
    const { isRewritten, refusals } = rewrite(source);
    expect(runCompiled(source, true)).toBe(runNative([source])[0]);
    expect(refusals).toEqual(each.refusal ? [expect.stringMatching(each.refusal)] : []);
    expect(isRewritten).toBe(each.refusal === undefined);
  });
});

it("emits what passes tsc --strict", async () => {
  const carts = Object.values(CASES).flatMap((each) => {
    if (each.refusal) return [];
    const files = Object.entries(filesOf(sourceOf(each))).map(([path, bytes]) => [
      path,
      Buffer.from(bytes).toString("latin1"),
    ]);
    return [emittedFiles(join(tempFolder(Object.fromEntries(files)), CART_NAME))];
  });
  expect(await typeErrorsIn(carts)).toBe("");
}, 120_000);

it("leaves one family as it is, and rewrites the other", () => {
  const code = `
    local Open, Shut = class(), class()
    function Open:init() end
    function Shut:init() end
    for key in pairs(Open) do say(key, Shut()) end`;
  expect(rewrite(sourceOf({ helper: "shallow", code }))).toMatchObject({
    isRewritten: true,
    refusals: [expect.any(String)],
  });
});

it("lets a helper's base go, so that a misfit holds back no other class", () => {
  const code = `
    local Open, Shut = Object:extend(), Object:extend()
    function Shut:new() self.n = 1 end
    function Open:new() end
    local function later() return Open:extend() end
    say(later()():is(Open), Shut().n)`;
  const source = sourceOf({ helper: "extend", code });
  expect(compileCart(new Map(Object.entries(filesOf(source))), CART_NAME, { infer: true })).toMatch(/class Shut \{/);
  expect(runCompiled(source, true)).toBe("true 1 ");
});

it("leaves a helper out of a table that the cart still uses, and a name that nothing shows", () => {
  const script = compileCart(
    new Map(Object.entries(filesOf(sourceOf(CASES["a helper among other utilities"])))),
    CART_NAME,
    { infer: true },
  );
  expect(script).toContain("class Oak extends Tree");
  expect(script).not.toMatch(/__name|__call/);
});

it("leaves a helper's module out of a cart that loads its saves", () => {
  const cwd = tempFolder({
    "game.lua": `Object = require("object")
      local Tree = Object:extend()
      function Tree:new(saved) self.height = saved and saved().height or 1 end
      io.write(Tree(loadfile("save.lua")).height)`,
    "object.lua": `${sourceOf({ helper: "extend", code: "" })} return Object`,
  });
  expect(Object.keys(emittedFiles(join(cwd, "game.lua")))).not.toContain("object.ts");
});

it("evaluates nothing of a cart with no helper", () => {
  const source =
    "local Vec = {}\nVec.__index = Vec\nfunction Vec.new() return setmetatable({}, Vec) end\nlocal v = Vec.new()\n";
  expect(rewrite(source).lessons.attempts).toBe(0);
});

describe.each([
  ["its own helper", "test/projects/crypt/core/class.lua"],
  ["a helper with dictionaries", "test/specialise/dictionary-class.lua"],
])("a game with %s", (_, helper) => {
  const copy = (): string => {
    const folder = tempFolder();
    cpSync(join(ROOT, "test/projects/crypt"), folder, { recursive: true });
    cpSync(join(ROOT, helper), join(folder, "core/class.lua"));
    return folder;
  };

  it("has classes, and nothing left of the helper", () => {
    const files = emittedFiles(join(copy(), "game.lua"));
    expect(files["entities/actor.ts"]).toContain("export class Actor extends Entity {");
    expect(files["entities/player.ts"]).toContain("new Inventory(4)");
    expect(Object.values(files).join()).not.toMatch(/\bextend\(|__call|__newindex/);
  });

  it("plays as it did", async () => {
    expect(await runCli(["test"], { cwd: copy() })).toMatchObject({ status: 0 });
  });
});
