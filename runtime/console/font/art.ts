/** The font's source. Games link `packed.ts` instead: after a change here, run `npm run generate`. */
import { GRAPHICS } from "./graphics.js";
import { LETTERS } from "./letters.js";
import { SYMBOLS } from "./symbols.js";

/** The glyph bitmaps as they lie in memory. The art is strips of glyphs side by side, each under a line of labels. */
export function fontFromArt(): Uint8Array {
  const strips = (SYMBOLS + LETTERS + GRAPHICS).trim().split("\n\n");
  const glyphs = strips.flatMap((strip) => {
    const [, ...rows] = strip.split("\n").map((line) => line.split(/ +/));
    if (rows.length !== 8 || !rows.every((row) => /^([.#]{8},){8}$/.test(`${row},`))) {
      throw new Error(`A strip must be 8 glyphs of 8 x 8 pixels:\n${strip}`);
    }
    return rows[0].map((_, column) => rows.map((row) => row[column]));
  });
  return Uint8Array.from(glyphs.flat(), (row) => Number.parseInt(row.replaceAll(".", "0").replaceAll("#", "1"), 2));
}
