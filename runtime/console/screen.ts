/** The text screen. Cells are numbered row by row, and a cell's number is also the address of its glyph code. */
import { memory } from "./memory.js";
import { COLUMNS, ROWS } from "./modes.js";

const SPACE = 32;

/** Hosts only read this. */
export const screen = {
  mode: 1,
  columns: 40,
  rows: 30,
  /** The address of the first cell's attribute, or 0 in mode 0, which has none. */
  attributesAt: 1200,
  /** The current colours, as `paper << 4 | ink`. */
  attribute: 15,
  border: 0,
  cursorX: 0,
  cursorY: 0,
};

export function glyphAt(cell: number): number {
  return memory[cell];
}

/** A cell's colours, as `paper << 4 | ink`. In mode 0 the current colours paint every cell. */
export function attributeAt(cell: number): number {
  return screen.attributesAt === 0 ? screen.attribute : memory[screen.attributesAt + cell];
}

export function resetScreen(): void {
  screen.attribute = 15;
  screen.border = 0;
  setMode(1);
}

export function setMode(mode: number): void {
  screen.mode = mode;
  screen.columns = COLUMNS[mode];
  screen.rows = ROWS[mode];
  screen.attributesAt = mode === 0 ? 0 : screen.columns * screen.rows;
  clearScreen(SPACE);
}

function fillFrom(firstCell: number, glyph: number): void {
  const cells = screen.columns * screen.rows;
  memory.fill(glyph, firstCell, cells);
  if (screen.attributesAt !== 0) memory.fill(screen.attribute, cells + firstCell, 2 * cells);
}

export function clearScreen(glyph: number): void {
  fillFrom(0, glyph);
  screen.cursorX = 0;
  screen.cursorY = 0;
}

/** Writes one cell per byte, drops what is off the screen, and leaves the cursor after the text. */
export function writeText(text: string, x: number, y: number): void {
  const { columns, attributesAt, attribute } = screen;
  const length = text.length;
  screen.cursorX = x + length;
  screen.cursorY = y;
  if (y < 0 || y >= screen.rows) return;
  const bytes = memory;
  const origin = y * columns + x;
  const end = Math.min(length, columns - x);
  for (let index = x < 0 ? -x : 0; index < end; index++) {
    // In mode 0 both stores have one address and the glyph wins, which saves a test for each cell.
    bytes[origin + index + attributesAt] = attribute;
    bytes[origin + index] = text.charCodeAt(index);
  }
}

export function newLine(): void {
  const { columns, rows, attributesAt } = screen;
  screen.cursorX = 0;
  if (++screen.cursorY < rows) return;
  screen.cursorY = rows - 1;
  memory.copyWithin(0, columns, columns * rows + attributesAt);
  fillFrom(columns * (rows - 1), SPACE);
}
