/** Every finding that the checker can make. The page of codes is written from this, and the tests run each example. */
import { type Entry, entry, inText, inValues, warning } from "./entry.js";
import { NIL_CODES } from "./nil-codes.js";

export const CATALOGUE = {
  "undefined-global": inText(
    "A global, a function or a constant is read, and nothing ever sets it.",
    "score = 0",
    'print("SCORE " .. scroe)',
  ),
  "undefined-field": inValues(
    "None of the tables that can arrive has the field. A field that is tested first counts only if its name is a slip away from a real one.",
    "local boat = { x = 0, speed = 2 }",
    "boat.x = boat.x + boat.sped",
  ),
  "undefined-method": inValues(
    "Neither the object nor anything that it inherits from has the method or function.",
    "local timer = { left = 60 }",
    "function timer:reset() self.left = 60 end",
    "timer:rest()",
  ),
  "misspelled-name": inText(
    "A name is set and never read, and is a slip away from one that the cart, Lua or the console uses.",
    "lives = 3",
    "function update()",
    "  if btnp(KEY_X) then lifes = lives - 1 end",
    "end",
  ),
  "local-out-of-scope": inText(
    "A name means a global that nothing sets, as the local of that name has ended or is yet to come.",
    "if btn(KEY_A) then",
    '  local label = "A"',
    "end",
    "print(label)",
  ),
  "used-before-set": inText(
    "The top of the cart reads a global before the line, or the `init`, that sets it.",
    "function init() width = 40 end",
    "middle = width // 2",
  ),
  "missing-api": inText(
    "The function belongs to PICO-8, to an older Lua or to no one.",
    "local shots = {}",
    "add(shots, { x = 1 })",
  ),
  "unsupported-feature": entry("warning", true)(
    "Lua has it, and a compiled cart does not: `load` of code that the build cannot tell, `string.dump`, most of `debug`, `io.popen`, `os.execute` and `__gc`.",
    'local rule = load("return function(x) return " .. fromclipboard() .. " end")',
  ),
  "computed-name": warning(
    "The build cannot tell which file a call names, so the file may be missing from it. Name such files under `include`. This one does not fail `--strict`.",
    "local scene = require(fromclipboard())",
  ),
  "require-cycle": inText("Modules require each other as they load, or a cart requires itself.", 'require("game")'),
  "too-few-arguments": inText(
    "A call leaves out an argument that the function uses without testing it.",
    "local function area(w, h) return w * h end",
    "print(area(3))",
  ),
  "too-many-arguments": inText(
    "A function of the console or of Lua gets an argument that it has no use for.",
    "print(max(1, 2, 9))",
  ),
  "argument-type": inValues("A function gets a value that it cannot use.", 'print(15, 14, "TIME UP")'),
  "out-of-range": inValues(
    "A number is outside what the function takes: a mode, a colour, a key, a glyph, an address or a mouse button.",
    "mode(4)",
  ),
  "off-screen": inValues(
    "`print` or `locate` gets a fixed place that is not on the screen.",
    'print("GAME OVER", 15, 30)',
  ),
  "dot-call": inValues(
    "A method is called with `.`, so it does not get its object.",
    "local player = { x = 0 }",
    "function player:move(dx) self.x = self.x + dx end",
    "player.move(1)",
  ),
  "colon-call": inValues(
    "A plain function is called with `:`, so it gets a table before its arguments.",
    "print(math:floor(2.5))",
  ),
  "no-result": inValues(
    "The result of a function is used, and it returns none, or not that many.",
    "local function roll() die = rnd(6) + 1 end",
    "total = 1 + roll()",
  ),
  "callback-not-function": inText(
    "`update` or `init` is set to something that cannot be called, most often the result of a call.",
    'function title() print("HELLO") end',
    "update = title()",
  ),
  "bad-arithmetic": inValues(
    "An operand is never a number, a numeral or a table with the metamethod.",
    'print("WAVE " + 1)',
  ),
  "bad-concatenation": inValues(
    "An operand of `..` is never a string, a number or a table with `__concat`.",
    'print("FIRE " .. btn(KEY_X))',
  ),
  "bad-comparison": inValues(
    "`<`, `<=`, `>` or `>=` gets values that have no order between them.",
    "local entry = tostr(rnd(9))",
    'if entry > 5 then print("HIGH") end',
  ),
  "bad-call": inValues("What is called is never a function.", "time = 0", "srand(time())"),
  "bad-index": inValues("What is indexed is never a table.", "local shots", "shots[1] = 5"),
  "bad-length": inValues("`#` gets neither a table nor a string.", "local score = 120", "print(#score)"),
  "bad-loop": inValues(
    "A `for` gets a bound that is no number, or a table in place of an iterator.",
    'local names = { "ANN", "BO" }',
    "for _, name in names do print(name) end",
  ),
  "impossible-comparison": inValues(
    "A comparison can never hold: the types differ, the number is out of reach, or the string is never stored.",
    'if btn(KEY_RIGHT) == 1 then print(">") end',
  ),
  "argument-order": warning(
    "Two arguments are swapped, or one too many or too few moves the others. Their names, their types or the function's other calls show it.",
    "local function tile(x, y) return peek(y * 40 + x) end",
    "function solid(x, y) return tile(x, y) == 35 end",
    "function deadly(x, y) return tile(y, x) == 94 end",
  ),
  "parent-call": inText(
    "A constructor or a method does not call its parent's, which sets a field that is needed, or calls itself in its place.",
    "local Actor = {}",
    "Actor.__index = Actor",
    "function Actor:init() self.hp = 3 end",
    "local Bat = setmetatable({}, Actor)",
    "Bat.__index = Bat",
    "function Actor:hit() self.hp = self.hp - 1 end",
    "function init()",
    "  local bat = setmetatable({}, Bat)",
    "  bat:init()",
    "  bat:hit()",
    "end",
    "function Bat:init() self.flying = true end",
  ),
  "shared-table": warning(
    "One table or field serves where each object needs its own: it stands on the class, is stored in every round of a loop, or is a starting value that is not copied.",
    "local START = { x = 2 }",
    "function update()",
    "  if pos then pos.x = pos.x + 1 end",
    "  if btnp(KEY_R) then restart() end",
    "end",
    "function restart() pos = START end",
  ),
  "unknown-name": warning(
    "A string names an event, a state, a scene or a key that nothing registers. Where nil is put up with, a name that exists must be close to it, or be left unused.",
    'local TUNES = { coin = "o5e", door = "o3c" }',
    "local function sfx(name) play(TUNES[name]) end",
    'sfx("coins")',
  ),
  "wrong-key": entry("warning", true)(
    "A table is read under keys that it does not have: a list at 0 or at a fraction, numbers for strings, or a dictionary as a list.",
    'local NAMES = { "ANN", "BO" }',
    "print(NAMES[rnd(#NAMES)])",
  ),
  "remove-in-loop": warning(
    "An item is removed from a list while a loop counts up through it and goes on.",
    "local shots = { { y = -1 }, { y = -2 } }",
    "for i, shot in ipairs(shots) do",
    "  if shot.y < 0 then table.remove(shots, i) end",
    "end",
  ),
  "constant-condition": warning(
    "A test cannot fail, as 0, a string and a function all count as true. Also `flag or true`, which loses a false.",
    'if rnd(2) then print("HEADS") end',
  ),
  "endless-loop": warning(
    "Nothing in a loop can change its condition. Keys, the mouse and `cnt` change only between frames.",
    "repeat until btnp(KEY_SPACE)",
  ),
  "loop-cut-short": warning(
    "A `for` counts away from its limit or steps past it, or a search gives up at its first item.",
    "for n = 3, 1 do print(n) end",
  ),
  "no-effect": warning(
    "A result is dropped, a value is replaced before anything reads it, or it goes into a copy or into a `local` that hides the variable that was meant.",
    'local name = "ann"',
    "name:upper()",
  ),
  "missing-local": warning(
    "A global is used as a local, and a call or a later object overwrites it while it is in use.",
    "function update() countdown(3) end",
    'function countdown(n) text = n .. "!" if n > 0 then countdown(n - 1) end print(text) end',
  ),
  duplicate: warning(
    "A key, a function, a test, a branch, an operand or an axis stands twice where two were meant, or a statement undoes the one before it.",
    "local box = { x = 1, y = 2, w = 3, y = 4 }",
  ),
  "bad-order": warning(
    "The function of `table.sort` gives a number, or is true for equal items.",
    "table.sort({ 3, 1, 2 }, function(a, b) return a <= b end)",
  ),
  "bad-pattern": warning(
    "A pattern is malformed, or is plain text whose `.` or `-` makes it match something else.",
    'print((("hummlied.mml"):gsub(".mml", "")))',
  ),
  "format-mismatch": inValues(
    "The conversions of `string.format` and its values differ in number or in type.",
    'print(string.format("%d OF %d", 3))',
  ),
  "bad-mml": inText("A tune holds something that `play` skips. Spaces and bar lines are fine.", 'play("O5L1CEG")'),
  "non-ascii-text": inText(
    'A string with a UTF-8 character reaches `print`, which draws bytes. Escapes such as `"\\233"` are fine.',
    'print("♥", 1, 1)',
  ),
  "tostr-negative": inValues(
    "`tostr`, which garbles negative numbers, gets a value that the code shows to be one.",
    "local dir = btn(KEY_LEFT) and -1 or 1",
    "print(tostr(dir))",
  ),
  "annotation-mismatch": inText(
    "A value does not fit what an annotation declares.",
    "---@param name string",
    "local function greet(name) log(name) end",
    "greet(7)",
  ),
  "bad-annotation": warning("An annotation names a type or a parameter that does not exist.", "---@type Plyer"),
  crash: warning(
    "A trial play of the cart ends in an error that no other finding explains. The hint gives the keys.",
    "local rows = {}",
    "function update()",
    '  if btnp(KEY_X) then table.insert(rows, 2, "MASK") end',
    "end",
  ),
  ...NIL_CODES,
} as const satisfies Record<string, Entry>;

export type Code = keyof typeof CATALOGUE;
