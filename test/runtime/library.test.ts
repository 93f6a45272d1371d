import { afterEach, it, vi } from "vitest";
import { utf8Charpattern, utf8Codes } from "../../runtime/lua/lib/utf8.js";
import { all, results } from "../../runtime/lua/results.js";
import { tableOf } from "../../runtime/lua/table.js";
import { box, type LuaFunction, type Value } from "../../runtime/lua/value.js";
import { describeWith } from "../support/tools.js";
import { type Case, type Dice, EDGE_INTEGERS, expectLikeLua, randomCases, twin } from "./oracle.js";

const PURE = Object.entries({
  string: "len sub byte char lower upper rep reverse find match gmatch gsub format pack packsize unpack",
  table: "insert remove concat pack unpack move sort",
  math: "floor ceil abs fmod modf max min tointeger type ult sqrt exp log sin cos tan asin acos atan deg rad",
  utf8: "char codepoint len offset codes",
  os: "difftime",
  io: "type",
}).flatMap(([library, names]) => names.split(" ").map((name) => `${library}.${name}`));

const anyValue = (dice: Dice): Value =>
  dice.pick([
    undefined,
    true,
    false,
    0,
    1,
    2,
    -1,
    3,
    1.5,
    box(2),
    "",
    "2",
    "aB\xe9\xff",
    "0x1",
    tableOf([3, 1, 2]),
    {},
  ]);

const everyCode = twin(
  "function(...) local found = {} for p, c in utf8.codes(...) do found[#found + 1] = p; found[#found + 1] = c end return table.unpack(found) end",
  (...args) => {
    const [step, text, start] = all(utf8Codes(...args));
    const found: Value[] = [];
    for (
      let next = all((step as LuaFunction)(text, start));
      next.length > 0;
      next = all((step as LuaFunction)(text, next[0]))
    ) {
      found.push(...next);
    }
    return results(found);
  },
);

describeWith("lua5.4", "the library", () => {
  afterEach(() => vi.unstubAllEnvs());

  it("checks and converts arguments as Lua does", () => {
    expectLikeLua(randomCases(1, 20_000, (dice) => [dice.pick(PURE), ...dice.some(4, () => anyValue(dice))]));
  });

  it("cuts strings at any position", () => {
    const positions = [-7, -6, -5, -2, -1, 0, 1, 2, 5, 6, 7, ...EDGE_INTEGERS.slice(-3)];
    const names = ["string.sub", "string.byte"];
    expectLikeLua([
      ...positions.flatMap((i) =>
        [undefined, ...positions].flatMap((j) => names.map((name): Case => [name, "hello", i, j])),
      ),
      ["string.rep", "x", 2 ** 31],
      ["string.rep", "ab", 2n ** 62n, ","],
    ]);
  });

  it("reads and writes UTF-8", () => {
    const pieces = [
      ..."a\0\x80\xbf\xc0\xc2\xe0\xfe\xff",
      "\xc3\xa9",
      "\xe2\x82\xac",
      "\xf0\x9f\x98\x80",
      "\xed\xa0\x80",
    ];
    pieces.push("\xf4\x90\x80\x80", "\xf8\x88\x80\x80\x80", "\xfd\xbf\xbf\xbf\xbf\xbf", "\xc1\xbf", "\xe0\x9f\xbf");
    expectLikeLua([
      [twin("function() return utf8.charpattern end", () => utf8Charpattern)],
      ...randomCases(2, 6000, (dice) => {
        const text = dice.text(pieces, 4);
        const place = () => dice.pick([undefined, dice.int(-6, 8)]);
        const isLax = dice.pick([true, false]);
        return dice.pick<Case>([
          ["utf8.char", 2 ** dice.int(0, 31) - dice.int(0, 1), dice.int(0, 70_000)],
          ["utf8.codepoint", text, place(), place(), isLax],
          ["utf8.len", text, place(), place(), isLax],
          ["utf8.offset", text, dice.int(-3, 3), place()],
          [everyCode, text, isLax],
        ]);
      }),
    ]);
  });

  it.each(["UTC", "America/New_York", "Australia/Sydney"])("tells dates in %s", (zone) => {
    vi.stubEnv("TZ", zone);
    const pieces = [
      ...[..."aAbBcCdDeFgGhHIjmMnprRStTuUVwWxXyYz%"].map((letter) => `%${letter}`),
      "%Ey",
      "%Od",
      "-",
      "%Ea",
      "%q",
    ];
    expectLikeLua(
      randomCases(3, 1000, (dice) => {
        const time = dice.int(-3e8, 4e9);
        const date = {
          year: dice.int(1975, 2036),
          month: dice.int(-3, 15),
          day: dice.int(-40, 400),
          min: dice.int(0, 59),
        };
        return dice.pick<Case>([
          ["os.date", dice.pick(["", "!"]) + dice.text(pieces, 5), time],
          ["os.date", dice.pick(["*t", "!*t", "!%Z"]), time],
          ["os.time", { ...date, isdst: dice.pick([undefined, undefined, true, false]) }],
          [
            "os.time",
            { ...date, [dice.pick(["year", "day", "sec"])]: dice.pick([undefined, 1.5, "1999", "x", 2 ** 40]) },
          ],
        ]);
      }),
    );
  });
});
