import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { check } from "../../compiler/index.js";
import { tempFolder } from "../support/folders.js";

function findingsOf(lines: string[], pedantic = false) {
  return check(join(tempFolder({ "game.lua": lines.join("\n") }), "game.lua"), { pedantic });
}

describe("a nil with a witness", () => {
  it.each([
    [
      "this table has no `bats`",
      "local rooms = { { bats = 2 }, {} }",
      "for _, r in ipairs(rooms) do print(r.bats * 2) end",
    ],
    [
      'the function ends here and returns nothing when `kind` is "duck"',
      'local function pace(kind) if kind == "slug" then return 1 elseif kind == "hare" then return 3 end end',
      'print(pace("slug") + pace("duck"))',
    ],
    [
      "`boss` is nil until this has run",
      "function update() if btnp(KEY_B) then boss = { hp = 9 } end",
      "print(boss.hp) end",
    ],
  ])("shows the use, and that %s", async (message, source, use) => {
    expect(await findingsOf([source, use])).toMatchObject([
      { code: "possible-nil", severity: "warning", line: 2, related: [{ line: 1, message }] },
    ]);
  });

  it("is one finding, however many uses it reaches", async () => {
    const cart = [
      "local rooms = { { w = 2, h = 1 }, {} }",
      "for _, r in ipairs(rooms) do",
      "print(r.w * 2)",
      "print(r.h * r.w)",
      "end",
    ];
    expect(await findingsOf(cart)).toMatchObject([{ line: 3 }]);
  });
});

describe("--pedantic", () => {
  const cart = [
    'local things, rows = { { kind = "bat", speed = 1 }, { kind = "rock" } }, { { 1 }, { 2 } }',
    "function update()",
    "  print(rows[peek(5000) + 1][1] or 0)",
    "  print(rows[peek(5000) + 1][1] or 0)",
    "  if rows[peek(1)] then print(#rows[peek(1)]) end",
    "  for i = 1, #rows do print(#rows[i]) end",
    '  for _, t in ipairs(things) do if t.kind == "bat" then print(t.speed + 1) end end',
    "end",
  ];

  it("adds the uses that nothing proves, once for each function", async () => {
    expect(await findingsOf(cart)).toEqual([]);
    expect(await findingsOf(cart, true)).toMatchObject([{ code: "unproven-value", severity: "warning", line: 3 }]);
  });
});

it("says once, in a note, that the analysis gave up on a part", async () => {
  const numbers = Array.from({ length: 400 }, (_, index) => index + 1);
  const cart = [
    "local all = {}",
    ...numbers.map((n) => `all[#all + 1] = { f${n} = all[${n}] }`),
    "for _, t in ipairs(all) do",
    ...numbers.map((n) => `log(t.f${n})`),
    "end",
  ];
  expect(await findingsOf(cart)).toMatchObject([
    { code: "analysis-limit", severity: "note", message: expect.stringContaining("stopped following this table") },
  ]);
}, 60_000);
