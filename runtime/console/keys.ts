/** The names of the keys, without `KEY_`. */

const FIRST_KEY = 4;
const FIRST_MODIFIER = 224;
const KEYS =
  "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 1 2 3 4 5 6 7 8 9 0 RETURN ESCAPE BACKSPACE TAB SPACE MINUS " +
  "EQUALS LEFTBRACKET RIGHTBRACKET BACKSLASH NONUSHASH SEMICOLON APOSTROPHE GRAVE COMMA PERIOD SLASH CAPSLOCK " +
  "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PRINTSCREEN SCROLLLOCK PAUSE INSERT HOME PAGEUP DELETE END PAGEDOWN " +
  "RIGHT LEFT DOWN UP NUMLOCKCLEAR KP_DIVIDE KP_MULTIPLY KP_MINUS KP_PLUS KP_ENTER KP_1 KP_2 KP_3 KP_4 KP_5 KP_6 " +
  "KP_7 KP_8 KP_9 KP_0 KP_PERIOD NONUSBACKSLASH APPLICATION";
const MODIFIERS = "LCTRL LSHIFT LALT LGUI RCTRL RSHIFT RALT RGUI";

function numbered(names: string, first: number): [string, number][] {
  return names.split(" ").map((name, index) => [name, first + index]);
}

/** SDL2 scancodes by name, in upper case. */
export const KEY_CODES: ReadonlyMap<string, number> = /* @__PURE__ */ (() =>
  new Map([...numbered(KEYS, FIRST_KEY), ...numbered(MODIFIERS, FIRST_MODIFIER)]))();

export function keyName(code: number): string | undefined {
  for (const [name, key] of KEY_CODES) if (key === code) return name;
  return undefined;
}
