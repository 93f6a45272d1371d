/** Which Lua classes become `class`. That they behave as Lua's do is for test/lua, where these programs live. */
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT, tempFolder } from "../support/folders.js";
import { compileFile, emittedFiles } from "./emitted.js";

function program(name: string): string {
  return join(ROOT, `test/lua/class-${name}.lua`);
}

function classesIn(path: string): string[] {
  const bodies = compileFile(path).modules.flatMap(({ body }) => body);
  return bodies.flatMap((statement) => (statement.kind === "class" ? [statement.name] : []));
}

function emitted(source: string): string {
  return emittedFiles(join(tempFolder({ "game.lua": source }), "game.lua"))["game.ts"];
}

it.for([
  ["makers", "Stack Point Timer Account Savings Shape Square Tile Colour Ring Animal Bird Wren Ruler"],
  ["initialisers", "Entity Actor Ghost Bullet Rocket Strict Half Peek"],
  ["members", "Vec Base Copy Bare Button Walker Queue Clock"],
  ["siblings", "Root Car Racer Log Diary Box Mote Spark"],
  ["fallbacks", "Sound"],
  ["converts", "Cleared Raw Egg Hen Parent Child Coin Medal Spark Saved"],
  ["by-hand", "Pair Panel Sign Fish Eel Moray Gem Ruby Opal Idle Next SpareClass Step Mass Lamp Beast Hen Fry Smolt"],
  ["unfinished", "Widget Label Unit Scout Job Rush Seed Tree Piece Queen"],
  ["unused-heirs", "Shape Square Disc"],
])("declares the classes of class-%s.lua", ([name, classes]) => {
  expect(classesIn(program(name)).join(" ")).toBe(classes);
});

it("makes one constructor of a maker and its initialiser", () => {
  const code = emittedFiles(program("initialisers"))["class-initialisers.ts"];
  const actor = /^export class Actor extends Entity \{$.*?^\}$/ms.exec(code)?.[0];
  expect(actor).toContain("super(world, start);");
  expect(actor).not.toMatch(/create|init/);
  expect(code).toContain("new Actor(world, 1)");
});

it("stores the fields that an initialiser sets first after super, where its parent cannot tell", () => {
  expect(emittedFiles(program("early-fields"))["class-early-fields.ts"]).toMatch(
    /super\(x \+ offset.*\n.*this\.effect = /,
  );
});

it("casts a shared parameter once, and reads a method of a record or an instance plainly", () => {
  const code = emittedFiles(program("unused-heirs"))["class-unused-heirs.ts"];
  expect(code).toContain("const self = given as Square;\n    return self.size * self.size + self.corners;");
  expect(code).toContain("shape.area!(");
  expect(code).toContain("\n// What is drawn\n//   where there is no shape.\nconst nothing");
});

const COUNTER = `
local Counter = {}
Counter.__index = Counter
function Counter:init(step)
  self.step = step
  self:reset()
end
function Counter:reset() self.count = 0 end
function Counter.create(step)
  local self = setmetatable({}, Counter)
  self:init(step)
  return self
end
function Counter:next()
  self.count = self.count + self.step
  return self.count, self.step
end
function Counter:is_fresh() return self.count == 0 end
Counter.create(2):next()
`;

it("knows that the fields which an initialiser sets are there", () => {
  expect(emitted(COUNTER)).toContain("this.count += this.step;");
});

it("keeps the results that the cart does not use", () => {
  expect(emitted(COUNTER)).toContain("return [this.count, this.step];");
});

it("tells apart tables that the cart gives one name by what they hold", () => {
  const code = emitted(`
    local function a() local item = { cost = 1 } return item.cost end
    local function b() local item = { label = "b" } return item.label end
    print(a() .. b())
  `);
  expect(code.match(/(?<=interface )\w+/g)).toEqual(["Item", "ItemWithLabel"]);
});

it("knows the `self` of a method that nothing calls", () => {
  expect(emitted(COUNTER)).toContain("return this.count === 0;");
});
