import { expect, it } from "vitest";
import { paddedDecimal } from "../../runtime/ahead.js";
import { LuaError } from "../../runtime/lua/errors.js";
import { formatter, stringFormat } from "../../runtime/lua/lib/string.js";
import { box } from "../../runtime/lua/value.js";
import { describeWith } from "../support/tools.js";
import { type Dice, differences, EDGE_INTEGERS, expectLikeLua, randomCases } from "./oracle.js";

function specification(dice: Dice, letters: string): string {
  const width = dice.pick(["", "", dice.int(1, 30)]);
  const precision = dice.pick(["", ".", `.${dice.int(0, 4)}`, `.${dice.int(0, 20)}`, `.${dice.int(0, 99)}`]);
  return `%${dice.text("-+ #0", 2)}${width}${precision}${dice.pick(letters)}`;
}

describeWith("lua5.4", "string.format", () => {
  it("formats floats", () => {
    const cases = randomCases(1, 10_000, (dice) => [
      "string.format",
      specification(dice, "ffeEggGaA"),
      box(dice.float()),
    ]);
    // glibc drops the zeros of %#g where rounding up has just called for an exponent.
    const isGlibcBug = ({ call, lua }) => /#.*g"/i.test(call) && /1\.e/i.test(lua);
    expect(differences(cases).filter((found) => !isGlibcBug(found))).toEqual([]);
  });

  it("formats integers", () => {
    const integer = (dice: Dice) => dice.pick([dice.pick(EDGE_INTEGERS), dice.int(-999, 999)]);
    expectLikeLua(randomCases(2, 5000, (dice) => ["string.format", specification(dice, "diuoxXc"), integer(dice)]));
  });

  it("quotes values", () => {
    const value = (dice: Dice) =>
      dice.pick([
        dice.text('a1"\\\n\r\0\x01\x1f\x7f\x80\xff', 8),
        box(dice.float()),
        dice.pick(EDGE_INTEGERS),
        true,
        undefined,
        {},
      ]);
    expectLikeLua(randomCases(3, 2000, (dice) => ["string.format", "%q", value(dice)]));
  });

  it("reports bad formats and arguments in Lua's order", () => {
    const pieces = [..."%%%%%%-+ #0159.dsfqxcagFl\n\0", "%s", "%5s", "%.2s", "0000000000"];
    const values = [1, -2.5, box(3), "text", "12", "0x1p4", "a\0b", "x".repeat(120), undefined, false];
    expectLikeLua(
      randomCases(4, 8000, (dice) => ["string.format", dice.text(pieces, 6), ...dice.some(3, () => dice.pick(values))]),
    );
  });
});

it("gives each object and string one address", () => {
  const table = {};
  const [first, again, other, text, sameText, none] = stringFormat(
    "%p %p %p %p %p %p",
    table,
    table,
    {},
    "a",
    "a",
    1,
  ).split(" ");
  expect([again, sameText, none]).toEqual([first, text, "(null)"]);
  expect(new Set([first, other, text]).size).toBe(3);
});

it.each([0, 7, -7, 1234, -1234])("pads %i as the general conversion does", (value) => {
  expect([paddedDecimal(4, "0")(value, 2), paddedDecimal(4, " ")(value, 2)].join()).toBe(
    formatter("%04d,%4d")(value, value),
  );
});

it("prepares a format ahead, and fails only when called", () => {
  expect(formatter("%s=%03d%%")("hp", 7)).toBe("hp=007%");
  const broken = formatter("%y");
  expect(() => broken(1)).toThrow(LuaError);
});
