/** The cell buffer that presenters show. */
import { PACKED_FONT } from "../../../console/font/packed.js";
import { glyphText } from "../../../console/glyph-text.js";
import { FONT_ADDRESS, memory } from "../../../console/memory.js";
import { CELL_SIZE } from "../../../console/raster.js";
import { attributeAt, glyphAt, screen } from "../../../console/screen.js";

export interface Cells {
  readonly columns: number;
  readonly rows: number;
  /** One character for each cell, row by row. Each is one column wide. */
  readonly text: string;
  /** `paper << 4 | ink` for each cell. */
  readonly attributes: Uint8Array;
  readonly border: number;
}

export interface Presenter {
  /** The text that shows a frame, given that the text for the frames before it has been written. */
  present(cells: Cells): string;
  /** What must follow the last frame. */
  close?(): string;
}

/** The font's quadrant blocks start here, with one bit for each quarter: upper left, upper right, then the lower two. */
const FIRST_BLOCK = 128;
const QUARTER_PIXELS = 16;
const BITS_IN_NIBBLE = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/** A glyph's bitmap in the console's memory, or in a copy of it, if the cart has changed it. */
export function redefinedBitmap(bytes: Uint8Array, glyph: number): Uint8Array | undefined {
  const start = glyph * CELL_SIZE;
  const bitmap = bytes.subarray(FONT_ADDRESS + start, FONT_ADDRESS + start + CELL_SIZE);
  return bitmap.some((bits, row) => bits !== PACKED_FONT.charCodeAt(start + row)) ? bitmap : undefined;
}

/** The quadrant block or shade whose ink is spread most like the bitmap's. Only an empty bitmap gives a space. */
function nearestBlock(bitmap: Uint8Array): string {
  const quarters = [0, 0, 0, 0];
  bitmap.forEach((bits, row) => {
    quarters[row < 4 ? 0 : 2] += BITS_IN_NIBBLE[bits >> 4];
    quarters[row < 4 ? 1 : 3] += BITS_IN_NIBBLE[bits & 15];
  });
  if (quarters.every((pixels) => pixels === 0)) return " ";
  let nearest = "";
  let least = Number.POSITIVE_INFINITY;
  const consider = (character: string, coverage: (quarter: number) => number): void => {
    const distance = quarters.reduce((sum, pixels, at) => sum + (pixels - coverage(at) * QUARTER_PIXELS) ** 2, 0);
    if (distance < least) [nearest, least] = [character, distance];
  };
  for (let mask = 1; mask < 16; mask++) consider(glyphText(FIRST_BLOCK + mask), (quarter) => (mask >> quarter) & 1);
  for (const [index, shade] of [..."░▒▓"].entries()) consider(shade, () => (index + 1) / 4);
  return nearest;
}

function characterOf(glyph: number): string {
  const bitmap = redefinedBitmap(memory, glyph);
  return bitmap === undefined ? glyphText(glyph) : nearestBlock(bitmap);
}

let knownFont: Buffer | undefined;
/** The char code for each glyph of `knownFont`, or 0 until it is needed. */
const characters = /* @__PURE__ */ new Uint16Array(256);

export function readCells(): Cells {
  const font = memory.subarray(FONT_ADDRESS, FONT_ADDRESS + characters.length * CELL_SIZE);
  if (!knownFont?.equals(font)) {
    knownFont = Buffer.from(font);
    characters.fill(0);
  }
  const { columns, rows, border } = screen;
  const count = columns * rows;
  const codes = new Uint16Array(count);
  const attributes = new Uint8Array(count);
  for (let cell = 0; cell < count; cell++) {
    const glyph = glyphAt(cell);
    characters[glyph] ||= characterOf(glyph).charCodeAt(0);
    codes[cell] = characters[glyph];
    attributes[cell] = attributeAt(cell);
  }
  const text = Buffer.from(codes.buffer).toString("utf16le");
  return { columns, rows, text, attributes, border };
}

export function rowsOf({ text, columns, rows }: Cells): string[] {
  return Array.from({ length: rows }, (_, row) => text.slice(row * columns, (row + 1) * columns));
}

/** Presents whole frames, and nothing for one that would come out like the one before. */
export function wholeFrames(render: (cells: Cells) => string): Presenter {
  let shown: string | undefined;
  return {
    present(cells: Cells): string {
      const text = render(cells);
      if (text === shown) return "";
      shown = text;
      return text;
    },
  };
}
