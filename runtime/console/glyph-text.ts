/** Glyphs as text. Every character is one column wide and is in common terminal fonts. */

const SYMBOLS = " ∩Ж█*◎⌐◊•Ø†∪ôÞϟ¤▣▤Ħ≈░▓⌂¥„ʌΠΞ×√θò";
const UPPER_HALF =
  "▒ ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█·╵╶└╷│┌├╴┘─┴┐┤┬┼" +
  "^´¨£c¶§‘¼½¾±÷¬¿¡αβγδεθλμπσφψχωΣΩ" +
  "╯╰╭╮∧>∨<╱╲◇╳╱╲▒▒▔▕▁▏◤◥◢◣▀▐▄▌◤◥◢◣" +
  "☻Θ♧◆♡♤○●□■δ♁♩♪☼Δ↑↓←→▲▼►◄ΨÅʎλó╤⇕⇔";

/** The character that stands for a glyph of the console's own font. */
export function glyphText(glyph: number): string {
  if (glyph < 32) return SYMBOLS[glyph];
  return glyph < 127 ? String.fromCharCode(glyph) : UPPER_HALF[glyph - 127];
}
