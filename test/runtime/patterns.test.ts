import { expect, it } from "vitest";
import { searcherOf } from "../../runtime/lua/lib/pattern.js";
import { matcherOf } from "../../runtime/lua/lib/pattern-matcher.js";
import { parsePattern } from "../../runtime/lua/lib/pattern-syntax.js";
import { stringGmatch } from "../../runtime/lua/lib/string.js";
import { all, NONE, results } from "../../runtime/lua/results.js";
import { box } from "../../runtime/lua/value.js";
import { describeWith } from "../support/tools.js";
import { type Case, Dice, expectLikeLua, randomCases, twin } from "./oracle.js";

const CLASSES = [
  ..."aab1 ..",
  ..."%a %d %s %w %W %S %p %% %. [ab] [^a] [a-c1] []] [%d-] [^%s%]] [%z] \0 \xe9".split(" "),
];
const NOISE = [..."ab1^$()%.[]*+-?bf0\0\n", "%1", "%2", "%b", "%f", "()", "[^"];
const LETTERS = [..."aaabb11  ().%]-^$\n\0\xe9A"];

function wellFormed(dice: Dice, depth = 0): string {
  const item = (): string => {
    const roll = dice.int(0, 19);
    if (roll < 3 && depth < 2) return `(${wellFormed(dice, depth + 1)})`;
    if (roll === 3) return dice.pick(["()", "%b()", "%baa", "%1", "%f[%w]", "%f[%W]", "%f[%z]", "%f[^a]"]);
    return dice.pick(CLASSES) + dice.pick(["", "", "*", "+", "-", "?"]);
  };
  const body = dice.some(4, item).join("");
  return depth > 0 ? body : dice.pick(["", "", "", "^"]) + body + dice.pick(["", "", "", "$"]);
}

const everyMatch = twin(
  `function(...) local step, found = string.gmatch(...), {}
    for i = 1, 40 do local n = #found; for _, v in ipairs { step() } do found[#found + 1] = v end; if #found == n then break end end
    return table.unpack(found) end`,
  (...args) => {
    const step = stringGmatch(...args);
    return results(Array.from({ length: 40 }, () => all(step())).flat());
  },
);

const REPLACERS = [
  ...["", "x", "%0%0", "<%1>", "%2%1", "%%", "%", "%a", "$&", 7, box(2), { a: "A", b: false, $_1: 1.5, " ": {} }],
  twin(
    "function(...) return select('#', ...) .. table.concat({ ... }, '|') end",
    (...args) => args.length + args.join("|"),
  ),
  twin("function() end", () => NONE),
  twin("function(s) return (tostring(s):gsub('a', 'b')), 1 end", (s) => results([`${s}`.replaceAll("a", "b"), 1])),
];

function search(dice: Dice, pattern: string): Case {
  const subject = dice.text(LETTERS, 12);
  const init = dice.pick([[], [], [dice.int(-14, 14)]]);
  return dice.pick<Case>([
    ["string.find", subject, pattern, ...init],
    ["string.find", subject, pattern.slice(0, 1), init[0], true],
    ["string.match", subject, pattern, ...init],
    [everyMatch, subject, pattern, ...init],
    ["string.gsub", subject, pattern, dice.pick(REPLACERS), ...init],
    ["string.gsub", subject, pattern, dice.pick(REPLACERS)],
  ]);
}

describeWith("lua5.4", "patterns", () => {
  it("matches well-formed patterns", () => {
    expectLikeLua(randomCases(1, 8000, (dice) => search(dice, wellFormed(dice))));
  });

  it("fails on a malformed pattern only where a match reaches the mistake", () => {
    expectLikeLua(randomCases(2, 8000, (dice) => search(dice, dice.text(NOISE, 7))));
  });

  it("knows every class for every byte", () => {
    const bytes = String.fromCharCode(...Array(256).keys());
    expectLikeLua(
      [...bytes].flatMap((char): Case[] => [`%${char}`, `[%${char}]`].map((set) => ["string.gsub", bytes, set, ""])),
    );
  });

  it("has Lua's limits", () => {
    const sizes = [31, 32, 33, 198, 199, 200, 201, 5000];
    const pieces = ["a?", "(a)", "()", "a", "b*", "a-", ".?"];
    expectLikeLua(
      sizes.flatMap((size) => pieces.map((piece): Case => ["string.find", "a".repeat(size), piece.repeat(size)])),
    );
  });

  it("scans long subjects without running out of stack", () => {
    const subject = `(${"ab ".repeat(100_000)})`;
    const patterns = ["^.*$", "^.-$", "^[^x]+%)", "%b()", "()%)$", "^.-()%)", "^.*()%("];
    expectLikeLua(patterns.map((pattern) => ["string.find", subject, pattern]));
  });
});

it("matches the same with and without a regular expression", () => {
  const dice = new Dice(3);
  for (let round = 0; round < 3000; round++) {
    const pattern = wellFormed(dice).replace(/^\^/, "");
    const subject = dice.text(LETTERS, 12);
    const searcher = searcherOf(pattern);
    if (!(searcher instanceof RegExp)) continue;
    searcher.lastIndex = 0;
    const [regular, plain] = [searcher, matcherOf(parsePattern(pattern), false)].map((each) => each.exec(subject));
    expect(plain && [plain.index, ...plain], pattern).toEqual(regular && [regular.index, ...regular]);
  }
});
