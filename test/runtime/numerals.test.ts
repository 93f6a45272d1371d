import { it } from "vitest";
import { floatToString, stringToNumber } from "../../runtime/lua/numerals.js";
import { box, toFloat } from "../../runtime/lua/value.js";
import { describeWith } from "../support/tools.js";
import { expectLikeLua, randomCases, twin } from "./oracle.js";

const tostring = twin("tostring", (float) => floatToString(toFloat(float)));
const tonumber = twin("tonumber", stringToNumber);

describeWith("lua5.4", "numerals", () => {
  it("prints floats", () => {
    expectLikeLua(randomCases(1, 6000, (dice) => [tostring, box(dice.float())]));
  });

  it("reads numerals and refuses what only looks like one", () => {
    const pieces = [..."00119..eEpPxaF-+ \t\0\xa0n_", "0x", "0X", "inf", "nan", "e-3", "p+4", "99999999", "ffffffff"];
    expectLikeLua(randomCases(2, 8000, (dice) => [tonumber, dice.text(pieces, 6)]));
  });

  it("reads numerals at the limits", () => {
    const numerals = `9007199254740991 9007199254740992 -9007199254740993 9223372036854775807 9223372036854775808
      -9223372036854775808 -9223372036854775809 +9007199254740993 -0 -0.0 -0x0 -0x.0 0x1p-1074 0x1p-1075 0x1p1024 0x0p9999
      0x.1p1027 0xffffffffffffffffff 1e309 1e-400 0x1.00000000000008p0 0x1.000000000000081p0 0b1 0o7 Infinity 00012`;
    expectLikeLua(numerals.split(/\s+/).map((numeral) => [tonumber, numeral]));
  });
});
