import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { KEY_CODES } from "../../runtime/console/keys.js";
import { ALT, CONTROL, Decoder, SHIFT } from "../../runtime/hosts/node/decoder.js";
import { FINAL_KEYS, KITTY_KEYS, TILDE_KEYS } from "../../runtime/hosts/node/key-names.js";

const KITTY_IS_ON = "\x1b[?31u";

function decode(...chunks: string[]) {
  const decoder = new Decoder();
  return [...chunks.flatMap((chunk) => decoder.feed(chunk)), ...decoder.settle()];
}

describe("an ordinary terminal", () => {
  it.each([
    ["a", "A", 0, "a"],
    ["A", "A", SHIFT, "A"],
    ["?", "SLASH", SHIFT, "?"],
    [" ", "SPACE", 0, " "],
    ["é", undefined, 0, "é"],
    ["\r", "RETURN", 0, ""],
    ["\x7f", "BACKSPACE", 0, ""],
    ["\x03", "C", CONTROL, ""],
    ["\x1b", "ESCAPE", 0, ""],
    ["\x1bx", "X", ALT, ""],
    ["\x1b[D", "LEFT", 0, ""],
    ["\x1bOA", "UP", 0, ""],
    ["\x1b[1;5C", "RIGHT", CONTROL, ""],
    ["\x1bOP", "F1", 0, ""],
    ["\x1b[15~", "F5", 0, ""],
    ["\x1b[[E", "F5", 0, ""],
    ["\x1b[24~", "F12", 0, ""],
    ["\x1b[Z", "TAB", SHIFT, ""],
  ])("sends %j for %s", (sent, name, modifiers, text) => {
    expect(decode(sent)).toEqual([{ kind: "key", name, action: "typed", modifiers, text }]);
  });

  it("may answer things that are no keys", () => {
    expect(decode("\x1b[?62;c\x1b[I\x1b[999~")).toEqual([]);
  });

  it("reports the mouse in cells from 0, focus and pastes", () => {
    expect(decode("\x1b[<2;13;6M\x1b[<2;13;6m\x1b[<35;1;1M\x1b[<65;1;1M\x1b[O\x1b[200~a\r\x03b\x1b[201~")).toEqual([
      { kind: "mouse", x: 12, y: 5 },
      { kind: "button", button: 3, isDown: true },
      { kind: "mouse", x: 12, y: 5 },
      { kind: "button", button: 3, isDown: false },
      { kind: "mouse", x: 0, y: 0 },
      { kind: "mouse", x: 0, y: 0 },
      { kind: "wheel", delta: -1 },
      { kind: "blur" },
      { kind: "paste", text: "a\n\x03b" },
    ]);
  });
});

describe("the kitty protocol", () => {
  it.each([
    ["\x1b[97;;97u", { name: "A", action: "press", text: "a" }],
    ["\x1b[97;1:2u", { name: "A", action: "repeat" }],
    ["\x1b[97;1:3u", { name: "A", action: "release" }],
    ["\x1b[D", { name: "LEFT", action: "press" }],
    ["\x1b[1;1:3D", { name: "LEFT", action: "release" }],
    ["\x1b[27u", { name: "ESCAPE", action: "press" }],
    ["\x1b[57441;2u", { name: "LSHIFT", modifiers: SHIFT }],
    ["\x1b[57448;5u", { name: "RCTRL" }],
    ["\x1b[57414u", { name: "KP_ENTER" }],
    ["\x1b[122::119;;122u", { name: "W", text: "z" }],
    ["\x1b[99;133u", { name: "C", modifiers: CONTROL }],
    ["\x1b[99::105;5u", { name: "C", modifiers: CONTROL }],
    ["\x1b[1089::99;5u", { name: "C", modifiers: CONTROL }],
  ])("sends %j", (sent, report) => expect(decode(KITTY_IS_ON, sent)).toMatchObject([report]));
});

it("names only keys that the console has", () => {
  const names = [FINAL_KEYS, KITTY_KEYS, TILDE_KEYS].flatMap(Object.values);
  expect(names.filter((name) => !KEY_CODES.has(name))).toEqual([]);
});

it("reads any input the same however it is cut up", () => {
  const piece = fc.constantFrom(..."\x1b\x1b[[O;:<?019uM~A a", "\x1b[200~", "\x1b[201~", KITTY_IS_ON, "99999999999");
  const property = fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
    expect(decode(...pieces.join(""))).toEqual(decode(pieces.join("")));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
