/** From memory to pixels, for a canvas, a PNG and a GIF alike. */
import { FONT_ADDRESS, memory } from "./memory.js";
import { attributeAt, glyphAt, screen } from "./screen.js";

/** The width and height of a cell, in the pixels of its mode. */
export const CELL_SIZE = 8;
/** The whole picture, in units as wide as a pixel of mode 0: 640 x 480, with a border of 16 all round. */
export const PICTURE_WIDTH = 672;
export const PICTURE_HEIGHT = 512;

/** Where the cells lie in the picture, in its units. All around them is border. */
interface Layout {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly pixelWidth: number;
  readonly pixelHeight: number;
}

function currentLayout(): Layout {
  const pixelHeight = screen.mode === 2 ? 4 : 2;
  const pixelWidth = screen.mode === 0 ? 1 : pixelHeight;
  const width = screen.columns * CELL_SIZE * pixelWidth;
  const height = screen.rows * CELL_SIZE * pixelHeight;
  const left = (PICTURE_WIDTH - width) / 2;
  return { left, top: (PICTURE_HEIGHT - height) / 2, width, height, pixelWidth, pixelHeight };
}

/** Draws 8 x 8 pixels from `offset` on, in rows of `stride`. `ink` and `paper` are stored as they are. */
function drawGlyph(
  pixels: Uint8Array | Uint32Array | Int32Array,
  offset: number,
  stride: number,
  glyph: number,
  ink: number,
  paper: number,
): void {
  for (let row = 0; row < CELL_SIZE; row++) {
    const bits = memory[FONT_ADDRESS + glyph * CELL_SIZE + row];
    const start = offset + row * stride;
    for (let column = 0; column < CELL_SIZE; column++) pixels[start + column] = (bits << column) & 128 ? ink : paper;
  }
}

/** Draws a cell at its place in an image of the mode's own size. `colors` holds the pixel value of each colour. */
export function drawCell(pixels: Uint8Array | Uint32Array | Int32Array, cell: number, colors: ArrayLike<number>): void {
  const { columns } = screen;
  const stride = columns * CELL_SIZE;
  const column = cell % columns;
  const offset = ((cell - column) * CELL_SIZE + column) * CELL_SIZE;
  const attribute = attributeAt(cell);
  drawGlyph(pixels, offset, stride, glyphAt(cell), colors[attribute & 15], colors[attribute >> 4]);
}

const COLOR_NUMBERS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/** The whole picture with its border, `PICTURE_WIDTH` by `PICTURE_HEIGHT`, as one colour number per pixel. */
export function drawPicture(): Uint8Array {
  const { left, top, width, height, pixelWidth, pixelHeight } = currentLayout();
  const cells = screen.columns * screen.rows;
  const pixels = new Uint8Array(cells * CELL_SIZE * CELL_SIZE);
  for (let cell = 0; cell < cells; cell++) drawCell(pixels, cell, COLOR_NUMBERS);

  const picture = new Uint8Array(PICTURE_WIDTH * PICTURE_HEIGHT).fill(screen.border);
  let source = 0;
  for (let y = 0; y < height; y += pixelHeight) {
    const start = (top + y) * PICTURE_WIDTH + left;
    for (let x = 0; x < width; source++) {
      for (const end = x + pixelWidth; x < end; x++) picture[start + x] = pixels[source];
    }
    for (let copy = 1; copy < pixelHeight; copy++)
      picture.copyWithin(start + copy * PICTURE_WIDTH, start, start + width);
  }
  return picture;
}
