/** Idioms of libraries that must not multiply the flow's work. Readings are counted, since time varies. */
import { expect, it } from "vitest";
import { analyseFlow } from "../../compiler/analysis/index.js";
import { loadProgram } from "../../compiler/analysis/modules/index.js";
import { memoryFolder } from "../../compiler/analysis/modules/memory-folder.js";
import { Names } from "../../compiler/analysis/source/names.js";

function flowOf(files: Record<string, string>) {
  const bytes = Object.entries(files).map(([path, text]) => [path, Buffer.from(text)] as const);
  const [cart] = loadProgram(memoryFolder(new Map(bytes)), "game.lua", []).carts;
  return analyseFlow(cart, new Names(cart));
}

it("stops reading a closure anew where each call of it makes another", () => {
  const { attempt, instances } = flowOf({
    "game.lua": `local function start(class, object, ...)
      local parent = class.parent
      rawset(object, "super", function(self, ...) start(parent, self, ...) end)
      return class.init(object, ...)
    end
    local Child = { parent = { init = function() end }, init = function(self) self:super() end }
    start(Child, {})`,
  });
  expect(attempt.level).toBe(0);
  expect(instances.length).toBeLessThan(50);
});

it("stops reading helpers anew once they crowd the cart", () => {
  const calls = Array.from({ length: 6 }, (_, at) => `out[${at + 1}] = show(item[${at + 1}], out)`).join(" ");
  const { attempt, instances } = flowOf({
    "game.lua": `local function show(item, out) if type(item) == "table" then ${calls} end return item end show({}, {})`,
  });
  expect(attempt.level).toBe(0);
  expect(instances.length).toBeLessThan(1000);
});

it("keeps apart the modules that one helper requires", () => {
  const names = Array.from({ length: 20 }, (_, at) => `m${at}`);
  const { instances } = flowOf({
    "game.lua": `local function part(name) return require("parts." .. name) end
      ${names.map((name) => `part("${name}").run()`).join(" ")}`,
    ...Object.fromEntries(names.map((name) => [`parts/${name}.lua`, "return { run = function() end }"])),
  });
  const parts = instances.filter(({ closure }) => closure?.node.params.length === 1);
  expect(parts.map(({ results }) => results.at(0).objects.length)).toEqual(names.map(() => 1));
});
