import { it } from "vitest";
import { box, type Value } from "../../runtime/lua/value.js";
import { describeWith } from "../support/tools.js";
import { type Dice, EDGE_INTEGERS, expectLikeLua, randomCases } from "./oracle.js";

const INTEGERS = "b B h H i I l L j J T i1 I2 i3 I3 I5 i6 I6 i7 I7 i9 I9 i16 I16".split(" ");
const STRINGS = "s s1 s2 s9 z c0 c3".split(" ");
const SETTINGS = [..."<>=! x", ..."!2 !4 !3 !16 Xi4 Xd Xh".split(" ")];
const MISTAKES = [..."Xcy\0", "i0", "i17", "Xz", "Xc1", "s0", "!17"];
const OPTIONS = [...INTEGERS, ...STRINGS, ...SETTINGS, ...SETTINGS, ..."fdn"];

function valueFor(dice: Dice, option: string): Value[] {
  if (INTEGERS.includes(option)) return [dice.pick([dice.pick(EDGE_INTEGERS), dice.int(-9, 120), dice.int(0, 120)])];
  if (STRINGS.includes(option)) return [dice.pick([dice.text("abc\xff\0", 4), "x".repeat(dice.pick([0, 255, 256]))])];
  return "fdn".includes(option) ? [box(dice.float())] : [];
}

const optionsOf = (dice: Dice): string[] => dice.some(5, () => dice.pick(dice.int(0, 30) ? OPTIONS : MISTAKES));

describeWith("lua5.4", "string.pack", () => {
  it("packs", () => {
    expectLikeLua(
      randomCases(1, 5000, (dice) => {
        const options = optionsOf(dice);
        const values = options.flatMap((option) => valueFor(dice, option));
        return ["string.pack", options.join(""), ...values.slice(dice.int(0, 20) ? 0 : 1)];
      }),
    );
  });

  it("unpacks", () => {
    const pieces = [..."\0\0\x01\x02a\x7f\x80\xff", "\0".repeat(8), "\xff".repeat(8)];
    expectLikeLua(
      randomCases(2, 5000, (dice) => [
        "string.unpack",
        optionsOf(dice).join(""),
        dice.text(pieces, 20),
        dice.pick([undefined, dice.int(-9, 9)]),
      ]),
    );
  });

  it("measures", () => {
    expectLikeLua([
      ...randomCases(3, 2000, (dice) => ["string.packsize", optionsOf(dice).join("")]),
      ["string.packsize", "c2147483647"],
      ["string.packsize", "c2000000000c2000000000"],
    ]);
  });
});
